#include "proto/document/edit/edit.h"

#include "proto/document/edit/changes.h"
#include "proto/schema/literal.h"
#include "proto/syntax/wire_writer.h"

namespace pg {
namespace {

using Role = NodeData::Role;

bool isRepairable(Flaw flaw) {
    return flaw == Flaw::Cut || flaw == Flaw::BadChecksum || flaw == Flaw::UnclosedBlock ||
           flaw == Flaw::UnclosedString || flaw == Flaw::WrongCloser;
}

bool isNumberToken(std::string_view token) {
    return isToken(token) && !isIdentifier(token);
}

/// Whether the node can take the value, as far as anything is known of what it holds.
Status admitValue(const Node& node, const Value& value) {
    const Item& item = node.data().item;
    const FieldType& declared = node.field() ? *node.field() : FieldType::plain(value.type);
    const bool isBound = node.field() || item.isInRun() || (node.isElement() && isBareList(node.syntax()));
    const ValueType held = node.field() ? declared.type : node.valueType().type;
    const bool fits =
        node.field()
            ? value.type == held || (isStringOrBytes(value.type) && isStringOrBytes(held))
            : !isBound || node.syntax() == Syntax::Text || wireFormOf(value.type) == wireFormOf(held);
    if (node.kind() == Node::Kind::Damage || (node.kind() != Node::Kind::Scalar && node.isPresent()) ||
        !fits || isMessageOrGroup(value.type) ||
        (value.type == ValueType::Token && node.syntax() != Syntax::Text))
        return Error::invalid(
            QObject::tr("This holds a %1, and cannot take a %2.")
                .arg(QString::fromStdString(node.typeName()), QString::fromUtf8(nameOf(value.type).data())));
    if (value.type == ValueType::Token && node.isPresent() && item.form == Form::Token &&
        isNumberToken(item.value.toString()) && !parseNumber(ValueType::Double, value.bytes) &&
        !isNumberToken(value.bytes) && !parseNumber(ValueType::Bool, value.bytes))
        return Error::invalid(
            QObject::tr("%1 is not a number, and this field holds one.").arg(excerpt(value.bytes)));
    if (item.form == Form::TypeUrl && (value.bytes.find('/') == std::string::npos ||
                                       value.bytes.find_first_of(" \t\r\n[]{}<>#\"'") != std::string::npos))
        return Error::invalid(QObject::tr("A type URL looks like type.googleapis.com/package.Message."));
    if (node.syntax() == Syntax::Text &&
        hasNanPayload(value.type, value.bits & ~(1ULL << (is32Bit(value.type) ? 31 : 63))))
        return Error{Error::Kind::Loss, QObject::tr("Text format cannot hold the payload of this NaN.")};
    return validate(declared, value);
}

bool holdsAlready(const Node& node, const Value& value) {
    if (isStringOrBytes(value.type) && node.syntax() != Syntax::Text &&
        node.approximateLength() != std::ssize(value.bytes))
        return false;
    const Result<Value> old = node.value();
    return old && node.flaw() == Flaw::None &&
           (*old == value ||
            (isStringOrBytes(old->type) && isStringOrBytes(value.type) && old->bytes == value.bytes));
}

/// A short payload that nothing can be edited inside needs no scope of its own, which bulk edits cannot
/// afford.
bool isPlainSplice(const Node& node, const Value& value) {
    constexpr std::size_t longest = 4096;
    const Item& item = node.data().item;
    return item.form == Form::Bytes && item.type && item.flaw == Flaw::None &&
           value.bytes.size() <= longest && !node.hasFields() && !node.hasElements();
}

Status rewriteValue(Changes& changes, const Node& node, const Value& value) {
    const NodeData& data = node.data();
    const Item& item = data.item;
    const bool isText = node.syntax() == Syntax::Text;
    const bool isPayload =
        isStringOrBytes(value.type) && (item.form == Form::Bytes || item.form == Form::Record);
    if (isPayload && !isPlainSplice(node, value)) {
        const Result<Scope*> scope = changes.inside(data, item.value.end);
        PG_TRY(scope);
        (*scope)->replace(Rope(value.bytes));
        return {};
    }
    const Result<Scope*> scope = changes.around(*data.holder(), item);
    PG_TRY(scope);
    std::string written;
    Range range = item.value.range();
    if (isPayload) {
        range.begin = item.mark;
        written = replacementVarint(value.bytes.size(),
                                    Span{item.value.rope, item.mark, item.value.begin}.toString()) +
                  value.bytes;
    } else if (item.form == Form::TypeUrl || value.type == ValueType::Token) {
        written = value.bytes;
    } else if (isText) {
        written = formatLiteral(node.valueType(), value,
                                item.form == Form::String ? item.value.byteAt(range.begin) : '"');
        // A string may touch the next name, but a number may not.
        const Span rest = (*scope)->space().span();
        if (item.form == Form::String && !isStringOrBytes(value.type) && range.end < rest.end &&
            isIdentifier(std::string(1, rest.byteAt(range.end))))
            written += ' ';
    } else if (item.form != wireFormOf(value.type)) {
        Draft replacement(node);
        replacement.setValue(value);
        written = replacement.encodeField({});
        range = item.range();
    } else if (item.form == Form::Varint) {
        written = replacementVarint(bitsToWire(value.type, value.bits), item.value.toString());
    } else {
        appendWireNumber(written, value.type, value.bits);
    }
    (*scope)->splice({range, std::move(written)});
    return {};
}

/// Removes those occurrences of a singular field, and of the others in its oneof, that `isDoomed` picks.
template <typename Pick>
Status removeRivals(Changes& changes, const NodeData& node, const Pick& isDoomed) {
    if (!node.item.type || node.item.type->isRepeated)
        return {};
    for (const Item& item : node.holder()->level().keptItems()) {
        if (item.type && item.type->group == node.item.type->group && isDoomed(item))
            PG_TRY(changes.removeItem(*node.holder(), item));
    }
    return {};
}

Status removeDuplicates(Changes& changes, const NodeData& entry) {
    if (!entry.isMapEntry() || entry.item.isOverridden)
        return {};
    for (const Item& duplicate : changes.duplicatesOf(entry))
        PG_TRY(changes.removeItem(*entry.holder(), duplicate));
    return {};
}

Status removeAllElements(Changes& changes, const NodeData& list) {
    const SlotKey key = list.elementSlot();
    // A run of a closed enum may mix known values with unknown ones, and then only some of it goes.
    const bool mayShareRuns =
        list.elementLevel().body().syntax != Syntax::Text && (!key.type || key.type->hasClosedEnum);
    Status status;
    Offset lastRun = -1;
    list.elementLevel().forEachItem([&](const Item& item) {
        if (!key.matches(item))
            return true;
        if (!item.isInRun() || mayShareRuns)
            status = changes.removeItem(*list.holder(), item);
        else if (std::exchange(lastRun, item.run) != item.run)
            status = changes.removeRun(*list.holder(), item);
        return status.ok();
    });
    return status;
}

Status overwriteSource(Changes& changes, const Node& message, Range range, std::string text) {
    const NodeData& data = message.data();
    if (data.item.hasParts || range.begin != 0 || range.end != data.item.value.size())
        return placedAt(message, Error::invalid(QObject::tr("A message's source is replaced whole.")));
    const Result<Scope*> scope = changes.inside(data, data.item.value.end);
    PG_TRY(scope);
    (*scope)->replace(Rope(std::move(text)));
    return {};
}

/// Repairs the innermost damaged value that a node is or lies in, and all around that. Gives it, or null.
Result<const NodeData*> repairOutwards(Changes& changes, const NodeData& node) {
    if (node.isPresent && node.item.isInRun())
        PG_TRY(changes.around(*node.holder(), node.item, true));
    for (const NodeData* data = &node; data->parent; data = data->parent.get()) {
        if (data->isPresent && data->role != Role::Group && data->item.form != Form::Damage &&
            isRepairable(borrow(*data).flaw())) {
            const Result<Scope*> scope = changes.inside(*data, data->item.value.end, true);
            PG_TRY(scope);
            (*scope)->markAsText();
            return data;
        }
    }
    return static_cast<const NodeData*>(nullptr);
}

} // namespace

Status Edit::set(const Node& node, const Value& value) {
    PG_TRY(admit(node));
    const auto noting = m_changes->companions().note(node, [&] { return AskedChange::ofSet(node, value); });
    if (const Status admitted = admitValue(node, value); !admitted)
        return placedAt(node, admitted.error());
    const NodeData& data = node.data();
    if (!data.isPresent) {
        if (node.isPresent() && holdsAlready(node, value))
            return {};
        const Result<Draft*> draft = m_changes->draftOf(node.shared());
        PG_TRY(draft);
        (*draft)->setValue(value);
        return {};
    }
    if (data.item.isOverridden)
        PG_TRY(m_changes->inside(data, data.item.value.end));
    m_changes->keepInOneof(data);
    if (holdsAlready(node, value))
        return m_changes->keepAsItIs(data);
    PG_TRY(removeRivals(*m_changes, data, [&](const Item& item) { return item.type != data.item.type; }));
    return rewriteValue(*m_changes, node, value);
}

Status Edit::setBody(const Node& node, Rope body) {
    const auto noting =
        m_changes->companions().note(node, [&] { return AskedChange::of(node, &Edit::setBody, body); });
    const NodeData& data = node.data();
    const bool isText = node.body().syntax == Syntax::Text;
    if (!data.isPresent) {
        const Result<Draft*> draft = m_changes->draftOf(node.shared());
        PG_TRY(draft);
        (*draft)->setBody(isText ? toPlainText(body.toString()) : body.toString());
        return {};
    }
    const Result<Scope*> scope = m_changes->inside(data, data.item.value.end);
    PG_TRY(scope);
    if (isText && data.parent && !body.span().hasSameBytes(data.item.value))
        body = Rope(TextLayout((*scope)->space()).bodyFor(data.item, toPlainText(body.toString())));
    (*scope)->replace(std::move(body));
    m_changes->keepInOneof(data);
    return removeRivals(*m_changes, data, [&](const Item& item) { return item.begin != data.item.begin; });
}

Status Edit::create(const Node& node) {
    PG_TRY(admit(node));
    const auto noting =
        m_changes->companions().note(node, [&] { return AskedChange::of(node, &Edit::create); });
    if (node.kind() == Node::Kind::Map) {
        const Result<Node> entry = newEntry(node, node.field()->message->keyField().defaultValue());
        PG_TRY(entry);
        return create(*entry);
    }
    if (node.kind() == Node::Kind::List)
        return create(node.newElement(node.count()));
    if (!node.isPresent())
        PG_TRY(m_changes->draftOf(node.shared()));
    return {};
}

Status Edit::remove(const Node& node) {
    PG_TRY(admit(node));
    const auto noting = m_changes->companions().note(
        node, [&] { return AskedChange{AskedChange::Kind::Remove, node, {}, &Edit::remove}; });
    const NodeData& unit = node.data().unit();
    if (!unit.isPresent)
        return {};
    if (unit.role == Role::Root)
        return setBody(node, {});
    if (unit.role == Role::Group)
        return removeAllElements(*m_changes, unit);
    if (!unit.item.type || unit.item.type->isRepeated) {
        PG_TRY(removeDuplicates(*m_changes, unit));
        return m_changes->removeItem(*unit.holder(), unit.item);
    }
    // An Any that text spells out has one name for both of its fields.
    if (unit.item.form == Form::TypeUrl)
        return placedAt(
            node, Error::refused(QObject::tr(
                      "Here the type URL names the payload, and cannot go alone. Delete the whole Any.")));
    if (unit.item.form == Form::Block && !unit.item.type->message)
        return setBody(node, {});
    // Without an overridden member of a oneof, the messages before it would merge with those after.
    return removeRivals(*m_changes, unit, [&](const Item& item) {
        return !unit.item.isOverridden || item.begin == unit.item.begin ||
               (item.begin < unit.item.begin && item.type->message);
    });
}

Status Edit::duplicate(const Node& element) {
    PG_TRY(admit(element));
    const auto noting = m_changes->companions().note(
        element, [&] { return AskedChange{AskedChange::Kind::Arrange, element, {}, &Edit::duplicate}; });
    const bool isLoneUnknown =
        !element.isElement() && element.isUnknown() && element.kind() != Node::Kind::List;
    if (!element.isPresent() || (!element.isElement() && !isLoneUnknown))
        return placedAt(element,
                        Error::invalid(QObject::tr("Only an element of a list or a map can be duplicated.")));
    if (const std::optional<Value> key = element.key()) {
        const Result<Node> copy = newEntry(element.parent(), *key);
        PG_TRY(copy);
        return assign(*copy, element);
    }
    const NodeData& data = element.data();
    const Result<bool> copied = m_changes->copyItem(*data.holder(), data.item, data.item, true, false);
    PG_TRY(copied);
    return *copied ? Status() : assign(element.parent().newElement(element.index() + 1), element);
}

Status Edit::move(const Node& element, Count before) {
    PG_TRY(admit(element));
    const auto noting =
        m_changes->companions().note(element, [&] { return AskedChange::ofMove(element, before); });
    const Node list = element.parent();
    if (!element.isElement() || !element.isPresent() || before < 0 || before > list.count())
        return placedAt(
            element, Error::invalid(QObject::tr("Only an element can be moved, and only within its list.")));
    if (before == element.index() || before == element.index() + 1)
        return {};
    const NodeData& unit = element.data().unit();
    if (unit.item.isOverridden)
        PG_TRY(m_changes->inside(unit, unit.item.value.end));
    PG_TRY(removeDuplicates(*m_changes, unit));
    const Node neighbour = list.at(std::min(before, list.count() - 1));
    const Item& beside = neighbour.data().unit().item;
    if (unit.isMapEntry()) {
        const Result<bool> copied =
            m_changes->copyItem(*unit.holder(), unit.item, beside, before == list.count(), true);
        PG_TRY(copied);
        if (!*copied)
            return placedAt(
                element,
                Error::refused(QObject::tr(
                    "The entries of a map in brackets cannot be reordered. Their order has no meaning.")));
    } else if (unit.item.isInRun() || beside.isInRun()) {
        PG_TRY(assign(list.newElement(before), element));
    } else {
        // As a draft, it takes its turn among the new elements.
        const Node vacancy = list.newElement(before);
        const Result<Draft*> draft = m_changes->draftOf(vacancy.shared());
        PG_TRY(draft);
        (*draft)->setMoved(element);
    }
    return m_changes->removeItem(*unit.holder(), unit.item, true);
}

Status Edit::rename(const Node& mapValue, const Value& key) {
    PG_TRY(admit(mapValue));
    const Node entry = mapValue.entry();
    if (!entry.isPresent())
        return placedAt(mapValue, Error::invalid(QObject::tr("Only a key of a map can be renamed.")));
    const Node keyNode = entry.child(entry.messageType()->keyField());
    const Node holder = mapValue.parent().find(key);
    if (holder.isPresent() && holder.index() == mapValue.index())
        return {};
    if (holder.isPresent() || !m_changes->claimKey(holder))
        return placedAt(
            mapValue,
            Error::refused(
                QObject::tr("The map already has the key %1. Choose another, or delete that entry first.")
                    .arg(QString::fromStdString(formatLiteral(keyNode.valueType(), key)))));
    PG_TRY(removeDuplicates(*m_changes, entry.data()));
    return set(keyNode, key);
}

Status Edit::overwrite(const Node& node, Range range, std::string bytes) {
    PG_TRY(admit(node));
    const auto noting = m_changes->companions().note(
        node, [&] { return AskedChange::of(node, &Edit::overwrite, range, bytes); });
    const NodeData& data = node.data();
    if (node.isPresent() && node.hasFields() && node.body().syntax == Syntax::Text)
        return overwriteSource(*m_changes, node, range, std::move(bytes));
    const Error outside = placedAt(node, Error::invalid(QObject::tr("That range is not inside the value.")));
    if (node.kind() != Node::Kind::Scalar || !isStringOrBytes(node.valueType().type) || range.begin < 0 ||
        range.size() < 0)
        return outside;
    if (!data.isPresent || node.valueType().type == ValueType::String) {
        std::string whole = node.string();
        if (range.end > std::ssize(whole))
            return outside;
        return set(node, {node.valueType().type, 0, whole.replace(range.begin, range.size(), bytes)});
    }
    if (!node.value(0) || data.item.form == Form::Token)
        return outside;
    const Result<Scope*> scope = m_changes->inside(data, data.item.value.end);
    PG_TRY(scope);
    const Range content = (*scope)->content();
    if (range.end > content.size())
        return outside;
    (*scope)->splice({{content.begin + range.begin, content.begin + range.end}, std::move(bytes)});
    return {};
}

Status Edit::repair(const Node& node) {
    PG_TRY(admit(node));
    const Result<const NodeData*> repaired = repairOutwards(*m_changes, node.data());
    PG_TRY(repaired);
    // Whatever was open at a cut is cut too.
    if (const NodeData* data = *repaired;
        data && (data->item.flaw == Flaw::Cut || data->item.flaw == Flaw::UnclosedBlock))
        PG_TRY(repairOutwards(*m_changes, borrow(*data).locate(data->item.value.end - 1).data()));
    return {};
}

bool needsRepair(const Node& node) {
    for (Node place = node; place; place = place.parent()) {
        const bool isStumpOfRun =
            place.kind() == Node::Kind::Damage && place.data().item.isInRun() && place.size() == 0;
        if (isStumpOfRun || (place.kind() != Node::Kind::Damage && isRepairable(place.flaw())))
            return true;
    }
    return false;
}

} // namespace pg
