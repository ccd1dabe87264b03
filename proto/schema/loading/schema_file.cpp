#include "proto/schema/loading/schema_file.h"

#include "proto/io/file_source.h"
#include "proto/schema/compat.h"

#include <QStringDecoder>

namespace pg {
namespace {

/// Reached by reflection, since only recent releases have it.
const pb::FieldDescriptor* optionImportsField() {
    return pb::FileDescriptorProto::descriptor()->FindFieldByName("option_dependency");
}

} // namespace

Location SchemaFile::locationAt(int line, int column) const {
    if (line < firstLine)
        return {path};
    return {.file = path, .line = line - firstLine + 1, .column = column + 1};
}

void Findings::add(pb::FileDescriptorProto proto, const QString& path, SchemaFile::Rank rank) {
    if (proto.syntax() == "editions") {
        if (auto refusal = editionsRefusal({.file = path, .path = QString::fromStdString(proto.name())})) {
            problems.push_back(*refusal);
            return;
        }
    }
    files.push_back(std::make_unique<SchemaFile>(SchemaFile{std::move(proto), path, rank}));
}

void Findings::append(Findings other) {
    std::ranges::move(other.files, std::back_inserter(files));
    std::ranges::move(other.problems, std::back_inserter(problems));
    watched += other.watched;
}

std::vector<std::string> importsOf(const pb::FileDescriptorProto& proto) {
    std::vector<std::string> names(proto.dependency().begin(), proto.dependency().end());
    if (const pb::FieldDescriptor* field = optionImportsField()) {
        const pb::Reflection& reflection = *pb::FileDescriptorProto::GetReflection();
        for (int i = 0; i < reflection.FieldSize(proto, field); ++i)
            names.push_back(reflection.GetRepeatedString(proto, field, i));
    }
    return names;
}

void renameImport(pb::FileDescriptorProto& proto, int index, const std::string& name) {
    if (index < proto.dependency_size())
        proto.set_dependency(index, name);
    else
        pb::FileDescriptorProto::GetReflection()->SetRepeatedString(&proto, optionImportsField(),
                                                                    index - proto.dependency_size(), name);
}

std::optional<Error> editionsRefusal(const Location& where) {
    if (PG_PROTOBUF_HAS_EDITIONS)
        return std::nullopt;
    return Error{
        Error::Kind::Refused,
        QObject::tr("This schema uses editions, which need protobuf 27 or later, and this build has an "
                    "older one. Use a release of Protoglass, or build it with a newer protobuf."),
        where};
}

Result<std::string> readSchemaText(const QString& path) {
    const Result<LoadedFile> file = loadFile(path);
    PG_TRY(file);
    std::string scratch;
    return asUtf8(file->bytes.span().view(scratch));
}

std::string asUtf8(std::string_view text) {
    const QByteArrayView bytes(text.data(), std::ssize(text));
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(bytes);
    if (!marked)
        return std::string(text);
    if (marked == QStringConverter::Utf8)
        return std::string(text.substr(3));
    return QString(QStringDecoder(*marked).decode(bytes)).toStdString();
}

qsizetype sharedPrefixLength(const QString& first, const QString& second) {
    return std::mismatch(first.begin(), first.end(), second.begin(), second.end()).first - first.begin();
}

} // namespace pg
