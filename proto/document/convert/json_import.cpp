#include "proto/document/convert/json_import.h"

#include "proto/document/check.h"
#include "proto/document/convert/json_codec.h"
#include "proto/io/parallel.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/text_reader.h"

namespace pg {
namespace {

constexpr std::string_view jsonSpace = " \t\r\n";

/// The end of the value that starts at `at`. Only brackets and strings are followed; libprotobuf judges the
/// rest.
std::size_t endOfJsonValue(std::string_view json, std::size_t at) {
    Count depth = 0;
    for (; at < json.size(); ++at) {
        const char c = json[at];
        if (c == '"') {
            for (++at; at < json.size() && json[at] != '"'; ++at)
                at += json[at] == '\\' ? 1 : 0;
        } else if (c == '{' || c == '[') {
            ++depth;
        } else if (c == '}' || c == ']') {
            if (--depth <= 0)
                return at + 1;
        } else if (depth == 0 && jsonSpace.find(c) != std::string_view::npos) {
            return at;
        }
    }
    return json.size();
}

std::vector<std::string_view> jsonValuesOf(std::string_view json) {
    std::vector<std::string_view> values;
    for (std::size_t at = json.find_first_not_of(jsonSpace); at < json.size();) {
        const std::size_t end = endOfJsonValue(json, at);
        values.push_back(json.substr(at, end - at));
        at = json.find_first_not_of(jsonSpace, end);
    }
    return values;
}

class JsonImporter {
public:
    struct Batch {
        std::string bytes;
        std::optional<Error> loss;
        std::optional<Error> failure;
    };

    JsonImporter(std::string_view json, const MessageType& type, Syntax syntax)
        : m_json(json), m_codec(type), m_syntax(syntax) {}

    Batch read(std::span<const std::string_view> values) const {
        Batch batch;
        for (auto value = values.begin(); value != values.end() && !batch.failure; ++value)
            readOne(*value, batch);
        return batch;
    }

    /// Counts lines, so it is for the one error that is reported.
    Error withLineAndColumn(Error error) const {
        Location* where = &error.where;
        addLinesAndColumns(Rope(std::string(m_json.substr(0, where->offset + 1))), {&where, 1});
        return error;
    }

private:
    void readOne(std::string_view value, Batch& batch) const {
        Result<std::string> wire = m_codec.toWire(value, JsonCodec::UnknownKeys::Fail);
        if (!wire) {
            const Error strict = wire.error();
            wire = m_codec.toWire(value, JsonCodec::UnknownKeys::Skip);
            if (!wire) {
                batch.failure =
                    placed(wire.error(), value, QObject::tr("This is not valid JSON for %1: %2."));
                return;
            }
            if (!batch.loss) {
                batch.loss = placed(strict, value,
                                    QObject::tr("The JSON has keys or enum names that %1 lacks, and they are "
                                                "left out. The first: %2."));
                batch.loss->kind = Error::Kind::Loss;
            }
        }
        batch.bytes += isStream(m_syntax)
                           ? Framing::of(m_syntax).frame({nullptr, 0, std::ssize(*wire), wire->data()})
                           : *wire;
    }

    Error placed(Error error, std::string_view value, const QString& sentence) const {
        error.where.offset =
            (value.data() - m_json.data()) + std::clamp<Offset>(error.where.offset, 0, std::ssize(value));
        if (error.kind == Error::Kind::Invalid)
            error.message = sentence.arg(QString::fromStdString(m_codec.type().fullName()), error.message);
        return error;
    }

    std::string_view m_json;
    JsonCodec m_codec;
    Syntax m_syntax;
};

} // namespace

Result<JsonImport> importJson(std::string_view json, const MessageType& type, std::optional<Syntax> framing,
                              Progress& progress) {
    if (json.starts_with(utf8ByteOrderMark))
        json.remove_prefix(utf8ByteOrderMark.size());
    const std::vector<std::string_view> values =
        framing == Syntax::Wire ? std::vector{json} : jsonValuesOf(json);
    const Syntax syntax = framing.value_or(values.size() > 1 ? Syntax::Delimited : Syntax::Wire);
    const JsonImporter importer(json, type, syntax);

    constexpr Count batchSize = 512;
    const Count count = std::ssize(values);
    progress.start(count);
    JsonImporter::Batch all;
    mapInOrder((count + batchSize - 1) / batchSize,
               [&](Count i) {
                   return importer.read(
                       std::span(values).subspan(i * batchSize, std::min(batchSize, count - i * batchSize)));
               },
               [&](JsonImporter::Batch batch) {
                   all.bytes += batch.bytes;
                   if (!all.loss)
                       all.loss = std::move(batch.loss);
                   all.failure = std::move(batch.failure);
                   progress.advance(batchSize);
                   return !all.failure && !progress.isCancelled();
               });
    if (progress.isCancelled())
        return Error::cancelled();
    if (all.failure)
        return importer.withLineAndColumn(*all.failure);
    return JsonImport{Snapshot(Rope(std::move(all.bytes)), syntax),
                      all.loss ? std::optional(importer.withLineAndColumn(*all.loss)) : std::nullopt};
}

} // namespace pg
