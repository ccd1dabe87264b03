#pragma once

#include "ui/editors/value_editor.h"

#include <QStyledItemDelegate>

namespace pg {

/// Gives typed editors to any view whose cells are nodes. A value that is refused, by its type or by
/// commit(), leaves the editor open with the reason; an editor that was not changed commits nothing.
class NodeDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
    void destroyEditor(QWidget* editor, const QModelIndex& index) const override;

Q_SIGNALS:
    /// The cell's value does not fit on a line; select it and hand the keyboard to the Value pane.
    void valuePaneWanted(const QModelIndex& index) const;

    /// The editor had to close, as when another row was clicked, while its text was refused.
    void abandoned(const QString& reason) const;

protected:
    /// The node that a cell edits; null for none.
    virtual Node nodeAt(const QModelIndex& index) const = 0;

    /// Whether the cell edits the key of its node, a map's value, instead of the value.
    virtual bool editsKey(const QModelIndex& /*index*/) const { return false; }

    /// Makes the edit. Look the node up again here: the document may have changed under the editor.
    virtual Status commit(const QModelIndex& index, const Value& value) const = 0;

    bool eventFilter(QObject* object, QEvent* event) override;

private:
    void finish(ValueEditor* editor, EndEditHint hint);
};

} // namespace pg
