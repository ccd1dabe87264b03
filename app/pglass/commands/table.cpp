#include "proto/query/table/table.h"
#include "app/pglass/command.h"
#include "proto/query/table/export.h"

namespace pg {
namespace {

class TableCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("FILE", m_file, fileHelp);
        arguments.positional("PATH", m_spec.path,
                             "A repeated field, a map, [*] for the records, or any matches");
        arguments.repeatable("--column", "PATH", m_columns,
                             "Print only these columns, by title or by path from the row");
        arguments.option("--sort", "COLUMN", m_sortedBy,
                         "Sort by a column, by title or by path from the row");
        arguments.flag("--descending", m_spec.isDescending, "Sort from largest to smallest");
        arguments.choice<TableFormat>("--to", {{"csv", TableFormat::Csv}, {"jsonl", TableFormat::JsonLines}},
                                      m_format, false, "CSV, which is the default, or JSON Lines");
    }

    Status run(Invocation& invocation) override {
        if (m_spec.isDescending && !m_sortedBy)
            return Error::invalid(QObject::tr("--descending needs a column to sort by. Add --sort COLUMN."));
        const Result<Document> document = invocation.open(m_file);
        PG_TRY(document);
        m_spec.addedColumns = m_columns;
        if (m_sortedBy)
            m_spec.addedColumns.push_back(m_spec.sortedBy = *m_sortedBy);
        const Result<Table> table = buildTable(document->root(), m_spec);
        // A fault in the path is reported as by the other commands.
        if (!table)
            PG_TRY(invocation.forEachMatch(document->root(), m_spec.path, {},
                                           [](const Node&) { return Status(); }));
        PG_TRY(table);
        if (table->rows.count() == 0)
            return invocation.noMatch(document->root(), m_spec.path);
        return invocation.write([&](Sink& sink) -> Status {
            const Result<ExportTally> tally = exportRows(table->rows, chosenColumns(*table), m_format, sink);
            PG_TRY(tally);
            if (tally->damaged > 0) {
                invocation.noteFinding();
                Invocation::tell(
                    QObject::tr("Damaged rows: %1. `pglass check` says where they are.").arg(tally->damaged));
            }
            return {};
        });
    }

private:
    std::vector<Column> chosenColumns(const Table& table) const {
        std::vector<Column> chosen;
        for (const std::string& name : m_columns)
            chosen.push_back(*table.columnNamed(name));
        return m_columns.empty() ? table.columns : chosen;
    }

    std::string m_file;
    TableSpec m_spec;
    std::vector<std::string> m_columns;
    std::optional<std::string> m_sortedBy;
    TableFormat m_format = TableFormat::Csv;
};

PG_COMMAND(TableCommand, "table", "Print a repeated field, a map or the records as CSV");

} // namespace
} // namespace pg
