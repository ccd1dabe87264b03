#include "proto/query/table/column.h"

#include "proto/document/lens/skills.h"
#include "proto/document/lens/tensor.h"
#include "proto/document/summary.h"
#include "proto/query/chunks.h"
#include "proto/query/table/cell.h"
#include "proto/query/table/row_layout.h"
#include "proto/schema/literal.h"

#include <unordered_set>

namespace pg {
namespace {

constexpr int deepestColumn = 4;

/// A map with more keys than this is one column.
constexpr std::size_t mostKeyColumns = 2000;

/// Whether a node is one cell, as opposed to a group of them.
bool isOneCell(const Node& node, int depth) {
    if (node.kind() == Node::Kind::Map)
        return node.count() > static_cast<Count>(mostKeyColumns);
    if (node.kind() != Node::Kind::Message && !(node.hasFields() && depth == 0))
        return true;
    if (depth >= deepestColumn || (depth > 0 && lensOf<TensorLens>(node)) || activeMember(node))
        return true;
    const Node list = wrappedList(node);
    return list && list.kind() == Node::Kind::List;
}

/// The places that have been seen in some rows.
class Outline {
public:
    /// Rows of one layout differ only inside their cells, so one of them will do unless `isThorough`.
    void observeRows(std::span<const Node> rows, bool isThorough) {
        std::unordered_set<std::string> layouts;
        for (const Node& row : rows) {
            if (row.isOverridden() || row.kind() == Node::Kind::Damage)
                continue;
            m_hasKey = m_hasKey || row.entry();
            if (std::string layout = isThorough ? std::string() : layoutOf(row, deepestColumn);
                layout.empty() || layouts.insert(std::move(layout)).second)
                observe(row, 0);
        }
    }

    void merge(const Outline& later) {
        m_hasKey = m_hasKey || later.m_hasKey;
        m_isCell = m_isCell || later.m_isCell;
        if (m_inside.empty())
            m_inside = later.m_inside;
        for (const Outline& part : later.m_parts)
            partAt(part.m_step, part.m_number).merge(part);
    }

    std::vector<Column> columns() {
        std::vector<Column> found;
        if (m_hasKey)
            found.push_back({.kind = Column::Kind::Key, .path = "key", .title = "key"});
        if (m_isCell || m_parts.empty())
            found.push_back(
                {.kind = Column::Kind::Self, .path = ".", .title = "value", .usualInside = m_inside});
        addColumnsUnder({}, found);
        return found;
    }

private:
    void observe(const Node& node, int depth) {
        if (m_isCell && depth > 0)
            return;
        if (isOneCell(node, depth))
            return observeCell(node);
        for (const Node& child : node.children()) {
            if (!child.isOverridden() && child.kind() != Node::Kind::Damage)
                partAt(child.name(), child.number()).observe(child, depth + 1);
        }
        node.forEach([&](const Node& value) {
            if (std::optional<Value> key = value.key())
                partAt(*std::move(key), 0).observeCell(value);
            return true;
        });
    }

    void observeCell(const Node& node) {
        if (m_inside.empty())
            m_inside = namesInside(node);
        m_isCell = true;
    }

    static std::string spell(const Column::Step& step) {
        if (const auto* key = std::get_if<Value>(&step))
            return '[' + formatLiteral(FieldType::plain(key->type), *key) + ']';
        return '.' + std::get<std::string>(step);
    }

    /// Rows mostly have the same fields in the same order, so the one after the last is tried first.
    Outline& partAt(Column::Step step, std::uint32_t number) {
        m_last = m_last + 1 < m_parts.size() ? m_last + 1 : 0;
        if (m_last < m_parts.size() && m_parts[m_last].m_step == step)
            return m_parts[m_last];
        if (m_parts.size() > mostKeyColumns) {
            m_isCell = true;
            return m_parts.back();
        }
        const auto [found, isNew] = m_index.try_emplace(spell(step), m_parts.size());
        m_last = found->second;
        if (isNew) {
            m_parts.emplace_back().m_step = std::move(step);
            m_parts.back().m_number = number;
        }
        return m_parts[m_last];
    }

    bool comesBefore(const Outline& other) const {
        const auto* key = std::get_if<Value>(&m_step);
        const auto* otherKey = std::get_if<Value>(&other.m_step);
        if (!key || !otherKey)
            return m_number < other.m_number;
        return std::pair(key->integer(), key->bytes) < std::pair(otherKey->integer(), otherKey->bytes);
    }

    void addColumnsUnder(const Column& around, std::vector<Column>& found) {
        std::ranges::stable_sort(m_parts, &Outline::comesBefore);
        for (Outline& part : m_parts) {
            Column column = around;
            column.path += spell(part.m_step).substr(around.path.empty() ? 1 : 0);
            column.title = column.path;
            column.steps.push_back(part.m_step);
            column.usualInside = part.m_inside;
            if (part.m_isCell || part.m_parts.empty())
                found.push_back(std::move(column));
            else
                part.addColumnsUnder(column, found);
        }
    }

    Column::Step m_step;
    std::uint32_t m_number = 0;
    bool m_isCell = false;
    bool m_hasKey = false;
    std::vector<std::string> m_inside;
    std::vector<Outline> m_parts;
    std::map<std::string, std::size_t> m_index;
    std::size_t m_last = 0;
};

/// When the rows are nothing but one map, as a record of features is, its keys say all.
void titleByKeys(std::vector<Column>& columns) {
    const auto isKeyOfSameMap = [&](const Column& column) {
        const std::vector<Column::Step>& first = columns.front().steps;
        return !column.steps.empty() && std::holds_alternative<Value>(column.steps.back()) &&
               column.steps.size() == first.size() &&
               std::equal(first.begin(), first.end() - 1, column.steps.begin());
    };
    if (!std::ranges::all_of(columns, isKeyOfSameMap))
        return;
    for (Column& column : columns) {
        const Value& key = std::get<Value>(column.steps.back());
        column.title = formatValue(FieldType::plain(key.type), key);
    }
}

/// The first half is the start, which is what is on screen.
Rows sampleOf(const Rows& rows, Count samples) {
    if (rows.count() <= samples)
        return rows;
    std::vector<Range> ranges{{0, samples / 2}};
    for (Count i = 1; i <= samples / 2; ++i) {
        const Count end = i * rows.count() / (samples / 2);
        ranges.push_back({end - 1, end});
    }
    return rows.within(std::move(ranges));
}

} // namespace

Result<Column> Column::ofPath(std::string path) {
    const Result<Path> parsed = Path::parse(path);
    PG_TRY(parsed);
    return Column{.path = path, .title = std::move(path), .custom = *parsed};
}

std::string Column::pathInTests(bool isOfMap) const {
    if (!isOfMap || kind == Kind::Key)
        return path;
    return kind == Kind::Self ? "value" : "value." + path;
}

Result<std::vector<Column>> discoverColumns(const Rows& rows, Count samples, Progress& progress) {
    const Rows sample = sampleOf(rows, samples);
    const auto outline = [&](Count from, Count to) -> Result<Outline> {
        Outline seen;
        // The first row of a layout may have an empty cell, which does not say what the column usually holds.
        seen.observeRows(sample.nodes(from, to), from == 0);
        return seen;
    };
    Outline whole;
    progress.start(sample.count());
    PG_TRY(tryChunks(sample.count(), sample.chunkSize(), progress, outline, [&](const Outline& part) {
        whole.merge(part);
        return Status();
    }));
    std::vector<Column> columns = whole.columns();
    titleByKeys(columns);
    return columns;
}

} // namespace pg
