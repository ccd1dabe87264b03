#pragma once

#include "ui/editors/node_delegate.h"
#include "ui/tree/cell_text.h"

namespace pg {

class DocumentSession;
class TreeModel;

/// Colours the tree's cells, adds their notes and search hits, and commits their edits.
class TreeDelegate : public NodeDelegate {
    Q_OBJECT

public:
    TreeDelegate(DocumentSession& session, const TreeModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
    Node nodeAt(const QModelIndex& index) const override;
    bool editsKey(const QModelIndex& index) const override;
    Status commit(const QModelIndex& index, const Value& value) const override;

private:
    void paintText(QPainter& painter, const QStyleOptionViewItem& cell, const QModelIndex& index,
                   QRect area) const;
    void paintHits(QPainter& painter, const QStyleOptionViewItem& option, const QRect& textArea) const;

    DocumentSession& m_session;
    const TreeModel& m_model;
    mutable CellText m_text;
};

} // namespace pg
