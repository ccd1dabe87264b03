#include "ui/value/draft_view.h"

#include "ui/editors/editor_events.h"

#include <QKeyEvent>

namespace pg {

void DraftView::showNode(DocumentSession& session, const Node& node) {
    const bool isSamePlace = m_session == &session && m_node && m_node.path() == node.path();
    if (!std::exchange(m_wasApplied, false) && isSamePlace && m_node.hasSameBytes(node) &&
        m_node.isPresent() == node.isPresent() && m_node.interpretation() == node.interpretation()) {
        m_node = node;
        return;
    }
    const bool isOvertaken = isSamePlace && m_node.interpretation() == node.interpretation();
    if (const Status status = isOvertaken ? Status() : commitDraft(); !status)
        m_session->notices().postError(Error::refused(
            tr("%1 was not changed. %2").arg(QString::fromStdString(m_node.path()), status.error().message)));
    m_session = &session;
    m_node = node;
    load();
}

Status DraftView::commitDraft() {
    if (!m_session || !hasDraft())
        return {};
    PG_TRY(store());
    markApplied();
    m_wasApplied = true;
    return {};
}

Status DraftView::storeValue(Result<Value> value) {
    PG_TRY(value);
    return m_session->setValue(m_node, *std::move(value));
}

bool DraftView::apply() {
    const Status status = commitDraft();
    if (!status)
        showRefusal(status.error().message);
    return status.ok();
}

bool DraftView::eventFilter(QObject*, QEvent* event) {
    if (isLeavingEditor(*event) || isAboutToSaveOrClose(*event))
        apply();
    if (event->type() != QEvent::KeyPress || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape ||
        !hasDraft())
        return false;
    load();
    return true;
}

} // namespace pg
