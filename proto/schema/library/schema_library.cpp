#include "proto/schema/library/schema_library.h"

#include "proto/io/atomic_file.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

namespace pg {
namespace {

constexpr int libraryFormatVersion = 1;
constexpr int libraryLockWaitMs = 1000;

Error setLibraryAside(const QString& path) {
    QString aside = path + ".damaged";
    for (int number = 2; QFile::exists(aside); ++number)
        aside = path + ".damaged" + QString::number(number);
    if (!QFile::rename(path, aside))
        return {Error::Kind::Io,
                QObject::tr("The schema library is damaged. Delete it to start a new one."),
                {path}};
    return {Error::Kind::Invalid,
            QObject::tr("The schema library was damaged, so a new one was started. The old one is now %1.")
                .arg(aside),
            {path}};
}

} // namespace

Status SchemaLibrary::read() {
    QFile file(m_storePath);
    if (!file.exists())
        return {};
    if (!file.open(QIODevice::ReadOnly))
        return Error{Error::Kind::Io,
                     QObject::tr("The schema library cannot be read: %1.").arg(file.errorString()),
                     {m_storePath}};
    const QJsonObject stored = QJsonDocument::fromJson(file.readAll()).object();
    file.close();
    const int version = stored["version"].toInt();
    if (version > libraryFormatVersion)
        return Error{Error::Kind::Refused,
                     QObject::tr("The schema library is from a later release, so schemas are not remembered. "
                                 "Update Protoglass."),
                     {m_storePath}};
    if (version != libraryFormatVersion)
        return setLibraryAside(m_storePath);

    m_sources.clear();
    for (const QJsonValue source : stored["sources"].toArray())
        m_sources.push_back({source["path"].toString(), source["importDirs"].toVariant().toStringList()});
    m_choices.clear();
    for (const QJsonValue choice : stored["types"].toArray())
        m_choices.push_back(
            {choice["file"].toString(), choice["type"].toString(), choice["origin"].toString()});
    return {};
}

std::optional<RememberedType> SchemaLibrary::choiceFor(const QString& file) const {
    const auto found = std::ranges::find(m_choices, file, &RememberedType::file);
    return found == m_choices.end() ? std::nullopt : std::optional(*found);
}

Status SchemaLibrary::add(const LibrarySource& source) {
    return change([&] {
        std::erase_if(m_sources, [&](const LibrarySource& other) { return other.path == source.path; });
        m_sources.insert(m_sources.begin(), source);
    });
}

Status SchemaLibrary::remove(const QString& path) {
    return change(
        [&] { std::erase_if(m_sources, [&](const LibrarySource& source) { return source.path == path; }); });
}

Status SchemaLibrary::remember(const RememberedType& choice) {
    return change([&] {
        std::erase_if(m_choices, [&](const RememberedType& other) { return other.file == choice.file; });
        m_choices.insert(m_choices.begin(), choice);
        m_choices.resize(std::min(m_choices.size(), mostChoices));
    });
}

Status SchemaLibrary::change(const std::function<void()>& apply) {
    QDir().mkpath(QFileInfo(m_storePath).absolutePath());
    QLockFile lock(m_storePath + ".lock");
    const bool isLocked = lock.tryLock(libraryLockWaitMs);
    const Status current = read();
    apply();
    if (!isLocked)
        return Error{Error::Kind::Io,
                     QObject::tr("The schema library cannot be written, so this is not remembered."),
                     {m_storePath}};
    if (current || current.error().kind == Error::Kind::Invalid)
        PG_TRY(write());
    return current;
}

Status SchemaLibrary::write() const {
    QJsonArray sources;
    for (const LibrarySource& source : m_sources)
        sources.append(QJsonObject{{"path", source.path},
                                   {"importDirs", QJsonArray::fromStringList(source.importDirs)}});
    QJsonArray types;
    for (const RememberedType& choice : m_choices)
        types.append(
            QJsonObject{{"file", choice.file}, {"type", choice.typeName}, {"origin", choice.origin}});
    const QJsonObject stored{{"version", libraryFormatVersion}, {"sources", sources}, {"types", types}};

    return writeAtomically(
        m_storePath, [&](Sink& sink) { return sink.write(QJsonDocument(stored).toJson().toStdString()); });
}

} // namespace pg
