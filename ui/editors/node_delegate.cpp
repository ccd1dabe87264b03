#include "ui/editors/node_delegate.h"

#include "ui/editors/editor_events.h"

namespace pg {
namespace {

std::optional<QAbstractItemDelegate::EndEditHint> hintOfKey(int key) {
    switch (key) {
    case Qt::Key_Return:
    case Qt::Key_Enter: return QAbstractItemDelegate::NoHint;
    case Qt::Key_Tab: return QAbstractItemDelegate::EditNextItem;
    case Qt::Key_Backtab: return QAbstractItemDelegate::EditPreviousItem;
    default: return std::nullopt;
    }
}

} // namespace

QWidget* NodeDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem&,
                                    const QModelIndex& index) const {
    const Node node = nodeAt(index);
    if (!node)
        return nullptr;
    ValueEditor* editor =
        editsKey(index) ? ValueEditor::createForKey(node, parent) : ValueEditor::create(node, parent);
    if (editor)
        connect(editor, &ValueEditor::picked, this,
                [self = const_cast<NodeDelegate*>(this), editor] { self->finish(editor, NoHint); });
    else if (node.kind() == Node::Kind::Scalar && !editsKey(index))
        Q_EMIT valuePaneWanted(index);
    return editor;
}

// An editor reads its node when it is made; a later change of the model must not wipe out the typing.
void NodeDelegate::setEditorData(QWidget*, const QModelIndex&) const {}

void NodeDelegate::setModelData(QWidget* widget, QAbstractItemModel*, const QModelIndex& index) const {
    const QPointer editor = qobject_cast<ValueEditor*>(widget);
    if (!editor || !editor->isChanged())
        return;
    const Result<Value> value = editor->value();
    const Status status = value ? commit(index, *value) : value.error();
    if (editor && status)
        editor->markCommitted();
    else if (editor)
        editor->showRefusal(status.error().message);
}

void NodeDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex&) const {
    const int missing = std::max(0, editor->fontMetrics().height() + 4 - option.rect.height());
    editor->setGeometry(option.rect.adjusted(0, -missing / 2, 0, missing - missing / 2));
}

void NodeDelegate::destroyEditor(QWidget* widget, const QModelIndex& index) const {
    if (const auto* editor = qobject_cast<ValueEditor*>(widget); editor && !editor->refusal().isEmpty())
        Q_EMIT abandoned(editor->refusal());
    QStyledItemDelegate::destroyEditor(widget, index);
}

void NodeDelegate::finish(ValueEditor* editor, EndEditHint hint) {
    Q_EMIT commitData(editor);
    // The edit may have moved the row, and then the view has closed the editor already.
    if (editor->refusal().isEmpty() && !editor->isHidden())
        Q_EMIT closeEditor(editor, hint);
}

bool NodeDelegate::eventFilter(QObject* object, QEvent* event) {
    auto* editor = qobject_cast<ValueEditor*>(object);
    if (editor && event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (const auto hint = hintOfKey(key)) {
            finish(editor, *hint);
            return true;
        }
        if (key == Qt::Key_Escape)
            editor->clearRefusal();
    }
    if (editor && isAboutToSaveOrClose(*event))
        finish(editor, NoHint);
    if (event->type() == QEvent::FocusOut && !isLeavingEditor(*event))
        return false;
    return QStyledItemDelegate::eventFilter(object, event);
}

} // namespace pg
