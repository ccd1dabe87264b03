#include "ui/schema/type_keeper.h"

#include "proto/document/sketch/sketch.h"
#include "proto/schema/loading/proto_header.h"
#include "ui/common/menu_text.h"
#include "ui/schema/schema_sources.h"
#include "ui/shell/workspace.h"

#include <QAction>
#include <QDir>

namespace pg {
namespace {

QString libraryKeyOf(const QString& path) {
    const QString canonical = QFileInfo(path).canonicalFilePath();
    return canonical.isEmpty() ? path : canonical;
}

class TypeKeeper : public QObject {
public:
    TypeKeeper(Workspace& workspace, SchemaSources& sources, DocumentSession& session)
        : QObject(&session), m_workspace(workspace), m_sources(sources), m_session(session),
          m_choice(initialChoice()) {
        connect(&workspace, &Workspace::schemasChanged, this, &TypeKeeper::retype);
        connect(&workspace, &Workspace::typeChosen, this, [this](const DocumentSession* which) {
            if (which == &m_session)
                noteChoice();
        });
        connect(&workspace, &Workspace::saved, this, [this](const DocumentSession* which) {
            if (which == &m_session)
                remember();
        });
        connect(&session, &DocumentSession::interpretationChanged, this, &TypeKeeper::noteType);
        noteType();
        followHeader();
        // Schemas that came while the file was being opened have not been ranked.
        if (m_choice || workspace.schemas() != SchemaSet::builtin())
            QTimer::singleShot(0, this, &TypeKeeper::retype);
    }

private:
    const MessageType* type() const { return m_session.interpretation()->type; }
    const SchemaSet& schemas() const { return *m_session.interpretation()->schemas; }

    std::optional<RememberedType> initialChoice() const {
        if (m_session.path().isEmpty())
            return std::nullopt;
        const Launch& launch = m_workspace.launch();
        if (launch.options.typeName && launch.paths.contains(m_session.path()))
            return RememberedType::of(type(), schemas());
        return m_sources.library().choiceFor(libraryKeyOf(m_session.path()));
    }

    /// A schema that is being edited may lack the type for a while.
    void noteType() {
        if (type())
            m_lastTypeName = type()->fullName();
    }

    void noteChoice() {
        m_choice = RememberedType::of(type(), schemas());
        remember();
    }

    void remember() {
        if (!m_choice || m_session.path().isEmpty())
            return;
        m_choice->file = libraryKeyOf(m_session.path());
        if (m_sources.library().choiceFor(m_choice->file) == m_choice)
            return;
        if (const Status stored = m_sources.library().remember(*m_choice); !stored)
            m_session.notices().postError(stored.error());
    }

    void followHeader() {
        if (m_session.path().isEmpty() || m_session.document().format.encoding != Encoding::Text)
            return;
        m_headerJob.start(
            {}, [path = m_session.path()](Progress&) { return protoFilesNamedBy(path); },
            [this](const QStringList& paths) {
                for (const QString& path : paths)
                    m_sources.add(path, SchemaSources::Reason::Named);
            });
    }

    void setType(const MessageType* wanted) {
        if (wanted != type())
            m_session.setType(wanted);
    }

    bool followsChoice() const {
        return m_choice && (m_choice->typeName.isEmpty() || m_choice->findIn(schemas()));
    }

    /// JSON was turned into binary by its type, which therefore cannot change.
    bool isJson() const { return m_session.document().format.encoding == Encoding::Json; }

    void retype() {
        if (followsChoice() && !isJson())
            setType(m_choice->findIn(schemas()));
        else if (!type() && !m_lastTypeName.empty())
            setType(schemas().find(m_lastTypeName));
        // Later, since another feature may yet give the document schemas of its own.
        if (!isJson())
            QTimer::singleShot(0, this, &TypeKeeper::rank);
    }

    void rank() {
        const SchemaSetPtr ranked = m_session.interpretation()->schemas;
        m_rankJob.start(
            {},
            [content = m_session.document().history.current(), path = m_session.path(), ranked](Progress&) {
                return rankTypes(content, path, *ranked);
            },
            [this, ranked](const Ranking& ranking) {
                if (ranked == m_session.interpretation()->schemas)
                    take(ranking);
            });
    }

    /// A type that the document has gives way only to one of the user's, and not once there are edits.
    void take(const Ranking& ranking) {
        m_session.setCandidates(ranking.candidates);
        if (type() && Sketch::isBuilt(*type()))
            return offerInPlaceOfNames(ranking.candidates);
        if (!ranking.choice || followsChoice() ||
            m_session.interpretation()->schemas != m_workspace.schemas())
            return;
        const SchemaPool* pool = schemas().poolOf(*ranking.choice);
        const bool isUsers = pool && !pool->origin().isEmpty();
        const bool isEdited = m_session.document().history.nextUndo() != nullptr;
        if (m_lastTypeName.empty() || (!isEdited && (isUsers || !type())))
            setType(&schemas().type(*ranking.choice));
    }

    /// Switching would hide the names that the user gave, so a schema that fits is only offered.
    void offerInPlaceOfNames(const std::vector<Candidate>& candidates) {
        constexpr double goodFit = 0.8;
        const auto found = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
            const SchemaPool* pool = m_workspace.schemas()->poolOf(*candidate.descriptor);
            return candidate.score >= goodFit && pool && !pool->origin().isEmpty();
        });
        if (found == candidates.end())
            return;
        QAction* choose = m_workspace.action("schema.chooseType");
        m_session.notices().post(
            {Notice::Level::Info,
             QObject::tr("%1 fits this content.")
                 .arg(QString::fromStdString(std::string(found->descriptor->full_name()))),
             {{withoutMnemonic(choose->text()), [choose] { choose->trigger(); }}},
             {}});
    }

    Workspace& m_workspace;
    SchemaSources& m_sources;
    DocumentSession& m_session;
    std::optional<RememberedType> m_choice;
    std::string m_lastTypeName;
    Job m_headerJob;
    Job m_rankJob;
};

} // namespace

void installTypeKeeping(Workspace& workspace, SchemaSources& sources) {
    workspace.addOpenHook([&sources](const QString& path, OpenOptions& options) {
        const std::optional<RememberedType> choice = sources.library().choiceFor(libraryKeyOf(path));
        if (choice && choice->typeName.isEmpty())
            options.typeName = "none";
        else if (choice && choice->findIn(*options.schemas))
            options.typeName = choice->typeName.toStdString();
    });
    QObject::connect(&workspace, &Workspace::sessionAdded, &sources,
                     [&](DocumentSession* session) { new TypeKeeper(workspace, sources, *session); });
}

} // namespace pg
