#pragma once

#include "ui/shell/workspace.h"

#include <QObject>

#include <deque>
#include <map>

class QAbstractScrollArea;
class QAction;
class QMenu;
class QMenuBar;

namespace pg {

/// Every command of the window, and the menus that are made of them.
class ActionTable : public QObject {
    Q_OBJECT

public:
    struct Entry {
        ActionSpec spec;
        QAction* action = nullptr;
    };

    ActionTable(Workspace& workspace, QMenuBar& menuBar);

    QAction* add(ActionSpec spec);
    QAction* find(const QString& id) const;
    void addHook(Workspace::CommandHook hook) { m_hooks.push_back(std::move(hook)); }
    void update();

    /// In the order of the menus.
    std::vector<const Entry*> entries() const;

    /// Such as "Edit" or "Edit › Copy As".
    QString menuPathOf(const ActionSpec& spec) const;

    /// Menus stay empty until this is called, or until one is opened, since starting does not need them.
    void fillMenus();

    /// Gives a tree its shortcuts and its context menu.
    void attachTo(QAbstractScrollArea& tree);

private:
    void update(const Entry& entry);
    void run(const Entry& entry);
    void fill(QMenu& menu, const std::function<bool(const Entry&)>& belongs) const;

    Workspace& m_workspace;
    std::deque<Entry> m_entries;
    std::vector<Workspace::CommandHook> m_hooks;
    std::map<ActionSpec::Menu, QMenu*> m_menus;
    bool m_areMenusFilled = false;
};

} // namespace pg
