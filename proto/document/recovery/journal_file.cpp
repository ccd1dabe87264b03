#include "proto/document/recovery/journal_file.h"

#include "proto/io/file_sink.h"
#include "proto/io/system.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace pg {
namespace {

Error journalFailure(const QString& path, const QString& reason) {
    return {
        Error::Kind::Io,
        QObject::tr("Cannot write to %1: %2.").arg(QDir::toNativeSeparators(QFileInfo(path).path()), reason),
        {}};
}

} // namespace

QString defaultJournalFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/journals";
}

std::unique_ptr<QLockFile> lockJournal(const QString& path) {
    auto lock = std::make_unique<QLockFile>(path + ".lock");
    lock->setStaleLockTime(0); // Stale when its process has gone, never by age.
    return lock->tryLock(0) ? std::move(lock) : nullptr;
}

Result<std::unique_ptr<JournalFile>> JournalFile::create(const QString& folder) {
    constexpr QFile::Permissions ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
    if (QDir().mkpath(folder))
        QFile::setPermissions(folder, ownerOnly | QFile::ExeOwner);
    const QString path = folder + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".journal";
    std::unique_ptr<JournalFile> journal(new JournalFile(path));
    if (!journal->m_file.open(QFile::WriteOnly | QFile::NewOnly | QFile::Unbuffered, ownerOnly))
        return journalFailure(path, journal->m_file.errorString());
    PG_TRY(journal->write(Rope(std::string(journal::firstLine))));
    return journal;
}

JournalFile::~JournalFile() {
    m_file.remove();
}

Status JournalFile::append(journal::Entry entry) {
    return write(journal::encode(std::move(entry)));
}

void JournalFile::flush() {
    os::flushToDisk(m_file.handle());
}

Status JournalFile::write(const Rope& bytes) {
    FileSink sink(m_file, FileSink::Purpose::Scratch, std::bind_front(journalFailure, m_file.fileName()));
    PG_TRY(sink.writeSpan(bytes.span()));
    return sink.flush();
}

} // namespace pg
