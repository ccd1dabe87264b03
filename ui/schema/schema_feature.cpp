#include "ui/schema/schema_feature.h"

#include "proto/schema/loading/source_kind.h"
#include "ui/schema/library_dialog.h"
#include "ui/schema/schema_browser.h"
#include "ui/schema/schema_pane.h"
#include "ui/schema/schema_sources.h"
#include "ui/schema/type_keeper.h"
#include "ui/shell/workspace.h"

#include <QFileInfo>
#include <QPointer>

namespace pg {
namespace {

QString summaryOfSource(const SchemaSource& source) {
    const Count count = source.loaded.messageCount();
    return count == 1
               ? QObject::tr("Loaded 1 message type from %1.").arg(source.name())
               : QObject::tr("Loaded %1 message types from %2.").arg(formatCount(count), source.name());
}

QString troubleOfSource(const SchemaSource& source) {
    const std::vector<Error> problems = source.problems();
    QString lead = summaryOfSource(source);
    if (source.failure)
        lead = source.loaded.pools.empty()
                   ? QObject::tr("The schema %1 was not loaded.").arg(source.name())
                   : QObject::tr("The schema %1 was not reloaded, so its earlier version stays in use.")
                         .arg(source.name());
    const QString more = problems.size() > 1
                             ? ' ' + QObject::tr("(And %1 more.)").arg(formatCount(std::ssize(problems) - 1))
                             : QString();
    return lead + '\n' + problems.front().describe() + more;
}

template <typename Dialog, typename... Arguments>
Dialog& raised(QPointer<Dialog>& dialog, Arguments&&... arguments) {
    if (!dialog) {
        dialog = new Dialog(std::forward<Arguments>(arguments)...);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
    }
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
    return *dialog;
}

class SchemaFeature : public QObject {
    Q_DECLARE_TR_FUNCTIONS(pg::SchemaFeature)

public:
    explicit SchemaFeature(Workspace& workspace)
        : QObject(&workspace), m_workspace(workspace), m_sources(*new SchemaSources(workspace)) {
        addActions();
        installTypeKeeping(workspace, m_sources);
        workspace.addPathHandler([this](QStringList& paths) { takePaths(paths); });
        workspace.addPane(
            {.id = "schema", .title = tr("Schema"), .order = 50, .create = [] { return new SchemaPane; }});
        workspace.afterStartUp([this] { m_sources.loadLibrary(); });
        connect(&m_sources, &SchemaSources::finished, this, &SchemaFeature::announce);
    }

    // The dialogs belong to the window, which outlives the workspace that they refer to.
    ~SchemaFeature() override {
        delete m_browser;
        delete m_library;
    }

private:
    using Reason = SchemaSources::Reason;

    void addActions() {
        constexpr auto menu = ActionSpec::Menu::Schema;
        m_workspace.addAction({.id = "schema.add",
                               .text = tr("&Load Schema…"),
                               .menu = menu,
                               .order = 100,
                               .icon = Glyph::Open,
                               .run = [this] { askAndAddSchemaFiles(m_workspace.window(), m_sources); }});
        m_workspace.addAction({.id = "schema.addFolder",
                               .text = tr("Load Schema &Folder…"),
                               .menu = menu,
                               .order = 110,
                               .run = [this] { askAndAddSchemaFolder(m_workspace.window(), m_sources); }});
        m_workspace.addAction({.id = "schema.library",
                               .text = tr("Schema Li&brary…"),
                               .menu = menu,
                               .order = 120,
                               .run = [this] { library(); }});
        m_workspace.addAction({.id = "schema.browse",
                               .text = tr("Bro&wse Schemas…"),
                               .menu = menu,
                               .order = 200,
                               .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_B,
                               .icon = Glyph::Schema,
                               .run = [this] { browseCurrent(); }});
    }

    LibraryDialog& library() { return raised(m_library, m_sources, m_workspace.window()); }
    SchemaBrowser& browser() { return raised(m_browser, m_workspace); }

    void browseCurrent() {
        const DocumentSession* session = m_workspace.current();
        SchemaBrowser& shown = browser();
        if (session && session->interpretation()->schemas == m_workspace.schemas()) {
            if (const Definition definition = SchemaPane::definitionFor(session->current()))
                shown.reveal(definition);
        }
    }

    void browseSource(const QString& path) {
        SchemaBrowser& shown = browser();
        for (const SchemaPoolPtr& pool : m_workspace.schemas()->pools()) {
            if (pool->origin() == path && !pool->messages().empty())
                return shown.reveal({pool->messages().back()});
        }
    }

    /// A descriptor set is a document too. It is taken for a schema alone when a document is in want of one.
    void takePaths(QStringList& paths) {
        QStringList both;
        const qsizetype taken = paths.removeIf([&](const QString& path) {
            const SourceKind kind = QFileInfo(path).isDir() ? SourceKind::Folder : sourceKindOf(path);
            const bool isBoth = kind == SourceKind::DescriptorSet || kind == SourceKind::ApiGolden;
            if (isBoth)
                both << path;
            else if (kind != SourceKind::None)
                m_sources.add(path, Reason::Added);
            return kind != SourceKind::None;
        });
        const DocumentSession* current = m_workspace.current();
        const bool isWanted = !paths.isEmpty() || (current && !current->interpretation()->type);
        for (const QString& path : std::as_const(both))
            m_sources.add(path, isWanted ? Reason::Added : Reason::Opened);
        if (taken > 0 ||
            std::ranges::any_of(paths, [](const QString& path) { return path.endsWith(".json"); }))
            openOnceSettled(paths);
        if (!isWanted)
            paths += both;
    }

    /// JSON cannot be read at all without its type, and other files are spared a moment with the wrong one.
    void openOnceSettled(QStringList& paths) {
        const OpenOptions& given = m_workspace.launch().options;
        m_sources.loadLibrary();
        if (m_sources.isSettled() || given.typeName || given.encoding || given.framing)
            return;
        m_sources.whenSettled([this, documents = std::exchange(paths, {})] {
            for (const QString& path : documents)
                m_workspace.openDocument(path);
        });
    }

    static QString noticeKeyOf(const SchemaSource& source) { return "schema " + source.where.path; }

    void announce(const SchemaSource& source, Reason reason) {
        if (!source.problems().empty())
            return announceTrouble(source, reason);
        m_lastTrouble.remove(source.where.path);
        m_workspace.notices().dismiss(noticeKeyOf(source));
        if ((reason == Reason::Added || reason == Reason::Opened) && m_workspace.sessions().empty())
            m_workspace.notices().post(
                {Notice::Level::Info, summaryOfSource(source), buttonsFor(source), noticeKeyOf(source)});
        else if (reason != Reason::StartUp)
            m_workspace.showStatus(summaryOfSource(source));
    }

    /// What the user has been told already, in this run or an earlier one, is left to the library's list.
    void announceTrouble(const SchemaSource& source, Reason reason) {
        const QString path = source.where.path;
        const QString text = troubleOfSource(source);
        const bool isRepeat = std::exchange(m_lastTrouble[path], text) == text;
        if ((reason == Reason::Changed && isRepeat) || (reason == Reason::StartUp && !source.failure) ||
            (source.failure && source.failure->kind == Error::Kind::Cancelled))
            return;
        std::vector<Notice::Button> buttons;
        if (std::ranges::any_of(m_sources.all(),
                                [&](const SchemaSource& listed) { return &listed == &source; }))
            buttons.push_back({tr("Show in Library"), [this, path] { library().select(path); }});
        m_workspace.notices().post({source.failure ? Notice::Level::Error : Notice::Level::Warning, text,
                                    std::move(buttons), noticeKeyOf(source)});
    }

    std::vector<Notice::Button> buttonsFor(const SchemaSource& source) {
        const QString path = source.where.path;
        std::vector<Notice::Button> buttons{{tr("Browse"), [this, path] { browseSource(path); }}};
        if (!source.isRemembered)
            buttons.push_back({tr("Keep in Library"), [this, path] { m_sources.add(path, Reason::Added); }});
        else if (QFileInfo(path).isFile() && !isSchemaSource(path))
            buttons.push_back({tr("Open as Document"), [this, path] { m_workspace.openDocument(path); }});
        return buttons;
    }

    Workspace& m_workspace;
    SchemaSources& m_sources;
    QHash<QString, QString> m_lastTrouble;
    QPointer<LibraryDialog> m_library;
    QPointer<SchemaBrowser> m_browser;
};

} // namespace

void installSchemas(Workspace& workspace) {
    new SchemaFeature(workspace);
}

} // namespace pg
