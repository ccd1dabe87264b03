#include "ui/table/table_pane.h"

#include "ui/common/menu_text.h"
#include "ui/common/toned_label.h"
#include "ui/editors/node_delegate.h"
#include "ui/table/filter_edit.h"
#include "ui/table/table_commands.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace pg {
namespace {

class CellDelegate final : public NodeDelegate {
public:
    CellDelegate(TableGrid& grid, TableCommands& commands)
        : NodeDelegate(&grid), m_grid(grid), m_commands(commands) {}

private:
    Node nodeAt(const QModelIndex& index) const override {
        const Cell cell = m_grid.table().cell(index);
        const Node node = cell.isKey ? cell.node : cell.single();
        if (node && !cell.isKey && node.kind() != Node::Kind::Scalar)
            Q_EMIT valuePaneWanted(index);
        return node;
    }
    bool editsKey(const QModelIndex& index) const override { return m_grid.table().cell(index).isKey; }
    Status commit(const QModelIndex& index, const Value& value) const override {
        return m_commands.commit(index, value);
    }

    TableGrid& m_grid;
    TableCommands& m_commands;
};

class TablePane final : public Pane {
    Q_DECLARE_TR_FUNCTIONS(pg::TablePane)

public:
    explicit TablePane(Workspace& workspace)
        : m_workspace(workspace), m_commands(new TableCommands(workspace, *m_grid)) {
        layOut();
        connectControls();
        connectGrid();
        setFocusProxy(m_grid);
    }

    void refresh(DocumentSession* session, Changes changes) override {
        if (changes.session)
            attach(session);
        if (!m_loader)
            return;
        m_loader->catchUp();
        // An edit moves the tree's place too, and that is no wish for another table.
        if (m_loader->spec().path.empty() || (changes.current && (changes.session || !changes.content)))
            followTree();
    }

private:
    void layOut() {
        m_source->setObjectName(QStringLiteral("tableSource"));
        m_source->setAccessibleName(tr("Rows"));
        m_everywhere->setObjectName(QStringLiteral("tableEverywhere"));
        m_everywhere->setToolTip(tr("Take every message of this type, from every list in the document"));
        m_everywhere->hide();
        m_columns->setMenu(new QMenu(m_columns));
        m_status->setObjectName(QStringLiteral("tableStatus"));

        auto* source = new QHBoxLayout;
        source->addWidget(plainLabel(tr("Rows of")));
        source->addWidget(m_source, 1);
        source->addWidget(m_everywhere);
        auto* tools = new QHBoxLayout;
        tools->addWidget(m_filter, 1);
        tools->addWidget(m_columns);
        tools->addWidget(m_export);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 4);
        layout->setSpacing(4);
        layout->addLayout(source);
        layout->addLayout(tools);
        layout->addWidget(m_grid, 1);
        layout->addWidget(m_status);
    }

    void connectControls() {
        connect(m_source, &QLineEdit::returnPressed, this, [this] {
            m_source->setModified(false);
            m_typedPath = m_source->text().trimmed().toStdString();
            if (m_loader && !m_typedPath.empty())
                m_loader->showPath(m_typedPath);
        });
        connect(m_filter, &FilterEdit::rowsWanted, m_grid, qOverload<>(&QWidget::setFocus));
        connect(m_filter, &QLineEdit::returnPressed, this, &TablePane::applyFilter);
        connect(m_filter, &QLineEdit::textEdited, this, [this](const QString& text) {
            if (text.isEmpty())
                applyFilter();
        });
        connect(m_everywhere, &QCheckBox::clicked, this,
                [this](bool isOn) { m_loader->change([&](TableSpec& spec) { spec.isEverywhere = isOn; }); });
        connect(m_columns->menu(), &QMenu::aboutToShow, this, &TablePane::listColumns);
        connect(m_export, &QPushButton::clicked, m_commands, &TableCommands::exportTable);
    }

    void connectGrid() {
        auto* delegate = new CellDelegate(*m_grid, *m_commands);
        m_grid->setItemDelegate(delegate);
        connect(delegate, &NodeDelegate::abandoned, &m_workspace, &Workspace::showStatus);
        connect(delegate, &NodeDelegate::valuePaneWanted, this, [this](const QModelIndex& index) {
            m_commands->revealInTree(index, DocumentSession::Visit::Jump);
            m_workspace.showPane(QStringLiteral("value"));
        });
        // After an edit that reorders the rows, the current one is another node although it has not moved.
        connect(m_grid, &QAbstractItemView::pressed, this, [this](const QModelIndex& index) {
            m_commands->revealInTree(index, DocumentSession::Visit::Follow);
        });
        connect(m_grid->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
                [this](const QModelIndex& index) {
                    if (!m_grid->isMovingItself())
                        m_commands->revealInTree(index, DocumentSession::Visit::Follow);
                });
        // Select All leaves no row current, and the tree on one that the filter may hide.
        connect(m_grid->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this](const QItemSelection& selected) {
                    if (!m_grid->currentIndex().isValid() && !selected.isEmpty())
                        m_grid->selectionModel()->setCurrentIndex(selected.first().topLeft(),
                                                                  QItemSelectionModel::NoUpdate);
                });
    }

    void applyFilter() {
        m_filter->setModified(false);
        if (m_loader)
            m_loader->change(
                [this](TableSpec& spec) { spec.filter = m_filter->text().trimmed().toStdString(); });
    }

    void attach(DocumentSession* session) {
        if (m_loader)
            m_loader->disconnect(this);
        m_loader = session ? &TableLoader::of(*session) : nullptr;
        m_commands->setLoader(m_loader);
        m_shownPath.reset();
        setEnabled(session != nullptr);
        if (!m_loader)
            return m_grid->setContent({}, {}, false);
        connect(m_loader, &TableLoader::loaded, this, &TablePane::showTable);
        showTable();
    }

    /// The row that the tree's current node is in.
    std::optional<RowNumber> currentRow() const {
        return m_loader->isCurrent() ? m_loader->table().rows.set()->rowAround(m_loader->session().current())
                                     : std::nullopt;
    }

    void followTree() {
        const Node current = m_loader->session().currentValue();
        const TableSpec& spec = m_loader->spec();
        const bool isChosen = spec.isEverywhere || spec.path == m_typedPath;
        const bool isInsideRow = currentRow() && (isChosen || !current.hasElements() || m_grid->hasFocus());
        if (isInsideRow)
            return selectCurrentRow();
        if (const TableSpec wanted = tableFor(current); !wanted.path.empty())
            m_loader->show(wanted);
    }

    /// Where that row is shown, or -1.
    int indexOfCurrentRow() const {
        const std::optional<RowNumber> row = currentRow();
        return static_cast<int>(row ? m_grid->table().rows().indexOf(*row).value_or(-1) : -1);
    }

    void selectCurrentRow() {
        if (const int index = indexOfCurrentRow(); index >= 0)
            m_grid->moveTo(index);
    }

    void showTable() {
        const TableSpec& spec = m_loader->spec();
        const Table& table = m_loader->table();
        const bool isSameSource = std::exchange(m_shownPath, spec.path) == spec.path;
        // The spec changes before the rows do.
        const std::pair sort(spec.sortedBy, spec.isDescending);
        const bool isResorted =
            table.rows.order() != m_grid->table().rows().order() && std::exchange(m_shownSort, sort) != sort;
        m_grid->setContent(table.rows, table.shownColumns(spec), isSameSource);
        // Under another filter, the same row number would be another element.
        const bool isRefiltered = std::exchange(m_shownFilter, spec.filter) != spec.filter;
        if (isRefiltered)
            m_grid->selectionModel()->clear();
        if (!isSameSource || isRefiltered)
            selectCurrentRow();
        else if (isResorted)
            m_grid->showFromTop(indexOfCurrentRow());
        const std::vector<Column>& columns = m_grid->table().columns();
        const auto sorted = std::ranges::find(columns, spec.sortedBy, &Column::path);
        m_grid->horizontalHeader()->setSortIndicator(
            sorted == columns.end() ? -1 : static_cast<int>(sorted - columns.begin()),
            spec.isDescending ? Qt::DescendingOrder : Qt::AscendingOrder);
        showControls(spec, table, isSameSource);
        m_grid->setHint(hintFor(spec, table));
        m_status->setText(m_loader->failure().isEmpty() ? describeRows(spec, table) : m_loader->failure());
        m_status->setTone(m_loader->failure().isEmpty() ? Tone::Muted : Tone::Error);
    }

    void showControls(const TableSpec& spec, const Table& table, bool isSameSource) {
        for (const auto& [edit, text] :
             {std::pair<QLineEdit*, std::string>(m_source, spec.path == "." ? "" : spec.path),
              {m_filter, spec.filter}}) {
            const QString wanted = QString::fromStdString(text);
            if (edit->text().trimmed() != wanted && (!isSameSource || !edit->isModified()))
                edit->setText(wanted);
        }
        m_source->setPlaceholderText(spec.path == "." ? tr("the whole file, or type a path")
                                                      : tr("a path, such as ..node"));
        m_everywhere->setVisible(table.listedType != nullptr || spec.isEverywhere);
        m_everywhere->setChecked(spec.isEverywhere);
        if (table.listedType)
            m_everywhere->setText(
                tr("Every %1 in the file").arg(QString::fromStdString(table.listedType->name())));
        m_export->setEnabled(table.rows.count() > 0);
        m_workspace.updateActions();
        QStringList paths;
        for (const Column& column : table.columns)
            paths << QString::fromStdString(column.pathInTests(table.isOfMap()));
        m_filter->setPaths(paths);
    }

    QString hintFor(const TableSpec& spec, const Table& table) const {
        if (!table.rows.set())
            return tr("Select a list, a map or a stream in the tree, or type a path above.");
        if (table.rows.set()->count() == 0)
            return tr("There are no rows here.");
        return table.listedType && !spec.isEverywhere
                   ? tr("No row of this list matches.\nTick “%1” to look in the other lists too.")
                         .arg(m_everywhere->text())
                   : tr("No row matches.");
    }

    static QString describeRows(const TableSpec& spec, const Table& table) {
        if (!table.rows.set())
            return {};
        const Count all = table.rows.set()->count();
        QString text = spec.filter.empty()
                           ? tr("Rows: %1").arg(formatCount(all))
                           : tr("Rows: %1 of %2").arg(formatCount(table.rows.count()), formatCount(all));
        if (table.rows.count() > TableModel::mostRows)
            text += tr(". The first %1 are shown; filter to see the others.")
                        .arg(formatCount(TableModel::mostRows));
        return text;
    }

    void listColumns() {
        QMenu& menu = *m_columns->menu();
        menu.clear();
        menu.addAction(tr("&Add Column…"), m_commands, &TableCommands::askForColumn);
        menu.addAction(tr("&Show All"), this,
                       [this] { m_loader->change([](TableSpec& spec) { spec.hiddenColumns.clear(); }); });
        menu.addSeparator();
        for (const Column& column : m_loader->table().columns) {
            QAction* action = menu.addAction(menuText(column.title));
            action->setCheckable(true);
            action->setChecked(!m_loader->spec().hiddenColumns.contains(column.path));
            connect(action, &QAction::triggered, this,
                    [this, path = column.path](bool isShown) { m_commands->setHidden(path, !isShown); });
        }
    }

    Workspace& m_workspace;
    QPointer<TableLoader> m_loader;
    std::optional<std::string> m_shownPath;
    std::string m_shownFilter;
    std::pair<std::string, bool> m_shownSort;
    std::string m_typedPath;
    QLineEdit* m_source = new QLineEdit(this);
    QCheckBox* m_everywhere = new QCheckBox(this);
    FilterEdit* m_filter = new FilterEdit(this);
    QPushButton* m_columns = new QPushButton(tr("Columns"), this);
    QPushButton* m_export = new QPushButton(tr("Export…"), this);
    TableGrid* m_grid = new TableGrid(this);
    TonedLabel* m_status = new TonedLabel(Tone::Muted);
    TableCommands* m_commands;
};

} // namespace

void installTable(Workspace& workspace) {
    workspace.addPane({.id = "table",
                       .title = QObject::tr("Table"),
                       .order = 20,
                       .create = [&workspace] { return new TablePane(workspace); },
                       .isWide = true});
    workspace.addAction({.id = "view.filterTable",
                         .text = QObject::tr("&Filter the Table"),
                         .menu = ActionSpec::Menu::View,
                         .order = 291,
                         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_F,
                         .icon = Glyph::Filter,
                         .runOn = [&workspace](DocumentSession&) {
                             auto* filter =
                                 workspace.showPane(QStringLiteral("table"))->findChild<FilterEdit*>();
                             filter->setFocus();
                             filter->selectAll();
                         }});
    workspace.addAction({.id = "view.asTable",
                         .text = QObject::tr("Show as &Table"),
                         .menu = ActionSpec::Menu::View,
                         .order = 290,
                         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_T,
                         .icon = Glyph::Table,
                         .inContextMenu = true,
                         .runOn = [&workspace](DocumentSession& session) {
                             if (const TableSpec wanted = tableFor(session.currentValue());
                                 !wanted.path.empty())
                                 TableLoader::of(session).show(wanted);
                             workspace.showPane(QStringLiteral("table"))->setFocus();
                         }});
    workspace.addAction(
        {.id = "file.exportRows",
         .text = QObject::tr("E&xport the Table's Rows…"),
         .menu = ActionSpec::Menu::File,
         .order = 300,
         .icon = Glyph::Export,
         .runOn =
             [&workspace](DocumentSession&) {
                 workspace.showPane(QStringLiteral("table"))->findChild<TableCommands*>()->exportTable();
             },
         .enabledWhen =
             [](const DocumentSession& session) {
                 const auto* loader = session.findChild<TableLoader*>({}, Qt::FindDirectChildrenOnly);
                 return loader && loader->table().rows.count() > 0;
             }});
}

void showInTable(Workspace& workspace, DocumentSession& session, const TableSpec& rows) {
    // The pane follows the tree when it comes up, so it does that first.
    workspace.showPane(QStringLiteral("table"))->setFocus();
    TableLoader& loader = TableLoader::of(session);
    loader.showPath(rows.path);
    loader.change([&](TableSpec& spec) {
        spec.isEverywhere = rows.isEverywhere;
        spec.filter = rows.filter;
    });
}

} // namespace pg
