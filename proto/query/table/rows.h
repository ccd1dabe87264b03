#pragma once

#include "proto/document/selection.h"

namespace pg {

using RowNumber = std::uint32_t;

/// What a path matches, as rows: the elements of each list or map, and any other match itself. It keeps
/// indexes and offsets rather than nodes. Immutable and thread-safe.
class RowSet {
public:
    static Result<std::shared_ptr<const RowSet>> of(const Node& root, std::string_view path,
                                                    Progress& progress = Progress::unwatched());

    /// Every message of a type that is in a repeated field, wherever in the document that is.
    static Result<std::shared_ptr<const RowSet>> ofType(const Node& root, const MessageType& type,
                                                        Progress& progress = Progress::unwatched());

    const Node& root() const { return m_root; }
    Count count() const { return m_count; }

    /// Whether the rows are the elements of one list, so that a row's number is its index.
    bool isOneList() const { return m_parts.size() == 1 && m_parts.front().kind == Part::WholeList; }

    std::vector<Node> nodes(std::span<const RowNumber> rows) const;

    /// The row that is or holds a node of the same snapshot.
    std::optional<RowNumber> rowAround(const Node& node) const;

private:
    /// Consecutive rows that are found in one way.
    struct Part {
        enum Kind : std::uint8_t { WholeList, SomeElements, Offsets, OneNode };

        Kind kind = OneNode;
        Count firstRow = 0;
        Node node;
        std::vector<Count> places; ///< Indexes in the list, or offsets in the snapshot.
    };

    Status addMatches(std::string_view path, const MessageType* onlyType, Progress& progress);
    void add(const Node& match);
    void addRow(const Node& row);
    std::optional<Count> findIn(const Part& part, const Node& row) const;

    Node m_root;
    std::vector<Part> m_parts;
    Count m_count = 0;
};

/// Some rows of a set, in some order. Cheap to copy.
class Rows {
public:
    using Order = std::shared_ptr<const std::vector<RowNumber>>;

    Rows() = default;

    /// With no order, all of them as they are in the file.
    explicit Rows(std::shared_ptr<const RowSet> set, Order order = {})
        : m_set(std::move(set)), m_order(std::move(order)) {}

    const std::shared_ptr<const RowSet>& set() const { return m_set; }
    const Order& order() const { return m_order; }

    Count count() const { return m_order ? std::ssize(*m_order) : m_set ? m_set->count() : 0; }
    RowNumber numberAt(Count index) const {
        return m_order ? (*m_order)[index] : static_cast<RowNumber>(index);
    }
    std::optional<Count> indexOf(RowNumber number) const;

    Node at(Count index) const { return nodes(index, index + 1).front(); }
    std::vector<Node> nodes(Count from, Count to) const;

    /// Only those in some ranges of indexes, each once.
    Rows within(std::vector<Range> ranges) const;

    /// In the order of the file.
    Selection asSelection() const;

    /// How many make a fair share of work for one thread.
    Count chunkSize() const;

private:
    std::shared_ptr<const RowSet> m_set;
    Order m_order;
};

} // namespace pg
