#include "ui/schema/schema_sources.h"

#include "ui/shell/workspace.h"

#include <QDir>
#include <QStandardPaths>

namespace pg {
namespace {

/// A checkout or a generator writes many files in a row.
constexpr int quietBeforeReloadMs = 200;

/// Some systems keep a file open for each watch. Folders come first, and catch most changes by themselves.
constexpr qsizetype mostWatchedPerSource = 2000;

/// A file that an editor has replaced, or that is not there yet, shows up in the folder above.
QStringList pathsToWatch(const SchemaSource& source) {
    QStringList paths = source.loaded.watched;
    if (source.failure) {
        paths << source.where.path << source.failure->where.file;
        if (!QFileInfo::exists(source.where.path))
            paths << QFileInfo(source.where.path).absolutePath();
    }
    return paths.mid(0, mostWatchedPerSource);
}

} // namespace

QString SchemaSource::name() const {
    return QFileInfo(where.path).fileName();
}

std::vector<Error> SchemaSource::problems() const {
    return failure ? std::vector{*failure} : loaded.problems;
}

SchemaSources::SchemaSources(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {
    for (const QString& path : workspace.launch().schemaSources) {
        SchemaSource& source = m_sources.emplace_back();
        source.where = {QDir::cleanPath(path), workspace.launch().importPaths};
        std::ranges::copy_if(workspace.schemas()->pools(), std::back_inserter(source.loaded.pools),
                             [&](const SchemaPoolPtr& pool) { return pool->origin() == source.where.path; });
    }
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(quietBeforeReloadMs);
    connect(&m_quiet, &QTimer::timeout, this, &SchemaSources::reloadChanged);
}

SchemaLibrary& SchemaSources::library() {
    if (!m_library) {
        m_library.emplace(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) +
                          "/schemas.json");
        report(m_library->read());
    }
    return *m_library;
}

void SchemaSources::loadLibrary() {
    if (std::exchange(m_hasLoadedLibrary, true))
        return;
    for (const LibrarySource& remembered : library().sources()) {
        if (!find(remembered.path))
            m_sources.emplace_back().where = remembered;
        find(remembered.path)->isRemembered = true;
    }
    // The command line's are loaded again, to learn which files to watch.
    for (SchemaSource& source : m_sources) {
        if (source.loaded.watched.isEmpty() && !source.job.isRunning())
            load(source, Reason::StartUp);
    }
}

void SchemaSources::add(const QString& path, Reason reason) {
    const QString clean = QDir::cleanPath(QFileInfo(path).absoluteFilePath());
    const auto covers = [&](const SchemaSource& source) {
        return source.where.path == clean || source.loaded.watched.contains(clean);
    };
    if (reason != Reason::Added && std::ranges::any_of(m_sources, covers))
        return;
    auto source =
        std::ranges::find(m_sources, clean, [](const SchemaSource& each) { return each.where.path; });
    if (source == m_sources.end()) {
        source = m_sources.emplace(m_sources.end());
        source->where = {clean, m_workspace.launch().importPaths};
    }
    if (reason != Reason::Named)
        m_sources.splice(m_sources.begin(), m_sources, source);
    // A .proto file stays whatever becomes of loading it, and the window may close before that.
    if (reason == Reason::Added && clean.endsWith(".proto") && QFileInfo(clean).isFile())
        remember(*source);
    load(*source, reason);
}

void SchemaSources::remember(SchemaSource& source) {
    source.isRemembered = true;
    report(library().add(source.where));
}

void SchemaSources::addImportFolder(const QString& path, const QString& folder) {
    if (SchemaSource* source = find(path)) {
        source->where.importDirs.removeAll(folder);
        source->where.importDirs.prepend(folder);
        add(path, Reason::Added);
    }
}

void SchemaSources::reload(const QString& path) {
    if (SchemaSource* source = find(path))
        load(*source, Reason::Changed);
}

void SchemaSources::remove(const QString& path) {
    if (const SchemaSource* source = find(path); source && source->isRemembered)
        report(library().remove(path));
    m_sources.remove_if([&](const SchemaSource& source) { return source.where.path == path; });
    publish();
}

bool SchemaSources::isSettled() const {
    return m_hasLoadedLibrary &&
           std::ranges::none_of(m_sources, [](const SchemaSource& source) { return source.job.isRunning(); });
}

void SchemaSources::whenSettled(std::function<void()> run) {
    loadLibrary();
    if (isSettled())
        run();
    else
        m_waiting.push_back(std::move(run));
}

SchemaSource* SchemaSources::find(const QString& path) {
    const auto found =
        std::ranges::find(m_sources, path, [](const SchemaSource& each) { return each.where.path; });
    return found == m_sources.end() ? nullptr : &*found;
}

void SchemaSources::load(SchemaSource& source, Reason reason) {
    source.job.start(
        tr("Loading %1").arg(source.name()),
        [where = source.where](Progress& progress) {
            return loadSchema(where.path, where.importDirs, progress);
        },
        [this, &source, reason](Result<LoadedSchema> result) { finish(source, reason, std::move(result)); });
    Q_EMIT changed();
}

void SchemaSources::finish(SchemaSource& source, Reason reason, Result<LoadedSchema> result) {
    source.failure = result ? std::nullopt : std::optional(result.error());
    if (result) {
        // Most changes in a folder are to other files, and new pools would rebuild every document's tree.
        if (result->fingerprint == source.loaded.fingerprint && !source.loaded.pools.empty())
            result->pools = source.loaded.pools;
        source.loaded = *std::move(result);
    }
    // What has a mistake in it stays, to load when that is mended. What is no schema at all does not.
    const bool isKept = !source.failure || source.failure->kind == Error::Kind::Invalid ||
                        source.isRemembered || !source.loaded.pools.empty();
    if (isKept && reason == Reason::Added)
        remember(source);
    std::list<SchemaSource> dropped;
    if (!isKept)
        dropped.splice(dropped.end(), m_sources,
                       std::ranges::find(m_sources, &source, [](auto& each) { return &each; }));
    publish();
    Q_EMIT finished(source, reason);
}

void SchemaSources::publish() {
    std::vector<SchemaPoolPtr> pools;
    for (const SchemaSource& source : m_sources)
        pools.insert(pools.end(), source.loaded.pools.begin(), source.loaded.pools.end());
    if (SchemaSetPtr schemas = SchemaSet::withBuiltin(std::move(pools));
        schemas->pools() != m_workspace.schemas()->pools())
        m_workspace.setSchemas(std::move(schemas));
    watch();
    Q_EMIT changed();
    if (isSettled()) {
        for (const auto& run : std::exchange(m_waiting, {}))
            run();
    }
}

void SchemaSources::watch() {
    if (!m_watcher) {
        m_watcher = std::make_unique<QFileSystemWatcher>();
        const auto note = [this](const QString& path) {
            m_changedPaths.insert(path);
            m_quiet.start();
        };
        connect(m_watcher.get(), &QFileSystemWatcher::fileChanged, this, note);
        connect(m_watcher.get(), &QFileSystemWatcher::directoryChanged, this, note);
    }
    QSet<QString> wanted;
    for (const SchemaSource& source : m_sources) {
        for (const QString& path : pathsToWatch(source))
            wanted.insert(path);
    }
    wanted.remove({});
    for (const QString& path : m_watcher->files() + m_watcher->directories()) {
        if (!wanted.remove(path))
            m_watcher->removePath(path);
    }
    for (const QString& path : std::as_const(wanted)) {
        if (QFileInfo::exists(path))
            m_watcher->addPath(path);
    }
}

void SchemaSources::reloadChanged() {
    const QSet<QString> paths = std::exchange(m_changedPaths, {});
    for (SchemaSource& source : m_sources) {
        const bool isAffected =
            std::ranges::any_of(pathsToWatch(source),
                                [&](const QString& path) { return paths.contains(path); }) ||
            (source.failure && paths.contains(QFileInfo(source.where.path).absolutePath()));
        if (isAffected)
            load(source, Reason::Changed);
    }
}

void SchemaSources::report(const Status& status) {
    if (!status)
        m_workspace.notices().post({Notice::Level::Warning, status.error().describe(), {}, "schema library"});
}

} // namespace pg
