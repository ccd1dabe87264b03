#include "proto/query/table/table.h"

#include "proto/document/lens/overview.h"
#include "proto/io/atomic_file.h"
#include "proto/query/table/arrange.h"

#include <QRegularExpression>

namespace pg {
namespace {

const MessageType* listedTypeOf(const Rows& rows) {
    const Node first = rows.count() > 0 ? rows.at(0) : Node();
    return first && first.field() && first.field()->isRepeated ? first.field()->message : nullptr;
}

/// A path's error lists the fields of a row, which do not help where the columns go by other titles.
Error withTitles(Error error, const Table& table) {
    constexpr qsizetype mostListed = 40;
    QStringList titles;
    for (const Column& column : table.columns) {
        if (column.title != column.path)
            titles << QString::fromStdString(column.title);
    }
    if (error.kind == Error::Kind::NotFound && titles.size() > 1)
        error.message +=
            QObject::tr(" The columns are: %1%2")
                .arg(titles.mid(0, mostListed).join(", "), titles.size() > mostListed ? ", …" : ".");
    return error;
}

Status findRows(Table& table, const Node& root, const TableSpec& spec, Progress& progress) {
    Result<std::shared_ptr<const RowSet>> set = RowSet::of(root, spec.path, progress);
    PG_TRY(set);
    table.listedType = listedTypeOf(Rows(*set));
    if (spec.isEverywhere && table.listedType)
        set = RowSet::ofType(root, *table.listedType, progress);
    PG_TRY(set);
    table.rows = Rows(*set);
    return {};
}

Status findColumns(Table& table, const TableSpec& spec, Count samples, Progress& progress) {
    Result<std::vector<Column>> found = discoverColumns(table.rows, samples, progress);
    PG_TRY(found);
    if (table.rows.count() > 0)
        table.addColumns(*std::move(found));
    for (const std::string& path : spec.addedColumns) {
        const Result<Column> column = table.columnFor(path);
        PG_TRY(column);
        table.addColumns({*column});
    }
    return {};
}

/// A filter with the columns' paths for their titles, as in `label=3` for a feature.
std::string withTitlesSpeltOut(const std::string& filter, const Table& table) {
    static const QRegularExpression stringOrOperand(QStringLiteral(
        R"re("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:^|\band\b|\bor\b)[\s(]*([^\s=!<>~()"'\[]+)(?=[\s=!<>~)]|$))re"));
    const QString typed = QString::fromStdString(filter);
    QString spelt;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : stringOrOperand.globalMatch(typed)) {
        const Column* column =
            match.capturedStart(1) >= 0 ? table.columnNamed(match.captured(1).toStdString()) : nullptr;
        if (!column || column->title == column->path || table.isOfMap())
            continue;
        spelt += typed.mid(copied, match.capturedStart(1) - copied) + QString::fromStdString(column->path);
        copied = match.capturedEnd(1);
    }
    return (spelt + typed.mid(copied)).toStdString();
}

Status findFilledColumns(Table& table, Count samples, Progress& progress) {
    constexpr Count enoughToTell = 200;
    const Result<std::vector<Column>> found =
        discoverColumns(table.rows, std::min(samples, enoughToTell), progress);
    PG_TRY(found);
    for (const Column& column : *found)
        table.filledColumns.insert(column.path);
    return {};
}

Result<Rows> arranged(const Table& table, const TableSpec& spec, Progress& progress) {
    const Result<Rows> rows = spec.filter.empty()
                                  ? table.rows
                                  : filterRows(table.rows, withTitlesSpeltOut(spec.filter, table), progress);
    const Column* column = spec.sortedBy.empty() ? nullptr : table.columnNamed(spec.sortedBy);
    if (!rows)
        return withTitles(rows.error(), table);
    return column ? sortRows(*rows, *column, spec.isDescending, progress) : rows;
}

/// The heaviest list of messages a few levels down, as a graph's nodes are in a model.
Node mainListIn(const Node& message, int depth) {
    Node best;
    for (const Node& child : message.children()) {
        const bool isPlural = child.hasElements() && child.count() > 1;
        const Node inner = child.hasElements() && !isPlural ? child.at(0) : child;
        const Node list = isPlural ? child
                          : depth > 0 && inner && inner.kind() == Node::Kind::Message
                              ? mainListIn(inner, depth - 1)
                              : Node();
        const Node candidate = list || !child.hasElements() ? list : child;
        if (candidate && !child.isOverridden() && (!best || candidate.size() > best.size()))
            best = candidate;
    }
    return best;
}

Node listToTabulate(const Node& node) {
    constexpr int deepestSought = 2;
    if (node.hasElements())
        return node;
    for (Node around = node; around; around = around.parent()) {
        if (around.isElement() && around.parent().count() > 1 &&
            (around.hasFields() || around.depth() == node.depth()))
            return around.parent();
    }
    Node list = mainListIn(node.hasFields() ? node : node.parent(), deepestSought);
    return list || !node.isElement() ? list : node.parent();
}

} // namespace

bool Table::addColumns(std::vector<Column> more) {
    std::set<std::string> paths;
    for (const Column& column : columns)
        paths.insert(column.path);
    std::erase_if(more, [&](const Column& column) { return paths.contains(column.path); });
    std::ranges::move(more, std::back_inserter(columns));
    return !more.empty();
}

const Column* Table::columnNamed(std::string_view name) const {
    const auto found = std::ranges::find_if(
        columns, [&](const Column& column) { return column.path == name || column.title == name; });
    return found == columns.end() ? nullptr : &*found;
}

Result<Column> Table::columnFor(const std::string& path) const {
    if (const Column* known = columnNamed(path))
        return *known;
    Result<Column> column = Column::ofPath(path);
    const Node first = rows.set() && rows.set()->count() > 0 ? Rows(rows.set()).at(0) : Node();
    if (!column || !column->custom || !first.hasFields())
        return column;
    if (const Status tried = column->custom->forEach(first, [](const Node&) { return false; }); !tried)
        return withTitles(tried.error(), *this);
    return column;
}

std::vector<Column> Table::shownColumns(const TableSpec& spec) const {
    std::vector<Column> shown = columns;
    std::erase_if(shown, [&](const Column& column) { return spec.hiddenColumns.contains(column.path); });
    std::ranges::stable_partition(shown,
                                  [&](const Column& column) { return filledColumns.contains(column.path); });
    return shown;
}

Result<Table> buildTable(const Node& root, const TableSpec& spec, TableOptions options, Progress& progress) {
    Table table{.columns = std::move(options.knownColumns)};
    PG_TRY(findRows(table, root, spec, progress));
    PG_TRY(findColumns(table, spec, options.samples, progress));
    const bool keepsRows = options.keptRows && options.keptRows->set()->count() == table.rows.count();
    const Result<Rows> rows =
        keepsRows ? Rows(table.rows.set(), options.keptRows->order()) : arranged(table, spec, progress);
    PG_TRY(rows);
    table.rows = *rows;
    if (!spec.filter.empty())
        PG_TRY(findFilledColumns(table, options.samples, progress));
    return table;
}

Result<ExportTally> exportToFile(Table table, const TableSpec& spec, TableFormat format, const QString& path,
                                 Progress& progress) {
    PG_TRY(findColumns(table, spec, table.rows.count(), progress));
    Result<ExportTally> tally = ExportTally();
    PG_TRY(writeAtomically(path, [&](Sink& sink) -> Status {
        tally = exportRows(table.rows, table.shownColumns(spec), format, sink, progress);
        PG_TRY(tally);
        return table.rows.set()->root().snapshot().bytes().verify();
    }));
    return tally;
}

TableSpec tableFor(const Node& node) {
    if (const Operations operations = operationsOf(node); operations.list)
        return {operations.list.path(), operations.hasMoreLists};
    const Node list = listToTabulate(node);
    return {list ? list.path() : std::string()};
}

} // namespace pg
