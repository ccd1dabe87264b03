#include "proto/document/sketch/sketch.h"

#include "proto/syntax/text_literal.h"

#include <QStringList>

#include <set>

namespace pg {
namespace {

/// The fields from the root down to a node. An element counts as its list.
std::vector<Node> fieldsDownTo(const Node& node) {
    std::vector<Node> chain;
    for (Node at = node; at.parent(); at = at.parent())
        if (!at.isElement())
            chain.insert(chain.begin(), at);
    return chain;
}

/// One value of the node's field: the one that the user pointed at, or else the first.
Node sampleOf(const Node& node) {
    if (node.kind() == Node::Kind::List)
        return node.count() > 0 ? node.at(0) : node.newElement(0);
    return node.isElement() && node.parent().kind() != Node::Kind::List ? node.parent() : node;
}

/// Whether the last of the fields occurs twice in any message that has it. Looks at `budget` messages.
bool repeatsUnder(const Node& node, std::span<const Node> fields, int& budget) {
    if (node.kind() == Node::Kind::List)
        return !node.forEach([&](const Node& element) { return !repeatsUnder(element, fields, budget); }, 0,
                             std::min(budget, 64));
    const Node child = --budget > 0 ? node.child(fields.front().name()) : Node();
    if (!child)
        return false;
    return fields.size() == 1 ? child.kind() == Node::Kind::List
                              : repeatsUnder(child, fields.subspan(1), budget);
}

SketchField* sketchFieldNumbered(std::vector<SketchField>& fields, std::uint32_t number) {
    const auto found = std::ranges::find(fields, number, &SketchField::number);
    return found == fields.end() ? nullptr : &*found;
}

bool isNameTaken(const std::vector<SketchField>& fields, const SketchField& field) {
    return std::ranges::any_of(fields, [&](const SketchField& other) {
        return other.name == field.name && other.number != field.number;
    });
}

SketchField& putSketchField(std::vector<SketchField>& fields, SketchField field) {
    const auto at = std::ranges::lower_bound(fields, field.number, {}, &SketchField::number);
    if (at == fields.end() || at->number != field.number)
        return *fields.insert(at, std::move(field));
    if (isMessageOrGroup(field.type))
        field.fields = std::move(at->fields);
    return *at = std::move(field);
}

/// The fields inside a message around the one being named, which is declared if it was not.
std::vector<SketchField>& fieldsInside(std::vector<SketchField>& fields, const Node& message) {
    SketchField field = Sketch::proposalFor(message);
    field.type = field.type == ValueType::Group ? field.type : ValueType::Message;
    field.isPacked = false;
    field.values.clear();
    if (field.name.empty())
        field.name = "field_" + std::to_string(field.number);
    while (isNameTaken(fields, field))
        field.name += '_';
    return putSketchField(fields, std::move(field)).fields;
}

Status checkSketchName(std::string_view name) {
    if (isIdentifier(name))
        return {};
    return Error::invalid(QObject::tr("%1 cannot be a name. Use letters, digits and underscores, and do not "
                                      "start with a digit.")
                              .arg(excerpt(name)));
}

/// The values of an enum share one scope with the fields and the other enums of its message.
Status checkSketchValues(const std::vector<SketchField>& fields) {
    std::set<std::string> taken;
    for (const SketchField& field : fields)
        taken.insert(field.name);
    for (const SketchField& field : fields) {
        if (field.type == ValueType::Enum && field.values.empty())
            return Error::invalid(QObject::tr("An enum needs at least one value, such as OFF = 0."));
        for (const auto& [number, name] : field.values)
            if (!taken.insert(name).second)
                return Error::invalid(
                    QObject::tr("Another field or value in this message is already named %1.")
                        .arg(excerpt(name)));
    }
    return {};
}

/// A number that an enum lacks reads as an unknown field, but it is still that enum's.
const FieldType* sketchedTypeOf(const Node& field) {
    const MessageType* owner = field.parent().messageType();
    const FieldType* declared = owner ? owner->byNumber(field.number()) : nullptr;
    return declared && declared->enumeration ? declared : field.field();
}

/// A path of one type as another spells it. Empty when it ends at a field that the other declares anew.
std::string respelt(const std::string& path, const MessageType* from, const MessageType* to) {
    QStringList steps = QString::fromStdString(path).split('.');
    for (QString& step : steps) {
        const QString name = step.section('[', 0, 0);
        const FieldType* before = from ? from->byName(name.toStdString()) : nullptr;
        const std::uint32_t number = before ? before->number : name.toUInt();
        if (name.isEmpty())
            continue;
        if (number == 0)
            break;
        const FieldType* after = to ? to->byNumber(number) : nullptr;
        if (after && after->type != ValueType::Bytes && &step == &steps.back())
            return {};
        step.replace(0, name.size(), after ? QString::fromStdString(after->name) : QString::number(number));
        from = before ? before->message : nullptr;
        to = after ? after->message : nullptr;
    }
    return steps.join('.').toStdString();
}

} // namespace

bool Sketch::canHold(const Node& node) {
    const std::vector<Node> chain = fieldsDownTo(node);
    const MessageType* type = node.interpretation()->type;
    const auto isSketchable = [type](const Node& field) {
        const MessageType* owner = field.parent().messageType();
        return field.kind() != Node::Kind::Damage && field.number() != 0 && field.syntax() != Syntax::Text &&
               (!owner || (type && owner->descriptor().file() == type->descriptor().file()));
    };
    return !chain.empty() && node.kind() != Node::Kind::Damage && std::ranges::all_of(chain, isSketchable);
}

SketchField Sketch::proposalFor(const Node& node) {
    const std::vector<Node> chain = fieldsDownTo(node);
    if (const FieldType* field = sketchedTypeOf(chain.back()))
        return SketchField::of(*field);
    const Reading reading = sampleOf(node).reading().value_or(Reading{sampleOf(node).valueType().type});
    int budget = 500;
    const bool isRepeated = reading.isPacked || chain.back().kind() == Node::Kind::List ||
                            repeatsUnder(node.rootNode(), chain, budget);
    // A type from another schema cannot be named in a sketch, but bytes can go on being read as it.
    const ValueType type = reading.messageType.empty() ? reading.type : ValueType::Bytes;
    return {chain.back().number(), {}, type, isRepeated, reading.isPacked, {}};
}

std::vector<Reading> Sketch::typesFor(const Node& node) {
    using enum ValueType;
    const SketchField now = proposalFor(node);
    const Form form = now.isPacked ? Form::Bytes : wireFormOf(now.type);
    std::vector<Reading> types;
    for (const bool isPacked : {false, true})
        for (const ValueType type : {String, Bytes, Message, Group, Int64, Uint64, Sint64, Int32, Uint32,
                                     Sint32, Bool, Enum, Float, Fixed32, Sfixed32, Double, Fixed64, Sfixed64})
            if (isPacked ? form == Form::Bytes && isNumeric(type) : wireFormOf(type) == form)
                types.push_back({type, isPacked, {}});
    return types;
}

Status Sketch::rename(std::string_view fullName) {
    for (const QString& part : QString::fromUtf8(fullName.data(), std::ssize(fullName)).split('.'))
        PG_TRY(checkSketchName(part.toStdString()));
    m_fullName = fullName;
    return {};
}

Status Sketch::declare(const Node& node, SketchField field) {
    if (!canHold(node))
        return Error::refused(QObject::tr("Only the fields of binary data with no schema can be named."));
    PG_TRY(checkSketchName(field.name));
    const std::vector<Node> chain = fieldsDownTo(node);
    field.number = chain.back().number();
    field.isRepeated |= field.isPacked;
    if (field.type != ValueType::Enum)
        field.values.clear();
    if (field.type == ValueType::Group) // Its type has the same name with a capital.
        field.name = QString::fromStdString(field.name).toLower().toStdString();

    Sketch changed = *this;
    std::vector<SketchField>* fields = &changed.m_fields;
    for (const Node& message : std::span(chain).first(chain.size() - 1))
        fields = &fieldsInside(*fields, message);
    if (isNameTaken(*fields, field))
        return Error::invalid(
            QObject::tr("Another field of this message is already named %1.").arg(excerpt(field.name)));
    putSketchField(*fields, std::move(field));
    PG_TRY(checkSketchValues(*fields));
    PG_TRY(changed.build());
    *this = std::move(changed);
    return {};
}

void Sketch::forget(const Node& node) {
    const std::vector<Node> chain = fieldsDownTo(node);
    std::vector<SketchField>* fields = &m_fields;
    for (const Node& step : chain) {
        SketchField* field = sketchFieldNumbered(*fields, step.number());
        if (!field)
            return;
        if (&step == &chain.back())
            fields->erase(fields->begin() + (field - fields->data()));
        else
            fields = &field->fields;
    }
}

Result<InterpretationPtr> Sketch::appliedTo(const Interpretation& interpretation) const {
    const Result<SchemaPoolPtr> pool = build();
    PG_TRY(pool);
    std::vector<SchemaPoolPtr> pools = interpretation.schemas->pools();
    if (interpretation.type && isBuilt(*interpretation.type))
        std::erase_if(pools, [&](const SchemaPoolPtr& old) {
            return old.get() == interpretation.schemas->poolOf(interpretation.type->descriptor());
        });
    pools.insert(pools.begin(), *pool);

    auto applied = std::make_shared<Interpretation>(interpretation);
    applied->schemas = std::make_shared<const SchemaSet>(std::move(pools));
    applied->type = applied->schemas->find(m_fullName);
    applied->readings.clear();
    for (const auto& [path, reading] : interpretation.readings)
        if (std::string moved = respelt(path, interpretation.type, applied->type); !moved.empty())
            applied->readings.emplace(std::move(moved), reading);
    return InterpretationPtr(std::move(applied));
}

} // namespace pg
