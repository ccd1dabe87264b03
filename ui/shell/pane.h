#pragma once

#include <QWidget>

#include <functional>

namespace pg {

class DocumentSession;
class Node;

/// A page beside the tree or below it. One instance serves every tab. It is created when it is first shown,
/// and hears of changes only while it can be seen.
class Pane : public QWidget {
public:
    /// What happened since the last refresh. Another session, or the first refresh, sets them all.
    struct Changes {
        bool session = false;
        bool content = false; ///< The bytes or their interpretation.
        bool current =
            false; ///< The current node or the selection; also set with `content` and after a scan.
    };

    using QWidget::QWidget;

    /// Called from the event loop, once for any number of changes. `session` is null when the last tab has
    /// closed, or the tab that a hidden pane last showed. It may go before this is called: use a QPointer.
    virtual void refresh(DocumentSession* session, Changes changes) = 0;
};

struct PaneSpec {
    enum class Area : std::uint8_t { Side, Bottom };

    QString id; ///< Such as "hex". The View menu gets the action "pane.hex".
    QString title;
    Area area = Area::Side;

    /// Lowest first. Side: Value 10, Table 20, Text 30, Hex 40, Schema 50. Bottom: Problems 10, Search 20,
    /// Changes 30.
    int order = 100;

    std::function<Pane*()> create;

    /// Takes most of the window's width while it is in front, as a table needs to.
    bool isWide = false;
};

/// A way to show certain nodes in the Value pane, such as a tensor's grid or a picture.
class ValueView : public QWidget {
public:
    using QWidget::QWidget;

    /// Called again whenever the node or its content changes, and only with nodes that the viewer accepts.
    virtual void showNode(DocumentSession& session, const Node& node) = 0;
};

struct ValueViewer {
    QString title;                            ///< For choosing among several that accept a node.
    int rank = 0;                             ///< The highest is shown first; the plain editor has 0.
    std::function<bool(const Node&)> accepts; ///< Must be quick.
    std::function<ValueView*()> create;
};

} // namespace pg
