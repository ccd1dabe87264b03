#include "ui/shell/action_table.h"

#include "ui/common/menu_text.h"

#include <QAbstractScrollArea>
#include <QAction>
#include <QCoreApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMenuBar>

namespace pg {
namespace {

/// Edits that suit few nodes are listed only where they apply, so that their menu fits a small screen.
bool isOccasional(const ActionSpec& spec) {
    return spec.menu == ActionSpec::Menu::Edit && spec.order >= 600 && spec.order < 800;
}

/// A read-only text box claims no keys, but what is selected in it is still what the user means.
bool hasSelectedText(const QWidget& widget) {
    return !widget.inputMethodQuery(Qt::ImCurrentSelection).toString().isEmpty();
}

/// Cut, Copy and Paste in a menu do what their keys would in a text box, or any widget that claims those.
bool passedToKeyboardOwner(const ActionSpec& spec, QWidget* owner) {
    if (!owner || !QList<QKeySequence>{QKeySequence::Cut, QKeySequence::Copy, QKeySequence::Paste}.contains(
                      spec.shortcut))
        return false;
    const QKeyCombination keys = spec.shortcut[0];
    QKeyEvent claim(QEvent::ShortcutOverride, keys.key(), keys.keyboardModifiers());
    QCoreApplication::sendEvent(owner, &claim);
    if (!claim.isAccepted() && !hasSelectedText(*owner))
        return false;
    QKeyEvent press(QEvent::KeyPress, keys.key(), keys.keyboardModifiers());
    QCoreApplication::sendEvent(owner, &press);
    return true;
}

} // namespace

ActionTable::ActionTable(Workspace& workspace, QMenuBar& menuBar) : m_workspace(workspace) {
    using enum ActionSpec::Menu;
    const std::pair<ActionSpec::Menu, QString> titles[] = {
        {File, tr("&File")},     {Edit, tr("&Edit")},   {View, tr("&View")}, {Go, tr("&Go")},
        {Schema, tr("&Schema")}, {Tools, tr("&Tools")}, {Help, tr("&Help")}};
    for (const auto& [id, title] : titles) {
        QMenu* menu = m_menus[id] = menuBar.addMenu(title);
        menu->menuAction()->setVisible(false);
        connect(menu, &QMenu::aboutToShow, this, [this] {
            update();
            m_areMenusFilled = false;
            fillMenus();
        });
    }
}

QAction* ActionTable::add(ActionSpec spec) {
    auto* action = new QAction(glyphIcon(spec.icon), spec.text, this);
    action->setObjectName(spec.id);
    action->setShortcut(spec.shortcut);
    action->setCheckable(spec.isChecked != nullptr);
    action->setShortcutVisibleInContextMenu(true);
    if (spec.scope == ActionSpec::Scope::Tree)
        action->setShortcutContext(Qt::WidgetShortcut);
    else
        m_workspace.window()->addAction(action);
    if (spec.menu != ActionSpec::Menu::None)
        m_menus.at(spec.menu)->menuAction()->setVisible(true);

    const Entry& entry = m_entries.emplace_back(Entry{std::move(spec), action});
    connect(action, &QAction::triggered, this, [this, &entry] { run(entry); });
    m_areMenusFilled = false;
    update(entry);
    return action;
}

QAction* ActionTable::find(const QString& id) const {
    const auto found = std::ranges::find(m_entries, id, [](const Entry& entry) { return entry.spec.id; });
    return found == m_entries.end() ? nullptr : found->action;
}

void ActionTable::run(const Entry& entry) {
    const std::function<void()> runAsUsual = [&] {
        if (entry.spec.run)
            entry.spec.run();
        else if (DocumentSession* session = m_workspace.current())
            entry.spec.runOn(*session);
    };
    const auto dealsWithIt = [&](const Workspace::CommandHook& hook) {
        return hook(entry.spec.id, runAsUsual);
    };
    if (!passedToKeyboardOwner(entry.spec, m_workspace.window()->focusWidget()) &&
        std::ranges::none_of(std::vector(m_hooks), dealsWithIt)) // A command may add a hook.
        runAsUsual();
    update();
}

void ActionTable::update() {
    for (const Entry& entry : m_entries)
        update(entry);
}

void ActionTable::update(const Entry& entry) {
    const ActionSpec& spec = entry.spec;
    const DocumentSession* session = m_workspace.current();
    const bool isEnabled = spec.run || (session && (!spec.enabledWhen || spec.enabledWhen(*session)));
    entry.action->setEnabled(isEnabled);
    if (spec.isChecked)
        entry.action->setChecked(spec.isChecked());
    if (spec.textFor)
        entry.action->setText(isEnabled && session ? spec.textFor(*session) : spec.text);
}

std::vector<const ActionTable::Entry*> ActionTable::entries() const {
    std::vector<const Entry*> sorted;
    sorted.reserve(m_entries.size());
    for (const Entry& entry : m_entries)
        sorted.push_back(&entry);
    std::ranges::stable_sort(sorted, {}, [](const Entry* entry) {
        return std::tuple(entry->spec.menu == ActionSpec::Menu::None, entry->spec.menu, entry->spec.order);
    });
    return sorted;
}

QString ActionTable::menuPathOf(const ActionSpec& spec) const {
    QStringList path{spec.menu == ActionSpec::Menu::None ? QString() : m_menus.at(spec.menu)->title(),
                     spec.submenu};
    path.removeAll(QString());
    return withoutMnemonic(path.join(QStringLiteral(" › ")));
}

void ActionTable::fill(QMenu& menu, const std::function<bool(const Entry&)>& belongs) const {
    std::map<QString, QMenu*> submenus{{QString(), &menu}};
    std::optional<std::pair<ActionSpec::Menu, int>> lastGroup;
    for (const Entry* entry : entries()) {
        if (!belongs(*entry))
            continue;
        const std::pair group(entry->spec.menu, entry->spec.order / 100);
        if (std::exchange(lastGroup, group).value_or(group) != group)
            menu.addSeparator();
        QMenu*& home = submenus[withoutMnemonic(entry->spec.submenu)];
        if (!home)
            home = menu.addMenu(entry->spec.submenu);
        home->addAction(entry->action);
    }
}

void ActionTable::fillMenus() {
    if (std::exchange(m_areMenusFilled, true))
        return;
    for (const auto& [id, menu] : m_menus) {
        qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        menu->clear();
        fill(*menu, [wanted = id](const Entry& entry) {
            return entry.spec.menu == wanted && (entry.action->isEnabled() || !isOccasional(entry.spec));
        });
    }
}

void ActionTable::attachTo(QAbstractScrollArea& tree) {
    for (const Entry& entry : m_entries) {
        if (entry.spec.scope == ActionSpec::Scope::Tree)
            tree.addAction(entry.action);
    }
    connect(&tree, &QWidget::customContextMenuRequested, this, [this, &tree](const QPoint& at) {
        QMenu menu(m_workspace.window());
        fill(menu, [](const Entry& entry) { return entry.spec.inContextMenu && entry.action->isEnabled(); });
        menu.exec(tree.viewport()->mapToGlobal(at));
    });
}

} // namespace pg
