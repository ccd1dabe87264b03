#include "ui/table/table_loader.h"

namespace pg {
namespace {

constexpr Count sampledRows = 200;

bool isRootOf(const Node& root, const DocumentSession& session) {
    return root && root.snapshot().bytes().isSameAs(session.root().snapshot().bytes()) &&
           root.interpretation() == session.interpretation();
}

} // namespace

TableLoader& TableLoader::of(DocumentSession& session) {
    auto* loader = session.findChild<TableLoader*>({}, Qt::FindDirectChildrenOnly);
    return loader ? *loader : *new TableLoader(session);
}

bool TableLoader::isCurrent() const {
    return m_table.rows.set() && isRootOf(m_table.rows.set()->root(), m_session);
}

void TableLoader::show(const TableSpec& first) {
    if (first.path == m_spec.path)
        return;
    m_earlierSpecs[m_spec.path] = m_spec;
    m_spec = m_earlierSpecs.try_emplace(first.path, first).first->second;
    m_isNewSource = true;
    load(false);
}

void TableLoader::change(const std::function<void(TableSpec&)>& adjust) {
    const TableSpec before = m_spec;
    adjust(m_spec);
    if (m_spec.filter != before.filter || m_spec.isEverywhere != before.isEverywhere)
        m_table.filledColumns.clear();
    const auto rowsOf = [](const TableSpec& spec) {
        return std::tie(spec.isEverywhere, spec.filter, spec.sortedBy, spec.isDescending);
    };
    load(rowsOf(before) == rowsOf(m_spec) && isCurrent() && !m_job.isRunning() && m_failure.isEmpty());
}

void TableLoader::catchUp() {
    if (m_spec.path.empty() || isRootOf(m_askedOf, m_session))
        return;
    m_isNewSource = m_isNewSource || m_askedOf.interpretation() != m_session.interpretation();
    load(m_keptFor && m_keptFor->isSameAs(m_session.root().snapshot().bytes()) && !m_job.isRunning());
}

void TableLoader::load(bool keepsRows) {
    TableOptions options{.samples = sampledRows};
    if (m_isNewSource)
        m_columnJob.abandon();
    else
        options.knownColumns = m_table.columns;
    if (keepsRows && !m_isNewSource && m_table.rows.set())
        options.keptRows = m_table.rows;
    m_keptFor.reset();
    m_askedOf = m_session.document().root();
    m_job.start(
        tr("Arranging the table"),
        [root = m_askedOf, spec = m_spec, options](Progress& progress) {
            return buildTable(root, spec, options, progress);
        },
        [this](Result<Table> table) { take(std::move(table)); });
}

void TableLoader::take(Result<Table> table) {
    Rows::Order earlierOrder = m_table.rows.order();
    m_failure = table ? QString() : table.error().message;
    if (table) {
        const Count before = m_table.rows.set() ? m_table.rows.set()->count() : 0;
        if (!m_isNewSource)
            table->addColumns(m_table.columns); // Some may have been discovered meanwhile.
        if (!m_isNewSource && !m_table.filledColumns.empty())
            table->filledColumns = m_table.filledColumns; // An edit must not move the columns.
        m_table = *std::move(table);
        if (std::exchange(m_isNewSource, false) || m_table.rows.set()->count() > before + 1)
            discoverTheRest();
    } else if (m_isNewSource || !isCurrent()) {
        m_table = {};
        m_isNewSource = true;
    }
    Q_EMIT loaded();
    if (constexpr Count quickToFree = 1 << 20; earlierOrder && std::ssize(*earlierOrder) > quickToFree)
        releaseInBackground(std::move(earlierOrder));
}

void TableLoader::discoverTheRest() {
    const Rows all(m_table.rows.set());
    if (all.count() <= sampledRows ||
        (m_table.columns.size() == 1 && m_table.columns.front().kind == Column::Kind::Self))
        return;
    m_columnJob.start(
        tr("Looking for columns"),
        [all](Progress& progress) { return discoverColumns(all, all.count(), progress); },
        [this](Result<std::vector<Column>> columns) {
            if (columns && m_table.addColumns(*std::move(columns)))
                Q_EMIT loaded();
        });
}

} // namespace pg
