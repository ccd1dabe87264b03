#include "proto/document/edit/create.h"
#include "proto/schema/reference/comments.h"
#include "ui/commands/commands.h"
#include "ui/commands/targets.h"
#include "ui/common/picker.h"
#include "ui/shell/workspace.h"
#include "ui/tree/document_tree.h"

namespace pg {
namespace {

/// Creates something at or under a node, and gives what it created.
using Creation = std::function<Result<Node>(Edit& edit, const Node& target)>;

/// After the edit, goes to what is new and opens its editor, so that typing can go straight on.
void createAndEdit(Workspace& workspace, DocumentSession& session, const QString& label, const Node& target,
                   Creation create) {
    const auto made = std::make_shared<std::pair<Place, bool>>();
    const auto fill = [made, create = std::move(create)](Edit& edit, const Node& node) -> Status {
        const Result<Node> created = create(edit, node);
        PG_TRY(created);
        *made = {Place{created->path()}, created->key().has_value()};
        return {};
    };
    session.edit(label, target, fill, [&workspace, &session, made] {
        session.reveal(
            made->first, DocumentSession::Visit::Follow, [&workspace, &session, hasKey = made->second] {
                if (workspace.current() != &session)
                    return;
                workspace.focusTree();
                workspace.tree()->expand(workspace.tree()->currentIndex());
                workspace.tree()->editCurrent(hasKey ? TreeModel::FieldColumn : TreeModel::ValueColumn);
            });
    });
}

void addElement(Workspace& workspace, DocumentSession& session, bool goesBefore) {
    const Node shown = goesBefore ? Node() : listShownAtCurrent(session);
    const bool isInside = !shown;
    const Node list = isInside ? session.current().parent() : shown;
    const Count wanted = isInside ? session.current().index() + (goesBefore ? 0 : 1) : -1;
    createAndEdit(workspace, session, QObject::tr("Add Element"), list,
                  [wanted](Edit& edit, const Node& whole) {
                      return createElement(edit, whole, wanted < 0 ? whole.count() : wanted);
                  });
}

PickerItem pickerItemOf(const FieldType& field) {
    const char* label = field.isRepeated && !field.isMap ? "repeated " : "";
    return {QString::fromStdString(field.name), QString::fromStdString(label + field.typeName()),
            commentOf(field.descriptor)};
}

void addUndeclaredField(Workspace& workspace, DocumentSession& session, const Node& message) {
    const bool isText = !message.newField("name").isNull(); // The wire has numbers only.
    const QString prompt =
        isText ? QObject::tr("Name of the new field") : QObject::tr("Number of the new field");
    const std::optional<QString> name = askLine(workspace.tree(), prompt, [&](const QString& typed) {
        if (message.newField(typed.toStdString()))
            return QString();
        return isText ? QObject::tr("Use letters, digits and underscores.")
                      : QObject::tr("Give a number from 1 to 536,870,911.");
    });
    if (!name)
        return;
    constexpr std::array types{ValueType::String, ValueType::Int64,  ValueType::Message, ValueType::Bool,
                               ValueType::Float,  ValueType::Double, ValueType::Bytes};
    std::vector<PickerItem> items;
    items.reserve(types.size());
    for (const ValueType type : types)
        items.push_back({QString::fromStdString(std::string(nameOf(type)))});
    const std::optional<int> choice =
        pick(workspace.tree(), QObject::tr("What does it hold?"), std::move(items));
    if (!choice)
        return;
    const auto create = [name = name->toStdString(),
                         type = types.at(*choice)](Edit& edit, const Node& holder) -> Result<Node> {
        return createUndeclaredField(edit, holder, name, type);
    };
    createAndEdit(workspace, session, QObject::tr("Add %1").arg(*name), message, create);
}

struct FieldOffers {
    std::vector<PickerItem> items;
    std::vector<Node> targets;

    /// The fields that a message can take. One with no schema stands for any field itself.
    void addFieldsOf(const Node& holder, bool namesTheHolder) {
        const MessageType* type = holder.messageType();
        if (!type) {
            items.push_back(
                {QObject::tr("New field"), QObject::tr("in %1").arg(QString::fromStdString(holder.path()))});
            targets.push_back(holder);
            return;
        }
        for (const FieldType& field : type->fields()) {
            if (Node child = holder.child(field); field.isRepeated || !child.isPresent()) {
                items.push_back(pickerItemOf(field));
                if (namesTheHolder)
                    items.back().detail += QObject::tr(", in %1").arg(QString::fromStdString(type->name()));
                targets.push_back(std::move(child));
            }
        }
    }
};

/// Offers the fields of the current message, then those of the one around it, which may have no row to stand
/// on.
void addField(Workspace& workspace, DocumentSession& session) {
    const Node message = messageAtCurrent(session);
    FieldOffers offers;
    offers.addFieldsOf(message, false);
    if (const Node outer = session.currentValue().hasFields() ? enclosingMessage(session.current()) : Node())
        offers.addFieldsOf(outer, true);
    const bool isObvious = offers.items.size() == 1 && !message.messageType();
    const QString prompt = QObject::tr("Add a field to %1").arg(QString::fromStdString(message.typeName()));
    const std::optional<int> choice = isObvious ? 0 : pick(workspace.tree(), prompt, std::move(offers.items));
    if (!choice)
        return;
    const Node& target = offers.targets.at(*choice);
    if (target.hasFields() && !target.messageType())
        addUndeclaredField(workspace, session, target);
    else
        createAndEdit(workspace, session, QObject::tr("Add %1").arg(QString::fromStdString(target.name())),
                      target, createField);
}

/// The oneof member on the current row; of two, the one whose value shows.
Node oneofMemberAtCurrent(const DocumentSession& session) {
    Node member;
    for (const Node& node : nodesOnRowOf(session.current())) {
        if (node.field() && node.field()->isInOneof)
            member = node;
    }
    return member;
}

void switchOneof(Workspace& workspace, DocumentSession& session) {
    const Node member = oneofMemberAtCurrent(session);
    std::vector<PickerItem> items;
    std::vector<const FieldType*> others;
    for (const FieldType& field : member.field()->owner->fields()) {
        if (field.group == member.field()->group && &field != member.field()) {
            items.push_back(pickerItemOf(field));
            others.push_back(&field);
        }
    }
    const QString prompt = QObject::tr("Switch from %1 to…").arg(QString::fromStdString(member.name()));
    const std::optional<int> choice = pick(workspace.tree(), prompt, std::move(items));
    if (!choice)
        return;
    const FieldType* field = others.at(*choice);
    const auto create = [field](Edit& edit, const Node& old) { return switchMember(edit, old, *field); };
    createAndEdit(workspace, session, QObject::tr("Switch to %1").arg(QString::fromStdString(field->name)),
                  member, create);
}

} // namespace

void installAddCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Edit;
    constexpr auto scope = ActionSpec::Scope::Tree;
    workspace.addAction({.id = "edit.switchOneof",
                         .text = QObject::tr("S&witch Oneof…"),
                         .menu = menu,
                         .order = 305,
                         .shortcut = Qt::CTRL | Qt::Key_U,
                         .scope = scope,
                         .icon = Glyph::Switch,
                         .inContextMenu = true,
                         .runOn = std::bind_front(switchOneof, std::ref(workspace)),
                         .enabledWhen = [](const DocumentSession& session) {
                             return !oneofMemberAtCurrent(session).isNull();
                         }});
    workspace.addAction(
        {.id = "edit.addField",
         .text = QObject::tr("Add &Field…"),
         .menu = menu,
         .order = 400,
         .shortcut = Qt::CTRL | Qt::Key_I,
         .scope = scope,
         .icon = Glyph::Add,
         .inContextMenu = true,
         .runOn = std::bind_front(addField, std::ref(workspace)),
         .enabledWhen = [](const DocumentSession& session) { return !messageAtCurrent(session).isNull(); }});
    workspace.addAction(
        {.id = "edit.addElement",
         .text = QObject::tr("&Add Element"),
         .menu = menu,
         .order = 401,
         .shortcut = Qt::CTRL | Qt::Key_Return,
         .scope = scope,
         .icon = Glyph::AddElement,
         .inContextMenu = true,
         .runOn = [&workspace](DocumentSession& session) { addElement(workspace, session, false); },
         .enabledWhen = [](const DocumentSession& session) { return !listAtCurrent(session).isNull(); },
         .textFor =
             [](const DocumentSession& session) {
                 const Node list = listAtCurrent(session);
                 if (list.kind() == Node::Kind::Map)
                     return QObject::tr("&Add Key");
                 return list.parent() ? QObject::tr("&Add Element") : QObject::tr("&Add Record");
             }});
    workspace.addAction(
        {.id = "edit.insertBefore",
         .text = QObject::tr("&Insert Before"),
         .menu = menu,
         .order = 402,
         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_Return,
         .scope = scope,
         .inContextMenu = true,
         .runOn = [&workspace](DocumentSession& session) { addElement(workspace, session, true); },
         .enabledWhen =
             [](const DocumentSession& session) {
                 return session.current().isElement() && !session.current().key();
             }});
}

} // namespace pg
