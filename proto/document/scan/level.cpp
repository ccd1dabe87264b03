#include "proto/document/scan/level.h"

#include "proto/document/scan/item_reader.h"
#include "proto/document/scan/level_wide.h"

#include <QVarLengthArray>

namespace pg {
namespace {

bool hasKey(const Item& entry, const Value& key) {
    return withKey(entry, [&](ValueType type, std::uint64_t bits, std::string_view bytes) {
        return bytes == key.bytes && bits == key.bits && type == key.type;
    });
}

} // namespace

/// Keeps every item, and notes whether any rule can apply, since for most messages none does.
struct Level::NarrowScan {
    static constexpr std::size_t mostItems = 1024;
    static constexpr Offset mostTextBytes = 128 << 10;

    static constexpr Item blank{}; ///< Copying it is quicker than the block fill that zeroing becomes.

    std::vector<Item>& items;
    Effort effort;
    std::uint64_t seenGroups = 0;
    bool mayRepeatGroup = false;
    int mapEntries = 0;

    /// False when the level turns out to be wide.
    template <typename Reader>
    bool operator()(Reader& reader) {
        constexpr bool isText = std::is_same_v<Reader, TextItemReader>;
        if constexpr (isText) {
            if (effort == Effort::Glance)
                reader.limitSkipping(mostTextBytes);
        }
        // Read in place: copying an item straight after its small stores stalls the processor.
        while (!reader.atEnd()) {
            if (items.size() == mostItems)
                return false;
            Item& item = items.emplace_back(blank);
            reader.next(item);
            if (isText && (item.end - items.front().begin > mostTextBytes || item.flaw == Flaw::Unfinished))
                return false;
            if (item.type)
                note(*item.type);
        }
        return true;
    }

    void note(const FieldType& field) {
        if (field.isRepeated) {
            mapEntries += field.isMap ? 1 : 0;
            return;
        }
        const std::uint64_t bit = std::uint64_t{1} << (field.group % 64);
        mayRepeatGroup = mayRepeatGroup || (seenGroups & bit) != 0;
        seenGroups |= bit;
    }
};

Level::Level() = default;
Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

void Level::scan(const Body& body, Effort effort, Progress& progress) {
    m_body = body;
    m_items.clear();
    // Nodes keep their levels, and most messages are tiny.
    m_items.reserve(body.type && body.type->isMapEntry() ? 2 : std::min<Offset>(8, 1 + body.span.size() / 4));
    m_wide.reset();
    m_isComplete = true;

    NarrowScan narrow{m_items, effort};
    const auto fits = [&](const Span& part) {
        return withItemReader(part, body, [&](auto& reader) { return narrow(reader); });
    };
    if (!fits(body.span) || !std::ranges::all_of(body.laterParts, fits)) [[unlikely]]
        return scanWide(effort, progress);
    if (narrow.mayRepeatGroup)
        resolveSingulars();
    if (narrow.mapEntries > 1)
        resolveNarrowMaps();
}

void Level::resolveSingulars() {
    struct Group {
        Item* winner = nullptr;
        bool wasSwitched = false; ///< Another member came in between, which discards all before it.
    };
    QVarLengthArray<Group, 32> groups(m_body.type ? m_body.type->groupCount() : 0);
    std::ranges::fill(groups, Group());
    for (auto item = m_items.rbegin(); item != m_items.rend(); ++item) {
        if (!item->type || item->type->isRepeated)
            continue;
        Group& group = groups[item->type->group];
        if (!group.winner) {
            group.winner = &*item;
            continue;
        }
        group.wasSwitched = group.wasSwitched || item->type != group.winner->type;
        item->isMerged = item->type->message && !group.wasSwitched;
        item->isOverridden = !item->isMerged;
        group.winner->hasParts = group.winner->hasParts || item->isMerged;
    }
}

void Level::resolveNarrowMaps() {
    QVarLengthArray<std::pair<std::uint64_t, Item*>, 16> entries;
    for (Item& item : m_items) {
        if (isMapEntry(item))
            entries.push_back({hashOfEntry(item), &item});
    }
    std::ranges::sort(entries);
    for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
        Item& item = *entry->second;
        for (auto later = entry + 1;
             later != entries.end() && later->first == entry->first && !item.isOverridden; ++later)
            item.isOverridden = later->second->type == item.type && readKey(*later->second) == readKey(item);
    }
}

const Item* Level::winner(const FieldType& field) const {
    const auto last =
        std::find_if(m_items.rbegin(), m_items.rend(), [&](const Item& item) { return item.type == &field; });
    return last == m_items.rend() || last->isOverridden ? nullptr : &*last;
}

Body Level::mergedBodyOf(const Item& item, const MessageType* type, std::vector<Span>& parts) const {
    parts.clear();
    for (const Item& part : m_items) {
        if (part.type == item.type && !part.isOverridden)
            parts.push_back(part.value);
    }
    Body body = m_body.inner(parts.front(), type);
    body.laterParts = std::span(parts).subspan(1);
    return body;
}

std::vector<Level::Slot> Level::allSlots() const {
    if (m_wide)
        return m_wide->whole.contents->tallies.all();
    Tallies tallies;
    Offset previousRun = -1;
    for (const Item& item : m_items)
        tallies.of(item).add(item, std::exchange(previousRun, item.run));
    return std::move(tallies).all();
}

Level::Slot Level::slot(const SlotKey& key) const {
    if (m_wide) {
        const Slot* found = m_wide->whole.contents->tallies.find(key);
        return found ? *found : Slot{key};
    }
    Slot slot{key};
    Offset previousRun = -1;
    for (const Item& item : m_items) {
        if (key.matches(item))
            slot.add(item, std::exchange(previousRun, item.run));
    }
    return slot;
}

void Level::forEachElement(const SlotKey& key, Count from, const Visit& visit) const {
    const auto filter = [&](const Item& item) {
        return !key.matches(item) || item.form == Form::EmptyRun || from-- > 0 || visit(item);
    };
    if (!m_wide) {
        std::ranges::find_if_not(m_items, filter);
        return;
    }
    const Count first = std::exchange(from, 0);
    forEachLeaf(
        m_wide->whole, &key,
        [&](const PlacedSegment& segment) {
            return segment.tally && segment.elementsBefore + segment.tally->elements > first;
        },
        [&](const PlacedSegment& leaf) {
            return forEachInLeaf(leaf, std::cref(filter), &key, first - leaf.elementsBefore);
        });
}

void Level::forEachItem(const Visit& visit) const {
    forEachInBatch({{0, leafCount()}}, visit);
}

void Level::forEachLastItem(const Visit& visit) const {
    forEachInBatch({{leafCount() - 1, leafCount()}}, visit);
}

std::optional<std::pair<Item, Count>> Level::findEntry(const FieldType& map, const Value& key) const {
    std::optional<std::pair<Item, Count>> found;
    Count index = 0;
    const auto look = [&](const Item& item) {
        if (item.type != &map || !isMapEntry(item))
            return true;
        if (!item.isOverridden && hasKey(item, key))
            found.emplace(item, index);
        ++index;
        return !found;
    };
    if (!m_wide) {
        std::ranges::find_if_not(m_items, look);
        return found;
    }
    m_wide->forEachLeafWith(hashOfKey(map, key.bits, key.bytes), {&map}, [&](const PlacedSegment& leaf) {
        index = leaf.elementsBefore;
        return forEachInLeaf(leaf, look);
    });
    return found;
}

std::vector<Item> Level::overriddenEntries(const FieldType& map) const {
    std::vector<Item> entries;
    if (!hasOverriddenEntries())
        return entries;
    forEachItem([&](const Item& item) {
        if (item.type == &map && item.isOverridden)
            entries.push_back(item);
        return true;
    });
    return entries;
}

bool Level::hasOverriddenEntries() const {
    const auto isOne = [](const Item& item) { return item.isOverridden && isMapEntry(item); };
    return m_wide ? !m_wide->overriddenEntries.empty() : std::ranges::any_of(m_items, isOne);
}

void Level::forEachAround(
    std::span<const Offset> offsets,
    const std::function<void(const Item&, Count, std::span<const Offset>)>& visit) const {
    Tallies inBatch;
    const PlacedSegment* leaf = nullptr;
    SlotTotals earlier{{}, -1}; // In the leaves before this one.
    const auto look = [&](const Item& item) {
        SlotTotals& slot = inBatch.of(item);
        const Offset end = item.form == Form::TypeUrl ? item.value.end : item.end;
        if (offsets.front() < end) {
            if (earlier.elements < 0 || earlier.key != slot.key)
                earlier = {slot.key,
                           leaf ? leafOf(m_wide->whole, leaf->firstLeaf, &slot.key).elementsBefore : 0};
            const auto count =
                static_cast<std::size_t>(std::ranges::lower_bound(offsets, end) - offsets.begin());
            visit(item, earlier.elements + slot.elements, offsets.first(count));
            offsets = offsets.subspan(count);
        }
        slot.add(item, -1);
        return !offsets.empty() && (!leaf || offsets.front() < leaf->end.at);
    };
    if (offsets.empty())
        return;
    if (!m_wide) {
        std::ranges::find_if_not(m_items, look);
        return;
    }
    forEachLeaf(
        m_wide->whole, nullptr,
        [&](const PlacedSegment& segment) { return offsets.front() < segment.end.at; },
        [&](const PlacedSegment& next) {
            leaf = &next;
            inBatch = {};
            earlier.elements = -1;
            forEachInLeaf(next, std::cref(look));
            return !offsets.empty();
        });
}

Count Level::leafCount() const {
    return m_wide ? m_wide->whole.contents->leaves : 1;
}

std::vector<Level::Batch> Level::batches() const {
    constexpr Offset batchBytes = 256 << 10;
    if (!m_wide)
        return {{{0, 1}, m_body.span.size()}};
    std::vector<Batch> batches;
    forEachLeafIn(m_wide->whole, {0, leafCount()}, nullptr, [&](const PlacedSegment& leaf) {
        const Offset bytes = leaf.end.at - leaf.begin.at;
        if (batches.empty() || batches.back().bytes + bytes > batchBytes)
            batches.push_back({{leaf.firstLeaf, leaf.firstLeaf}});
        ++batches.back().leaves.end;
        batches.back().bytes += bytes;
        return true;
    });
    return batches;
}

bool Level::forEachInBatch(const Batch& batch, const Visit& visit) const {
    if (!m_wide)
        return std::ranges::all_of(m_items, std::cref(visit));
    return forEachLeafIn(m_wide->whole, batch.leaves, nullptr,
                         [&](const PlacedSegment& leaf) { return forEachInLeaf(leaf, visit); });
}

} // namespace pg
