#pragma once

#include "proto/document/lens/overview.h"

#include <QTreeView>

namespace pg {

/// A tree of labelled links in two columns. A click or Enter chooses one.
class LinkTree final : public QTreeView {
    Q_OBJECT

public:
    LinkTree();

    /// Keeps what was expanded and scrolled to, where the outermost items keep their labels.
    void setItems(std::vector<OverviewItem> items);

    Link currentLink() const;

Q_SIGNALS:
    void chosen(const pg::OverviewItem& item);

    /// A key has moved the highlight.
    void steppedOn(const pg::Link& link);

private:
    class Model;

    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void choose(const QModelIndex& index);
    void expandAtStart(const QModelIndex& parent, const std::map<QString, bool>& wasExpanded);

    Model* m_model;
};

} // namespace pg
