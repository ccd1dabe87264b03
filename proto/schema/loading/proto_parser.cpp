#include "proto/schema/loading/proto_parser.h"

#include "proto/schema/loading/text_errors.h"

#include <QFileInfo>

#include <google/protobuf/compiler/parser.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

namespace pg {
namespace {

constexpr Offset largestProtoFile = 64 << 20;
constexpr int deepestProtoNesting = 100;

/// libprotobuf's tokenizer over some text.
class ProtoTokens {
public:
    explicit ProtoTokens(std::string_view text)
        : m_stream(text.data(), static_cast<int>(text.size())), m_tokenizer(&m_stream, &m_errors) {}

    /// Empty at the end.
    std::string next() { return m_tokenizer.Next() ? m_tokenizer.current().text : std::string(); }
    bool isAtIdentifier() { return m_tokenizer.current().type == pb::io::Tokenizer::TYPE_IDENTIFIER; }
    pb::io::Tokenizer& tokenizer() { return m_tokenizer; }
    TextErrors& errors() { return m_errors; }

private:
    pb::io::ArrayInputStream m_stream;
    TextErrors m_errors;
    pb::io::Tokenizer m_tokenizer;
};

/// The parser recurses, and older releases set it no limit.
bool nestsTooDeeply(std::string_view text) {
    if (std::ranges::count(text, '{') <= deepestProtoNesting)
        return false;
    ProtoTokens tokens(text);
    int depth = 0;
    for (std::string token = tokens.next(); !token.empty() && depth <= deepestProtoNesting;
         token = tokens.next())
        depth = std::max(0, depth + (token == "{" ? 1 : 0) - (token == "}" ? 1 : 0));
    return depth > deepestProtoNesting;
}

Result<std::string> readProtoText(const QString& path) {
    if (QFileInfo(path).size() > largestProtoFile)
        return Error{Error::Kind::Limit, QObject::tr("A .proto file may have at most 64 MB."), {path}};
    Result<std::string> text = readSchemaText(path);
    PG_TRY(text);
    if (nestsTooDeeply(*text))
        return Error{Error::Kind::Limit,
                     QObject::tr("Definitions may nest at most %1 deep.").arg(deepestProtoNesting),
                     {path}};
    if (ProtoTokens(*text).next() == "edition") {
        if (std::optional<Error> refusal = editionsRefusal({path}))
            return *refusal;
    }
    return text;
}

} // namespace

ProtoLikeness protoLikenessOf(std::string_view head) {
    ProtoTokens tokens(head);
    std::string keyword = tokens.next();
    std::string second = tokens.next();
    if ((keyword == "syntax" || keyword == "edition") && second == "=")
        return ProtoLikeness::Certain;
    if (keyword == "#" || second == ":" || second == "{")
        return ProtoLikeness::TextFormat;
    while (keyword == "package" || keyword == "import" || keyword == "option") {
        while (!second.empty() && second != ";")
            second = tokens.next();
        keyword = tokens.next();
        second = tokens.next();
    }
    const bool defines =
        keyword == "message" || keyword == "enum" || keyword == "service" || keyword == "extend";
    return defines && tokens.isAtIdentifier() ? ProtoLikeness::Likely : ProtoLikeness::Unlike;
}

std::unique_ptr<SchemaFile> parseProtoFile(const QString& path, std::vector<Error>& problems) {
    auto file = std::make_unique<SchemaFile>();
    file->path = path;
    Result<std::string> text = readProtoText(path);
    if (!text) {
        problems.push_back(text.error());
        file->isBroken = true;
        return file;
    }
    if (const std::string first = ProtoTokens(*text).next(); first != "syntax" && first != "edition") {
        // It means the same, and keeps the parser from writing a warning to standard error.
        text->insert(0, "syntax = \"proto2\";\n\n");
        file->firstLine = 2;
    }

    file->positions = std::make_shared<pb::compiler::SourceLocationTable>();
    ProtoTokens tokens(*text);
    pb::compiler::Parser parser;
    parser.RecordErrorsTo(&tokens.errors());
    parser.RecordSourceLocationsTo(file->positions.get());
    file->isBroken = !parser.Parse(&tokens.tokenizer(), &file->proto) || !tokens.errors().entries().empty();
    for (const TextErrors::Entry& entry : tokens.errors().entries())
        problems.push_back({Error::Kind::Invalid, entry.message, file->locationAt(entry.line, entry.column)});
    return file;
}

} // namespace pg
