#pragma once

#include "ui/shell/pane.h"

#include <vector>

class QBoxLayout;
class QSplitter;
class QStackedWidget;
class QToolButton;

namespace pg {

class DocumentTabs;
class DocumentTree;
class NoticeBar;
class PaneArea;
class PathBar;
class Workspace;

/// Everything that the window shows while a document is open: tabs, path bar, notices, trees and panes.
class DocumentArea : public QWidget {
    Q_OBJECT

public:
    explicit DocumentArea(Workspace& workspace, QWidget* parent = nullptr);

    DocumentTabs& tabs() const { return *m_tabs; }
    PaneArea& panes(PaneSpec::Area area) const { return area == PaneSpec::Area::Side ? *m_side : *m_bottom; }
    void addToolBarWidget(std::function<QWidget*()> create) { m_toolBarWidgets.push_back(std::move(create)); }

    DocumentTree& addTree(DocumentSession& session);

    /// Null when there is none.
    DocumentTree* treeOf(const DocumentSession* session) const;

    /// Brings everything up to date with the current session, which may be null.
    void follow(DocumentSession* session, Pane::Changes changes);

    /// Shows the session's type on the selector.
    void showType(const DocumentSession& session);

    void restoreLayout();
    void saveLayout() const;
    void resetLayout();

private:
    /// Of the window, in thousandths.
    struct Shares {
        int side = 380;
        int wideSide = 660;
        int bottom = 360;
    };

    void fillToolBar();
    int& sideShare();
    void divideSpace();

    Workspace& m_workspace;
    DocumentTabs* m_tabs;
    QBoxLayout* m_toolBar;
    QToolButton* m_typeButton;
    PathBar* m_pathBar;
    NoticeBar* m_notices;
    QStackedWidget* m_trees;
    PaneArea* m_side;
    PaneArea* m_bottom;
    QSplitter* m_across;
    QSplitter* m_down;
    std::vector<std::function<QWidget*()>> m_toolBarWidgets;
    Shares m_shares;
    bool m_isToolBarFilled = false;
};

} // namespace pg
