#include "ui/shell/chrome/document_tabs.h"

#include "ui/common/look.h"
#include "ui/session/document_session.h"

#include <QDir>
#include <QMouseEvent>

namespace pg {

DocumentTabs::DocumentTabs(QWidget* parent) : QTabBar(parent) {
    setObjectName("documentTabs");
    setAccessibleName(tr("Documents"));
    setDocumentMode(true);
    setDrawBase(false);
    setExpanding(false);
    setMovable(true);
    setTabsClosable(true);
    setFocusPolicy(Qt::NoFocus);
    setSelectionBehaviorOnRemove(SelectPreviousTab);
    connect(this, &QTabBar::tabCloseRequested, this,
            [this](int tab) { Q_EMIT closeWanted(m_sessions.at(tab)); });
    connect(this, &QTabBar::tabMoved, this, [this](int from, int to) {
        DocumentSession* moved = m_sessions.at(from);
        m_sessions.erase(m_sessions.begin() + from);
        m_sessions.insert(m_sessions.begin() + to, moved);
    });
}

void DocumentTabs::add(DocumentSession& session) {
    m_sessions.push_back(&session);
    addTab({});
    // A namesake of the new tab needs its folder shown too.
    for (const DocumentSession* each : m_sessions)
        label(*each);
    connect(&session, &DocumentSession::stateChanged, this, [this, &session] { label(session); });
}

void DocumentTabs::remove(DocumentSession& session) {
    const int position = positionOf(&session);
    session.disconnect(this);
    std::erase(m_sessions, &session);
    removeTab(position);
}

DocumentSession* DocumentTabs::currentSession() const {
    return currentIndex() < 0 ? nullptr : m_sessions.at(currentIndex());
}

int DocumentTabs::positionOf(const DocumentSession* session) const {
    return static_cast<int>(std::ranges::find(m_sessions, session) - m_sessions.begin());
}

void DocumentTabs::label(const DocumentSession& session) {
    QString title = fontMetrics().elidedText(session.title(), Qt::ElideMiddle, fontMetrics().height() * 16);
    if (!session.path().isEmpty() &&
        std::ranges::count(m_sessions, session.title(), &DocumentSession::title) > 1)
        title.prepend(QFileInfo(session.path()).dir().dirName() + '/');
    const int position = positionOf(&session);
    setTabText(position,
               title.replace('&', "&&") + (session.isModified() ? QStringLiteral(" ●") : QString()));
    for (const ButtonPosition side : {LeftSide, RightSide}) {
        if (QWidget* close = tabButton(position, side))
            close->setAccessibleName(tr("Close %1").arg(session.title()));
    }
    setTabToolTip(position, plainToolTip(QDir::toNativeSeparators(session.path())));
}

void DocumentTabs::mouseReleaseEvent(QMouseEvent* event) {
    if (const int tab = tabAt(event->position().toPoint()); tab >= 0 && event->button() == Qt::MiddleButton)
        Q_EMIT closeWanted(m_sessions.at(tab));
    else
        QTabBar::mouseReleaseEvent(event);
}

} // namespace pg
