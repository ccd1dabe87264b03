#pragma once

#include "proto/schema/library/schema_library.h"
#include "proto/schema/loading/load_schema.h"
#include "ui/common/job.h"

#include <QFileSystemWatcher>
#include <QSet>
#include <QTimer>

#include <list>

namespace pg {

class Workspace;

struct SchemaSource {
    LibrarySource where;
    bool isRemembered = false;
    LoadedSchema loaded; ///< From the last load that worked, which stays in force after one that fails.
    std::optional<Error> failure; ///< Of the latest load.
    Job job;

    QString name() const;

    /// The failure, or else the problems.
    std::vector<Error> problems() const;
};

/// The user's schema sources: loads them in the background, reloads them when they change, remembers them,
/// and keeps the workspace's schemas in step.
class SchemaSources : public QObject {
    Q_OBJECT

public:
    enum class Reason : std::uint8_t {
        Added,   ///< By the user, to be remembered.
        Opened,  ///< It is also open as a document. For this run only.
        Named,   ///< By a text file's header. For this run only, and last in precedence.
        StartUp, ///< From the library or the command line.
        Changed,
    };

    explicit SchemaSources(Workspace& workspace);

    /// In order of precedence.
    const std::list<SchemaSource>& all() const { return m_sources; }

    /// Read on first use.
    SchemaLibrary& library();

    /// Starts loading what the library lists. Does nothing the second time.
    void loadLibrary();

    void add(const QString& path, Reason reason);
    void addImportFolder(const QString& path, const QString& folder);
    void reload(const QString& path);
    void remove(const QString& path);

    /// Whether the library's schemas are in force and nothing is being loaded.
    bool isSettled() const;

    /// Loads the library if need be, and runs a function once isSettled().
    void whenSettled(std::function<void()> run);

Q_SIGNALS:
    /// The list, or the state of a source.
    void changed();

    /// With or without success. The workspace has the new schemas by now.
    void finished(const pg::SchemaSource& source, pg::SchemaSources::Reason reason);

private:
    SchemaSource* find(const QString& path);
    void load(SchemaSource& source, Reason reason);
    void finish(SchemaSource& source, Reason reason, Result<LoadedSchema> result);
    void remember(SchemaSource& source);
    void publish();
    void watch();
    void reloadChanged();
    void report(const Status& status);

    Workspace& m_workspace;
    std::optional<SchemaLibrary> m_library;
    bool m_hasLoadedLibrary = false;
    std::list<SchemaSource> m_sources;
    std::vector<std::function<void()>> m_waiting;
    std::unique_ptr<QFileSystemWatcher> m_watcher;
    QSet<QString> m_changedPaths;
    QTimer m_quiet;
};

} // namespace pg
