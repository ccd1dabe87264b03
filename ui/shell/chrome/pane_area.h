#pragma once

#include "ui/shell/pane.h"

#include <QPointer>
#include <QTimer>

#include <vector>

class QStackedWidget;
class QTabBar;
class QToolButton;

namespace pg {

/// A row of tabs with one pane below it. Closing hides it, but for the tabs of one that has a close button.
class PaneArea : public QWidget {
    Q_OBJECT

public:
    PaneArea(const QString& name, bool isClosable, QWidget* parent = nullptr);

    void add(PaneSpec spec);

    /// Null for a pane that is not in this area.
    Pane* showPane(const QString& id);
    void setBadge(const QString& id, const QString& badge);

    /// Empty while an area with a close button is closed.
    QString currentId() const;

    bool showsWidePane() const;

    bool isOpen() const { return m_isOpen; }
    void setOpen(bool isOpen);

    /// Chooses the pane without creating it; an empty id closes the area.
    void select(const QString& id);

    /// No pane is created until this is called, so that the first rows are painted without waiting for one.
    void start();

    void notify(DocumentSession* session, Pane::Changes changes);

    /// Makes the hidden panes let go of a closing tab's bytes, which keep its file mapped.
    void forget(const DocumentSession& session);

Q_SIGNALS:
    /// It has opened or closed, or another pane is in front.
    void arrangementChanged();

    /// The user is done here, and the keyboard should go back to the tree.
    void left();

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Page {
        PaneSpec spec;
        Pane* pane = nullptr;
        const DocumentSession* shown = nullptr; ///< Only ever compared.
        Pane::Changes pending{true, true, true};
    };

    int positionOf(const QString& id) const;
    void refreshSoon();
    Pane* refreshCurrent();

    QTabBar* m_tabs;
    QToolButton* m_closeButton = nullptr;
    QStackedWidget* m_stack;
    std::vector<Page> m_pages;
    QPointer<DocumentSession> m_session;
    QTimer m_refreshTimer;
    bool m_isOpen = true;
    bool m_isStarted = false;
};

} // namespace pg
