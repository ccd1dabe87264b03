#include "proto/document/scan/level.h"

#include "proto/document/scan/item_reader.h"
#include "proto/document/scan/level_wide.h"

#include <QVarLengthArray>

namespace pg {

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
    m_items.reserve(8);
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
    std::vector<Slot> all;
    if (m_wide) {
        std::ranges::transform(m_wide->indexedSlots, std::back_inserter(all), &Wide::IndexedSlot::slot);
        return all;
    }
    Offset previousRun = -1;
    for (const Item& item : m_items) {
        const auto found =
            std::find_if(all.rbegin(), all.rend(), [&](const Slot& slot) { return slot.key.matches(item); });
        Slot& slot = found == all.rend() ? all.emplace_back(Slot{SlotKey::of(item)}) : *found;
        slot.add(item, std::exchange(previousRun, item.run));
    }
    return all;
}

Level::Slot Level::slot(const SlotKey& key) const {
    if (m_wide) {
        const Wide::IndexedSlot* found = m_wide->find(key);
        return found ? found->slot : Slot{key};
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
    const Wide::IndexedSlot* indexed = m_wide->find(key);
    if (!indexed || from >= indexed->slot.elements)
        return;
    auto stop = std::prev(std::ranges::upper_bound(indexed->stops, from, {}, &Wide::Stop::before));
    from -= stop->before;
    while (stop != indexed->stops.end() && forEachInSegment(stop->segment, filter))
        ++stop;
}

void Level::forEachItem(const Visit& visit) const {
    for (Count batch = 0; batch < batchCount() && forEachInBatch(batch, visit);)
        ++batch;
}

std::optional<std::pair<Item, Count>> Level::findEntry(const FieldType& map, const Value& key) const {
    const SlotKey slotKey{&map};
    std::optional<std::pair<Item, Count>> found;
    Count index = 0;
    const auto look = [&](const Item& item) {
        if (item.type != &map || !isMapEntry(item))
            return true;
        if (!item.isOverridden && readKey(item) == key)
            found.emplace(item, index);
        ++index;
        return !found;
    };
    if (!m_wide) {
        std::ranges::find_if_not(m_items, look);
    } else if (const Wide::IndexedSlot* indexed = m_wide->find(slotKey)) {
        const std::uint64_t hash = hashOfKey(map, key.bits, key.bytes);
        for (const Wide::Stop& stop : indexed->stops) {
            const std::vector<std::uint64_t>& hashes = m_wide->segments[stop.segment].contents->keyHashes;
            index = stop.before;
            if (std::ranges::find(hashes, hash) != hashes.end() && !forEachInSegment(stop.segment, look))
                break;
        }
    }
    return found;
}

std::vector<Item> Level::overriddenEntries(const FieldType& map) const {
    std::vector<Item> entries;
    if (m_wide && m_wide->overriddenEntries.empty())
        return entries;
    forEachItem([&](const Item& item) {
        if (item.type == &map && item.isOverridden)
            entries.push_back(item);
        return true;
    });
    return entries;
}

std::optional<std::pair<Item, Count>> Level::itemAround(Offset at) const {
    Count batch = 0;
    if (m_wide)
        batch =
            std::ranges::upper_bound(m_wide->segments, at, {}, [](const Segment& s) { return s.end.at; }) -
            m_wide->segments.begin();
    std::optional<Item> found;
    for (; batch < batchCount(); ++batch) {
        const auto look = [&](const Item& item) {
            if ((item.form == Form::TypeUrl ? item.value.end : item.end) > at)
                found = item;
            return !found;
        };
        if (!forEachInBatch(batch, look))
            break;
    }
    if (!found)
        return std::nullopt;

    const SlotKey key = SlotKey::of(*found);
    Count index = 0;
    if (m_wide)
        index = std::ranges::lower_bound(m_wide->find(key)->stops, static_cast<std::size_t>(batch), {},
                                         &Wide::Stop::segment)
                    ->before;
    forEachInBatch(batch, [&](const Item& item) {
        index += item.begin < found->begin && item.form != Form::EmptyRun && key.matches(item) ? 1 : 0;
        return item.begin < found->begin;
    });
    return std::pair(*found, index);
}

Count Level::batchCount() const {
    return m_wide ? std::ssize(m_wide->segments) : 1;
}

bool Level::forEachInBatch(Count batch, const Visit& visit) const {
    return m_wide ? forEachInSegment(static_cast<std::size_t>(batch), visit)
                  : std::ranges::all_of(m_items, std::cref(visit));
}

Offset Level::batchSize(Count batch) const {
    return m_wide ? m_wide->segments[batch].end.at - m_wide->segments[batch].begin.at : m_body.span.size();
}

} // namespace pg
