#include "proto/query/table/rows.h"

#include "proto/document/node/node_data.h"
#include "proto/document/path/path.h"
#include "proto/query/chunks.h"
#include "proto/query/elements.h"
#include "proto/query/reachable_fields.h"

#include <set>

namespace pg {
namespace {

/// A kept node holds on to its ancestors and their levels, so past this many only long lists are kept.
constexpr std::size_t mostSmallParts = 2000;
constexpr Count longList = 256;

/// False inside bytes that had to be decoded.
bool isFoundByOffset(const Node& node) {
    return node.parent() && node.data().unit().item.value.rope == &node.snapshot().bytes();
}

} // namespace

Result<std::shared_ptr<const RowSet>> RowSet::of(const Node& root, std::string_view path,
                                                 Progress& progress) {
    auto set = std::make_shared<RowSet>();
    set->m_root = root;
    PG_TRY(set->addMatches(path, nullptr, progress));
    return std::shared_ptr<const RowSet>(std::move(set));
}

Result<std::shared_ptr<const RowSet>> RowSet::ofType(const Node& root, const MessageType& type,
                                                     Progress& progress) {
    std::set<std::string> names;
    forEachReachableField(root.interpretation()->type, [&](const FieldType& field) {
        if (field.isRepeated && field.message == &type)
            names.insert(field.name);
    });
    auto set = std::make_shared<RowSet>();
    set->m_root = root;
    for (const std::string& name : names)
        PG_TRY(set->addMatches(".." + name, &type, progress));
    return std::shared_ptr<const RowSet>(std::move(set));
}

Status RowSet::addMatches(std::string_view path, const MessageType* onlyType, Progress& progress) {
    const Result<Path> parsed = Path::parse(path);
    PG_TRY(parsed);
    const auto keep = [&](const Node& match) {
        if (!onlyType || (match.field() && match.field()->message == onlyType))
            add(match);
        return !progress.isCancelled();
    };
    PG_TRY(parsed->forEach(m_root, keep, {.expandLists = false}, progress));
    if (m_count > std::numeric_limits<std::int32_t>::max())
        return Error{
            Error::Kind::Limit, QObject::tr("A table holds at most two billion rows. Narrow the path."), {}};
    return unlessCancelled(progress);
}

void RowSet::add(const Node& match) {
    if (!match.hasElements() || (match.kind() == Node::Kind::Scalar && match.isElement()))
        return addRow(match);
    const Count count = match.count();
    if (count < longList && m_parts.size() >= mostSmallParts) {
        match.forEach([&](const Node& element) {
            addRow(element);
            return true;
        });
    } else if (count > 0) {
        m_parts.push_back({Part::WholeList, m_count, match});
        m_count += count;
    }
}

void RowSet::addRow(const Node& row) {
    const Part* last = m_parts.empty() ? nullptr : &m_parts.back();
    const Node list = row.isElement() ? row.parent() : Node();
    const bool continuesList =
        list && last && last->kind == Part::SomeElements && &last->node.data() == &list.data();
    if (continuesList) {
        m_parts.back().places.push_back(row.index());
    } else if (list && list.count() >= longList) {
        m_parts.push_back({Part::SomeElements, m_count, list, {row.index()}});
    } else if (!isFoundByOffset(row)) {
        m_parts.push_back({Part::OneNode, m_count, row});
    } else {
        if (!last || last->kind != Part::Offsets)
            m_parts.push_back({Part::Offsets, m_count});
        m_parts.back().places.push_back(row.range().begin);
    }
    ++m_count;
}

std::vector<Node> RowSet::nodes(std::span<const RowNumber> rows) const {
    std::vector<Node> nodes;
    nodes.reserve(rows.size());
    while (nodes.size() < rows.size()) {
        const auto next = std::ranges::upper_bound(m_parts, Count{rows[nodes.size()]}, {}, &Part::firstRow);
        const Part& part = *std::prev(next);
        const Range held{part.firstRow, next == m_parts.end() ? m_count : next->firstRow};
        std::vector<Count> places;
        for (std::size_t i = nodes.size(); i < rows.size() && held.contains(rows[i]); ++i)
            places.push_back(part.places.empty() ? rows[i] - held.begin : part.places[rows[i] - held.begin]);

        if (part.kind == Part::WholeList || part.kind == Part::SomeElements)
            std::ranges::move(elementsAt(part.node, places), std::back_inserter(nodes));
        else if (part.kind == Part::Offsets && std::ranges::is_sorted(places))
            m_root.locate(places, [&](const Node& row) { nodes.push_back(row); });
        else
            std::ranges::transform(places, std::back_inserter(nodes),
                                   [&](Offset at) { return part.node ? part.node : m_root.locate(at); });
    }
    return nodes;
}

std::optional<Count> RowSet::findIn(const Part& part, const Node& row) const {
    const auto placeOf = [&](Count wanted) {
        const auto found = std::ranges::find(part.places, wanted);
        return found == part.places.end() ? std::nullopt : std::optional<Count>(found - part.places.begin());
    };
    if (part.kind == Part::Offsets)
        return isFoundByOffset(row) ? placeOf(row.range().begin) : std::nullopt;
    const Node counterpart = part.kind == Part::OneNode ? row : row.isElement() ? row.parent() : Node();
    if (!counterpart || counterpart.depth() != part.node.depth() || counterpart.path() != part.node.path())
        return std::nullopt;
    return part.kind == Part::SomeElements ? placeOf(row.index())
           : part.kind == Part::OneNode    ? 0
                                           : row.index();
}

std::optional<RowNumber> RowSet::rowAround(const Node& node) const {
    for (Node row = node; row.isPresent(); row = row.parent()) {
        for (const Part& part : m_parts) {
            if (const std::optional<Count> index = findIn(part, row))
                return static_cast<RowNumber>(part.firstRow + *index);
        }
    }
    return std::nullopt;
}

std::optional<Count> Rows::indexOf(RowNumber number) const {
    const Count index = m_order ? std::ranges::find(*m_order, number) - m_order->begin() : Count{number};
    return index < count() ? std::optional(index) : std::nullopt;
}

std::vector<Node> Rows::nodes(Count from, Count to) const {
    std::vector<RowNumber> numbers;
    numbers.reserve(to - from);
    for (Count index = from; index < to; ++index)
        numbers.push_back(numberAt(index));
    return m_set->nodes(numbers);
}

Rows Rows::within(std::vector<Range> ranges) const {
    std::ranges::sort(ranges, {}, &Range::begin);
    std::vector<RowNumber> numbers;
    Count next = 0;
    for (const Range& range : ranges) {
        for (next = std::max(next, range.begin); next < std::min(range.end, count()); ++next)
            numbers.push_back(numberAt(next));
    }
    return Rows(m_set, std::make_shared<const std::vector<RowNumber>>(std::move(numbers)));
}

Selection Rows::asSelection() const {
    std::vector<RowNumber> numbers(count());
    for (Count index = 0; index < count(); ++index)
        numbers[index] = numberAt(index);
    if (!std::ranges::is_sorted(numbers))
        std::ranges::sort(numbers);
    Selection selection;
    if (numbers.size() < 2 || !m_set->isOneList()) {
        for (Node& row : m_set->nodes(numbers))
            selection.add(std::move(row));
        return selection;
    }
    const Node list = at(0).parent();
    Range run;
    for (const RowNumber number : numbers) {
        if (number != run.end) {
            selection.addElements(list, run.begin, run.end);
            run.begin = number;
        }
        run.end = Count{number} + 1;
    }
    selection.addElements(list, run.begin, run.end);
    return selection;
}

Count Rows::chunkSize() const {
    constexpr Offset bytesInChunk = 1 << 20;
    const Offset rowSize =
        m_set ? m_set->root().snapshot().bytes().size() / std::max<Count>(1, m_set->count()) : 0;
    // Packed numbers are indexed in longer segments, and each chunk starts by reading from a segment's start.
    const Count mostInChunk = rowSize < 10 ? 4096 : 1024;
    return std::clamp<Count>(bytesInChunk / (rowSize + 1), 1, mostInChunk);
}

} // namespace pg
