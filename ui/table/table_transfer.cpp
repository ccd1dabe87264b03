// The commands that take cells out of the table or bring them in: the clipboard, and exporting.

#include "proto/query/bulk.h"
#include "proto/query/table/export.h"
#include "ui/common/dialogs.h"
#include "ui/table/table_commands.h"

#include <QApplication>
#include <QClipboard>
#include <QFileInfo>

namespace pg {
namespace {

/// The clipboard is held in memory, twice over.
class ClipboardSink final : public Sink {
public:
    Status write(std::string_view bytes) override {
        constexpr std::size_t mostBytes = 64 << 20;
        m_text += bytes;
        if (m_text.size() > mostBytes)
            return Error{Error::Kind::Limit,
                         QObject::tr("That is more than the 64 MB that can be copied. Export it instead."),
                         {}};
        return {};
    }

    /// A lone value should paste into a text box without a line break.
    QString text() const {
        const bool isOneLine = m_text.find('\n') + 1 == m_text.size();
        return QString::fromStdString(m_text).chopped(isOneLine ? 1 : 0);
    }

private:
    std::string m_text;
};

/// A grid that is pasted on one cell spreads from there; a larger selection is filled with it.
Result<TableGrid::Block> pasteTarget(const TextGrid& grid, const QItemSelectionRange& selected,
                                     const TableModel& model) {
    const auto widest = std::ranges::max_element(grid, {}, &std::vector<std::string>::size);
    const bool isOneValue = grid.size() == 1 && widest->size() == 1;
    const Count height = selected.height() % std::ssize(grid) == 0 ? selected.height() : std::ssize(grid);
    const Count width = isOneValue ? selected.width() : std::ssize(*widest);
    if (selected.top() + height > model.rowCount() || selected.left() + width > model.columnCount())
        return Error::refused(
            QObject::tr("The %1 × %2 cells on the clipboard would run past the edge of the table. "
                        "Add rows in the tree, or paste further up or left.")
                .arg(height)
                .arg(width));
    const auto first = model.columns().begin() + selected.left();
    return TableGrid::Block{{selected.top(), selected.top() + height}, {first, first + width}};
}

} // namespace

void TableCommands::copy(bool isCut) {
    m_copyJob.start(
        tr("Copying"),
        [rows = m_grid.table().rows(), ranges = m_grid.selectedRowRanges(),
         columns = m_grid.selectedColumns()](Progress& progress) -> Result<QString> {
            ClipboardSink sink;
            PG_TRY(exportRows(rows.within(ranges), columns, TableFormat::Clipboard, sink, progress));
            return sink.text();
        },
        [this, isCut, copied = m_grid.selectionModel()->selection(),
         rows = m_grid.table().rows()](const Result<QString>& text) {
            if (!text)
                return m_workspace.notices().postError(text.error());
            QApplication::clipboard()->setText(*text);
            const Rows& shown = m_grid.table().rows();
            if (isCut && shown.set() == rows.set() && shown.order() == rows.order() &&
                copied == m_grid.selectionModel()->selection())
                clear(m_grid.selectedBlocks()); // Never the rows, which may hold more than was copied.
        });
}

void TableCommands::paste() {
    const TextGrid grid = parseDelimited(QApplication::clipboard()->text().toStdString(), '\t');
    if (grid.empty())
        return m_workspace.showStatus(tr("There is no text on the clipboard."));
    Blocks targets;
    for (const QItemSelectionRange& range : m_grid.selectionModel()->selection()) {
        const Result<TableGrid::Block> target = pasteTarget(grid, range, m_grid.table());
        if (!target)
            return m_loader->session().notices().postError(target.error());
        targets.push_back(*target);
    }
    run(tr("Paste cells"), rowsIn(targets), true,
        [rows = m_grid.table().rows(), targets, grid](Edit& edit, const Node&, Progress& progress) -> Status {
            for (const TableGrid::Block& target : targets)
                PG_TRY(pasteGrid(edit, rows.within({target.rows}), target.columns, grid, progress));
            return {};
        });
}

void TableCommands::exportTable() {
    const QString jsonLines = tr("JSON Lines (*.jsonl)");
    QString chosen;
    const QString path = askSavePath(&m_grid, tr("Export Rows"),
                                     QFileInfo(m_loader->session().title()).completeBaseName() + ".csv",
                                     tr("CSV (*.csv)") + ";;" + jsonLines, &chosen);
    if (path.isEmpty() || !m_loader)
        return;
    const bool isJson = path.endsWith(u".jsonl", Qt::CaseInsensitive) ||
                        (chosen == jsonLines && !path.endsWith(u".csv", Qt::CaseInsensitive));
    startJobFor(
        m_workspace, tr("Exporting"),
        [table = m_loader->table(), spec = m_loader->spec(), path, isJson](Progress& progress) {
            return exportToFile(table, spec, isJson ? TableFormat::JsonLines : TableFormat::Csv, path,
                                progress);
        },
        [&workspace = m_workspace](const Result<ExportTally>& tally) {
            if (!tally)
                return workspace.notices().postError(tally.error());
            workspace.showStatus(tr("Rows exported: %1").arg(formatCount(tally->rows)));
            if (tally->damaged > 0)
                workspace.notices().post(
                    {Notice::Level::Warning,
                     tr("The export is done, but some rows are damaged (%1). Problems lists them.")
                         .arg(formatCount(tally->damaged))});
        });
}

} // namespace pg
