#pragma once

#include "proto/document/recovery/journal_format.h"

#include <QFile>
#include <QLockFile>

namespace pg {

/// Where journals are kept unless a test says otherwise.
QString defaultJournalFolder();

/// Held for as long as a journal is in use, which tells it from one that a crash left. Null if it is taken.
std::unique_ptr<QLockFile> lockJournal(const QString& path);

/// One journal being written, readable by this user only. It is removed with this object.
class JournalFile {
public:
    static Result<std::unique_ptr<JournalFile>> create(const QString& folder);
    ~JournalFile();

    /// Once this returns, the entry outlives the process.
    Status append(journal::Entry entry);

    /// Makes the entries outlive a power cut too.
    void flush();

private:
    explicit JournalFile(const QString& path) : m_lock(lockJournal(path)), m_file(path) {}
    Status write(const Rope& bytes);

    std::unique_ptr<QLockFile> m_lock;
    QFile m_file;
};

} // namespace pg
