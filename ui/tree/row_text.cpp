#include "ui/tree/row_text.h"

#include "proto/document/check.h"
#include "proto/document/place.h"
#include "proto/document/sketch/sketch.h"
#include "proto/document/summary.h"
#include "proto/schema/literal.h"
#include "proto/schema/reference/comments.h"

namespace pg {
namespace {

constexpr int longestRowText = 300;

QString shortened(const std::string& text, int most = longestRowText) {
    const QString start = QString::fromStdString(text.substr(0, static_cast<std::size_t>(most) * 4));
    return start.size() > most ? start.left(most) + u'…' : start;
}

QString fieldCellOf(const Node& node) {
    if (const std::optional<Value> key = node.key())
        return shortened(formatLiteral(node.parent().field()->message->keyField(), *key));
    if (node.isElement())
        return QString::number(node.index());
    const std::string name = node.name();
    return name.empty() && node.kind() == Node::Kind::Damage ? QObject::tr("damage") : shortened(name);
}

QString countCellOf(const Node& shown) {
    if (!shown.hasElements())
        return {};
    const QString count = formatCount(shown.count()) + (shown.isProvisional() ? "+" : "");
    return shown.kind() == Node::Kind::Map ? '{' + count + '}' : '[' + count + ']';
}

bool hasSchemaAround(const Node& node) {
    const Node holder = node.isElement() ? node.parent().parent() : node.parent();
    return holder && holder.messageType() && !Sketch::isBuilt(*holder.messageType());
}

QString noteOf(const Row& row) {
    const Node& node = row.node;
    QStringList notes;
    if (!node.isPresent())
        notes << QObject::tr("not set");
    if (node.isOverridden())
        notes << QObject::tr("overridden");
    if (node.isUnknown() && hasSchemaAround(node))
        notes << QObject::tr("unknown field");
    // A list's comment is that of its first element.
    if (const std::string comment = node.hasElements() ? "" : node.comment(); !comment.empty())
        notes << "# " + shortened(comment).simplified();
    return notes.join(QStringLiteral(" · "));
}

std::optional<Tone> valueToneOf(const Node& shown) {
    if (shown.kind() == Node::Kind::Damage)
        return Tone::Error;
    if (shown.kind() != Node::Kind::Scalar || shown.hasFields() || shown.hasElements())
        return std::nullopt;
    const ValueType type = shown.valueType().type;
    if (isStringOrBytes(type))
        return Tone::String;
    return type == ValueType::Enum || type == ValueType::Bool ? Tone::Keyword : Tone::Number;
}

std::vector<Problem> problemsOfRow(const Row& row) {
    std::vector<Problem> problems;
    for (const Node& node : nodesOnRowOf(row.node))
        std::ranges::move(problemsOf(node), std::back_inserter(problems));
    return problems;
}

Glyph problemGlyphOf(const Row& row) {
    Glyph glyph = Glyph::None;
    for (const Problem& problem : problemsOfRow(row)) {
        if (problem.severity == Problem::Severity::Error)
            return Glyph::Error;
        // Unknown and overridden values are marked in words.
        if (problem.kind != Problem::Kind::Unknown && problem.kind != Problem::Kind::Overridden)
            glyph = Glyph::Warning;
    }
    return glyph;
}

RowCells rangeCellsOf(const Row& row) {
    RowCells cells;
    cells.field = formatCount(row.from) + QStringLiteral(" – ") + formatCount(row.to - 1);
    cells.note = QObject::tr("from %1").arg(summarize(row.shown.at(row.from)));
    return cells;
}

QString declarationOf(const Node& node) {
    const FieldType* field = node.field();
    if (!field)
        return {};
    const char* label = field->isRequired                    ? "required "
                        : field->isRepeated && !field->isMap ? "repeated "
                                                             : "";
    return QString::fromStdString(label + field->typeName() + ' ' + field->name + " = " +
                                  std::to_string(field->number));
}

} // namespace

RowCells cellsOf(const Row& row) {
    if (row.isRange())
        return rangeCellsOf(row);
    const Node& node = row.node;
    RowCells cells;
    cells.field = fieldCellOf(node);
    cells.count = countCellOf(row.shown);
    cells.value = summarize(node).left(longestRowText);
    cells.note = noteOf(row);
    cells.type = QString::fromStdString(node.typeName());
    if (node.isGuess())
        cells.type = QObject::tr("%1 (guess)").arg(cells.type);
    if (node.isPresent())
        cells.size = formatSize(node.size()) + (node.hasElements() && node.isProvisional() ? "+" : "");
    cells.valueTone = valueToneOf(row.shown);
    cells.problem = problemGlyphOf(row);
    cells.isIgnored = !node.isPresent() || node.isOverridden();
    return cells;
}

QString explanationOf(const Row& row) {
    if (row.isRange())
        return {};
    const Node& node = row.node;
    const Node declared = node.key() ? node.parent() : node;
    QStringList parts{declarationOf(declared)};
    if (declared.field())
        parts << commentOf(declared.field()->descriptor);
    if (node.messageType())
        parts << commentOf(&node.messageType()->descriptor());
    if (const std::string comment = node.comment(); !comment.empty())
        parts << "# " + shortened(comment, 4 * longestRowText).replace('\n', "\n# ");
    if (node.isGuess())
        parts << QObject::tr("No schema explains this value, so its type is a guess.");
    for (const Problem& problem : problemsOfRow(row))
        parts << problem.message;
    parts.removeAll(QString());
    return parts.join(QStringLiteral("\n\n"));
}

} // namespace pg
