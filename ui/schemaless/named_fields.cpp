#include "ui/schemaless/named_fields.h"

#include "ui/schemaless/kept_types.h"
#include "ui/shell/workspace.h"

#include <QFileInfo>

namespace pg {

bool hasNamedType(const DocumentSession& session) {
    const MessageType* type = session.interpretation()->type;
    return type && (Sketch::isBuilt(*type) || (isKeptType(*type) && Sketch::of(*type)));
}

NamedFields& NamedFields::of(Workspace& workspace, DocumentSession& session) {
    auto* names = session.findChild<NamedFields*>(QString(), Qt::FindDirectChildrenOnly);
    return names ? *names : *new NamedFields(workspace, session);
}

NamedFields::NamedFields(Workspace& workspace, DocumentSession& session)
    : QObject(&session), m_workspace(workspace), m_session(session) {
    connect(&workspace, &Workspace::schemasChanged, this, &NamedFields::restore);
    connect(&session, &DocumentSession::documentReplaced, this, &NamedFields::restore, Qt::QueuedConnection);
    connect(&workspace, &Workspace::typeChosen, this, [this](const DocumentSession* chooser) {
        m_isInUse = m_isInUse && (chooser != &m_session || hasNamedType(m_session));
    });
}

Sketch NamedFields::sketch() const {
    const MessageType* type = m_session.interpretation()->type;
    return (type ? Sketch::of(*type) : std::nullopt).value_or(m_last);
}

bool NamedFields::isKept() const {
    return QFileInfo::exists(keptTypePath(sketch().fullName()));
}

Status NamedFields::use(const Sketch& sketch) {
    const Result<InterpretationPtr> interpretation = sketch.appliedTo(*m_session.interpretation());
    PG_TRY(interpretation);
    if (const QString path = keptTypePath(sketch.fullName()); QFileInfo::exists(path))
        PG_TRY(writeSketch(sketch, path));
    m_last = sketch;
    m_isInUse = true;
    m_isExported = false;
    const Node place = m_session.current();
    m_session.setInterpretation(*interpretation);
    m_session.reveal(renamedNode(m_session.root(), place), DocumentSession::Visit::Follow);
    return {};
}

Status NamedFields::keepAs(const std::string& fullName) {
    Sketch kept = sketch();
    PG_TRY(kept.rename(fullName));
    if (fullName == Sketch().fullName() || m_workspace.schemas()->find(fullName))
        return Error::refused(
            tr("The name %1 is taken. Choose another.").arg(QString::fromStdString(fullName)));
    PG_TRY(writeSketch(kept, keptTypePath(fullName)));
    PG_TRY(use(kept));
    m_workspace.open({keptTypePath(fullName)});
    return {};
}

void NamedFields::restore() {
    if (!m_isInUse || m_session.interpretation()->type || m_session.root().syntax() == Syntax::Text)
        return;
    if (const Result<InterpretationPtr> interpretation = m_last.appliedTo(*m_session.interpretation()))
        m_session.setInterpretation(*interpretation);
}

} // namespace pg
