#include "proto/document/convert/json_export.h"

#include "proto/io/parallel.h"
#include "proto/syntax/wire_reader.h"
#include "proto/syntax/wire_writer.h"

#include <map>

// Each piece is converted as a message of its own, inside copies of the fields that enclose it. Indented JSON
// opens and closes each object and array on a line of its own, so two pieces join by dropping the lines of
// what they share: the closing ones from the first, and the opening ones from the second.

namespace pg {
namespace {

using FieldChain = std::vector<const FieldType*>;

/// Some occurrences of one field.
struct JsonPiece {
    FieldChain enclosing;
    int sharedLines = 0; ///< With the piece before it.
    std::vector<std::string_view> parts;
    Offset size = 0;

    void add(std::string_view occurrence) {
        if (!parts.empty() && parts.back().data() + parts.back().size() == occurrence.data())
            parts.back() = {parts.back().data(), parts.back().size() + occurrence.size()};
        else
            parts.push_back(occurrence);
        size += std::ssize(occurrence);
    }

    std::string wire() const {
        std::string bytes;
        for (const std::string_view part : parts)
            bytes += part;
        for (auto field = enclosing.rbegin(); field != enclosing.rend(); ++field) {
            const std::string payload = std::exchange(bytes, {});
            appendWireField(bytes, (*field)->number, (*field)->form, payload);
        }
        return bytes;
    }
};

int openingLines(const FieldChain& enclosing) {
    int lines = 1;
    for (const FieldType* field : enclosing)
        lines += field->isRepeated ? 2 : 1;
    return lines;
}

/// The well-known types have forms of their own.
bool isPlainObject(const MessageType& type) {
    return type.descriptor().well_known_type() == pb::Descriptor::WELLKNOWNTYPE_UNSPECIFIED &&
           !type.isMapEntry() && !type.isMessageSet();
}

void appendPieces(std::vector<JsonPiece>& pieces, std::vector<JsonPiece> more) {
    pieces.insert(pieces.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

std::vector<JsonPiece> splitForJson(std::string_view wire, const MessageType& type,
                                    const FieldChain& enclosing, Offset pieceSize) {
    const int lines = openingLines(enclosing);
    std::map<std::uint32_t, std::vector<JsonPiece>> byField;
    WireReader reader({nullptr, 0, std::ssize(wire), wire.data()});
    for (Field occurrence; reader.next(occurrence);) {
        std::vector<JsonPiece>& pieces = byField[occurrence.number];
        const int shared = pieces.empty() ? lines : lines + 1;
        const FieldType* field = type.byNumber(occurrence.number);
        if (occurrence.value.size() > pieceSize && field && field->message &&
            isPlainObject(*field->message)) {
            FieldChain chain = enclosing;
            chain.push_back(field);
            auto inner = splitForJson(wire.substr(occurrence.value.begin, occurrence.value.size()),
                                      *field->message, chain, pieceSize);
            inner.front().sharedLines = shared;
            appendPieces(pieces, std::move(inner));
            continue;
        }
        if (pieces.empty() || pieces.back().size >= pieceSize ||
            pieces.back().enclosing.size() != enclosing.size())
            pieces.push_back({enclosing, shared});
        pieces.back().add(wire.substr(occurrence.begin, occurrence.range().size()));
    }
    std::vector<JsonPiece> all;
    for (auto& [number, pieces] : byField)
        appendPieces(all, std::move(pieces));
    return all;
}

/// Where the text goes on after some lines; npos if it has fewer.
std::size_t afterLines(std::string_view text, int lines) {
    std::size_t at = 0;
    for (; lines > 0; --lines) {
        at = text.find('\n', at);
        if (at == std::string_view::npos)
            break;
        ++at;
    }
    return at;
}

/// Without its last lines and the newline before them.
std::string_view beforeLines(std::string_view text, int lines) {
    for (; lines >= 0; --lines)
        text = text.substr(0, text.rfind('\n'));
    return text;
}

class JsonJoiner {
public:
    explicit JsonJoiner(Sink& sink) : m_sink(sink) {}

    Status add(const JsonPiece& piece, std::string json) {
        m_shared = std::min(m_shared, piece.sharedLines);
        if (afterLines(json, 2 * openingLines(piece.enclosing) + 1) == std::string::npos)
            return {}; // It holds only a default, which JSON leaves out.
        if (!m_pending.empty()) {
            PG_TRY(m_sink.write(beforeLines(m_pending, m_shared).substr(m_begin)));
            PG_TRY(m_sink.write(",\n"));
            m_begin = afterLines(json, m_shared);
        }
        m_pending = std::move(json);
        m_shared = std::numeric_limits<int>::max();
        return {};
    }

    Status finish() {
        return m_sink.write(m_pending.empty() ? "{}\n" : std::string_view(m_pending).substr(m_begin));
    }

private:
    Sink& m_sink;
    std::string m_pending;
    std::size_t m_begin = 0;
    int m_shared = 0;
};

} // namespace

Status writeIndentedJson(std::string_view wire, const JsonCodec& codec, Sink& sink, Progress& progress,
                         Offset pieceSize) {
    if (std::ssize(wire) <= pieceSize || !isPlainObject(codec.type())) {
        const Result<std::string> json = codec.toJson(wire, JsonCodec::Layout::Indented);
        return json ? sink.write(*json) : json.error();
    }
    const std::vector<JsonPiece> pieces = splitForJson(wire, codec.type(), {}, pieceSize);
    progress.start(std::ssize(pieces));
    JsonJoiner joiner(sink);
    Status status;
    auto piece = pieces.begin();
    mapInOrder(
        std::ssize(pieces),
        [&](Count i) { return codec.toJson(pieces[i].wire(), JsonCodec::Layout::Indented); },
        [&](Result<std::string> json) {
            progress.advance(1);
            if (progress.isCancelled())
                status = Error::cancelled();
            else
                status = json ? joiner.add(*piece++, *std::move(json)) : json.error();
            return status.ok();
        });
    return status ? joiner.finish() : status;
}

} // namespace pg
