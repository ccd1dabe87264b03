#pragma once

#include "proto/document/lens/overview.h"
#include "proto/document/scan/item_reader.h"
#include "proto/io/name_hashes.h"
#include "proto/io/parallel.h"
#include "proto/lenses/support/fields.h"

#include <array>

// For reading every node of a graph that may have millions.
namespace pg {

/// Shares a list out among the cores. `read(item, tally)` adds an element to the tally of its batch, and
/// `add(tally)` gets the tallies in order, on the calling thread.
template <typename Tally, typename Read, typename Add>
void tallyElements(const Fields& message, std::string_view list, Progress& progress, const Read& read,
                   const Add& add) {
    const FieldType* field = message.field(list);
    const Level& level = message.level();
    if (!field || !field->isRepeated || !field->message)
        return;
    const std::vector<Level::Batch> batches = level.batches();
    const auto readBatch = [&](Count index) {
        Tally tally{};
        level.forEachInBatch(batches[index], [&](const Item& item) {
            if (item.type == field && item.form != Form::EmptyRun)
                read(item, tally);
            return true;
        });
        return tally;
    };
    mapInOrder(std::ssize(batches), readBatch, [&](const Tally& tally) {
        add(tally);
        return !progress.isCancelled();
    });
}

/// Visits the occurrences of one or two string fields in an element of `message`, without scanning a level.
template <typename Visit>
void forEachString(const Fields& message, const Item& element, std::array<const FieldType*, 2> fields,
                   const Visit& visit) {
    if (element.form != Form::Bytes && element.form != Form::Block)
        return;
    const Body body = message.level().body().inner(element.value, element.type->message);
    std::string scratch;
    withItemReader(element.value, body, [&](auto& reader) {
        for (Item item; reader.next(item);)
            if (item.type && (item.type == fields[0] || item.type == fields[1]) &&
                item.form != Form::EmptyRun)
                visit(stringOf(item, scratch), item);
    });
}

/// A field of a list's elements, or null.
const FieldType* elementField(const Fields& message, std::string_view list, std::string_view name);

struct ParameterCount {
    Count elements = 0;
    Count tensors = 0;

    void add(const Dimensions& shape) { add(ParameterCount{elementCount(shape).value_or(0), 1}); }
    void add(const ParameterCount& more);

    /// `one` and `many` say what kind of tensor was counted, and `source` where they are listed.
    OverviewItem toItem(const Node& source, const QString& one, const QString& many) const;
};

/// Counts a model's operations.
class OpCounts {
public:
    /// Adds the elements of a list, by one of their fields.
    void add(const Node& message, std::string_view list, std::string_view opField, Progress& progress);

    Count total() const { return m_total; }

    /// Most frequent first, each leading to its first node.
    OverviewItem toItem(const Node& mainList) const;

private:
    struct Use {
        Count count = 0;
        std::string firstPath;
        std::string test;
    };

    std::map<std::string, Use> m_uses;
    Count m_total = 0;
};

} // namespace pg
