#pragma once

#include "proto/io/result.h"
#include "proto/schema/schema_pool.h"

#include <QStringList>

#include <google/protobuf/descriptor.pb.h>

namespace google::protobuf::compiler {
class SourceLocationTable;
}

namespace pg {

/// One `.proto` file's definitions, before its imports are linked.
struct SchemaFile {
    /// Where it came from, best first: the later ones have lost comments, or may have.
    enum class Rank : std::uint8_t { Source, DescriptorSet, Code, Program, Cut };

    pb::FileDescriptorProto proto;
    QString path; ///< The file on disk that it was found in.
    Rank rank = Rank::Source;
    bool isOnlyImported = false; ///< Available to other files, but not listed as the source's own.
    bool isBroken = false;       ///< It could not be parsed, and that has been reported.

    /// For source only. It refers to the parts of `proto` by address.
    std::shared_ptr<pb::compiler::SourceLocationTable> positions;
    int firstLine = 0; ///< The parser's number for the first line of the file.

    /// From a line and a column as the parser counts them; a negative line is unknown.
    Location locationAt(int line, int column) const;
};

using SchemaFiles = std::vector<std::unique_ptr<SchemaFile>>;

/// What was found in a source so far.
struct Findings {
    SchemaFiles files;
    std::vector<Error> problems;
    QStringList watched;

    /// Keeps the file, unless it uses editions and this protobuf cannot, which becomes a problem.
    void add(pb::FileDescriptorProto proto, const QString& path, SchemaFile::Rank rank);
    void append(Findings other);
};

/// The imports whose types a file uses, then those that only its options use.
std::vector<std::string> importsOf(const pb::FileDescriptorProto& proto);
void renameImport(pb::FileDescriptorProto& proto, int index, const std::string& name);

/// Nothing when this build can read editions.
std::optional<Error> editionsRefusal(const Location& where);

/// A file's content, through asUtf8().
Result<std::string> readSchemaText(const QString& path);

/// Text without its byte order mark, from UTF-16 or UTF-32 when the mark says so.
std::string asUtf8(std::string_view text);

/// How many leading characters two paths share, which tells the nearest of several files.
qsizetype sharedPrefixLength(const QString& first, const QString& second);

} // namespace pg
