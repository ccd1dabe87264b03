#include "proto/query/table/export.h"

#include "proto/query/chunks.h"
#include "proto/query/shown_value.h"
#include "proto/query/table/cell.h"
#include "proto/query/table/delimited_text.h"
#include "proto/query/text_like.h"
#include "proto/syntax/text_literal.h"

#include <cmath>

namespace pg {
namespace {

/// QJsonDocument cannot do this job: it sorts keys, and rounds 64-bit integers and floats through double.
class JsonCellWriter {
public:
    explicit JsonCellWriter(std::string& out) : m_out(out) {}

    void writeRow(RowReader& row, std::span<const Column> columns) {
        m_out += '{';
        for (const Column& column : columns) {
            const Cell cell = row.cell(column);
            if (!cell.hasValue())
                continue;
            writeName(column.title);
            if (const std::optional<Value> key = cell.isKey ? cell.node.key() : std::nullopt)
                writeValue(FieldType::plain(key->type), *key);
            else
                write(cell.value);
        }
        m_out += '}';
    }

private:
    void separate() {
        if (m_out.back() != '{' && m_out.back() != '[')
            m_out += ',';
    }

    void writeName(std::string_view name) {
        separate();
        std::string spelt;
        if (!isTextLike(name))
            appendEscaped(spelt, name, Escaping::Ascii, '\0');
        writeString(spelt.empty() ? name : spelt);
        m_out += ':';
    }

    void writeString(std::string_view utf8) {
        constexpr std::string_view digits = "0123456789abcdef";
        m_out += '"';
        for (const char c : utf8) {
            if (static_cast<unsigned char>(c) < ' ' && c != '\n')
                m_out.append("\\u00").append({digits[c >> 4], digits[c & 15]});
            else if (c == '"' || c == '\\' || c == '\n')
                m_out.append({'\\', c == '\n' ? 'n' : c});
            else
                m_out += c;
        }
        m_out += '"';
    }

    /// Readers that hold numbers as doubles would round the others, or refuse them.
    static bool isSafeNumber(const Value& value) {
        constexpr double largestExact = 9007199254740991.0;
        const double number = value.approximate();
        return isFloating(value.type) ? std::isfinite(number) : std::abs(number) <= largestExact;
    }

    void writeValue(const FieldType& field, const Value& value) {
        if (isNumeric(value.type) && value.type != ValueType::Enum && isSafeNumber(value))
            m_out += shownValue(field, value);
        else if (value.type == ValueType::Bytes ? isTextLike(value.bytes) : isValidUtf8(value.bytes))
            writeString(shownValue(field, value));
        else
            m_out +=
                R"({"base64":")" + QByteArray::fromStdString(value.bytes).toBase64().toStdString() + "\"}";
    }

    bool writeMember(const Node& member) {
        if (member.isOverridden() || member.kind() == Node::Kind::Damage)
            return true;
        if (const std::optional<Value> key = member.key())
            writeName(shownValue(FieldType::plain(key->type), *key));
        else if (member.isElement())
            separate();
        else
            writeName(member.name());
        write(member);
        return true;
    }

    void write(const Node& node) {
        if (!node.hasFields() && !node.hasElements()) {
            const Result<Value> value = node.value();
            return writeValue(node.valueType(), value ? *value : Value::ofBytes(node.bytes().toString()));
        }
        const bool isArray = node.hasElements() && node.kind() != Node::Kind::Map;
        m_out += isArray ? '[' : '{';
        for (const Node& child : node.children())
            writeMember(child);
        node.forEach([&](const Node& element) { return writeMember(element); });
        m_out += isArray ? ']' : '}';
    }

    std::string& m_out;
};

void appendDelimitedRow(std::string& out, RowReader& row, std::span<const Column> columns,
                        TableFormat format) {
    const char separator = format == TableFormat::Csv ? ',' : '\t';
    for (const Column& column : columns) {
        if (&column != columns.data())
            out += separator;
        const Cell cell = row.cell(column);
        std::string text = cell.text();
        if (!text.empty() && cell.isFreeText() &&
            (cell.single().valueType().type != ValueType::Token || !parseNumber(ValueType::Double, text)))
            text = withFormulaGuard(std::move(text));
        if (text.empty() && columns.size() == 1 && format == TableFormat::Csv)
            out += "\"\""; // Readers skip a blank line.
        appendDelimited(out, text, separator);
    }
}

std::string titleRow(std::span<const Column> columns) {
    std::string titles;
    for (const Column& column : columns) {
        if (&column != columns.data())
            titles += ',';
        appendDelimited(titles, withFormulaGuard(column.title), ',');
    }
    return titles + '\n';
}

struct ExportedChunk {
    std::string text;
    ExportTally tally;
};

ExportedChunk exportChunk(std::span<const Node> rows, std::span<const Column> columns, TableFormat format) {
    ExportedChunk chunk;
    for (const Node& row : rows) {
        chunk.tally.damaged += row.flaw() != Flaw::None ? 1 : 0;
        if (format != TableFormat::Clipboard && (row.isOverridden() || row.kind() == Node::Kind::Damage))
            continue;
        RowReader reader(row);
        if (format == TableFormat::JsonLines)
            JsonCellWriter(chunk.text).writeRow(reader, columns);
        else
            appendDelimitedRow(chunk.text, reader, columns, format);
        chunk.text += '\n';
        ++chunk.tally.rows;
    }
    return chunk;
}

} // namespace

Result<ExportTally> exportRows(const Rows& rows, std::span<const Column> columns, TableFormat format,
                               Sink& sink, Progress& progress) {
    if (format == TableFormat::Csv)
        PG_TRY(sink.write(titleRow(columns)));
    ExportTally tally;
    progress.start(rows.count());
    const auto spell = [&](Count from, Count to) {
        return Result<ExportedChunk>(exportChunk(rows.nodes(from, to), columns, format));
    };
    PG_TRY(tryChunks(rows.count(), rows.chunkSize(), progress, spell, [&](const ExportedChunk& chunk) {
        tally.rows += chunk.tally.rows;
        tally.damaged += chunk.tally.damaged;
        return sink.write(chunk.text);
    }));
    return tally;
}

} // namespace pg
