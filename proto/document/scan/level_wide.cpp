#include "proto/document/scan/level_wide.h"

#include "proto/document/scan/item_reader.h"

#include <bit>
#include <unordered_set>

namespace pg {
namespace {

void prefetch([[maybe_unused]] const char* address) {
#ifdef __GNUC__
    for (std::uintptr_t line = 0; line < 4; ++line)
        __builtin_prefetch(
            reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + 2048 + 64 * line));
#endif
}

bool isKept(const Item& item) {
    return item.form == Form::Damage || (item.type && !item.type->isRepeated);
}

/// The hashes that occur more than once. Open addressing, since a map of a million keys gets here on every
/// edit.
std::unordered_set<std::uint64_t> repeatedHashes(const std::vector<Segment>& segments) {
    std::size_t total = 0;
    for (const Segment& segment : segments)
        total += segment.contents->keyHashes.size();
    std::unordered_set<std::uint64_t> repeated;
    std::vector<std::uint64_t> table(std::bit_ceil(total + total / 2 + 1));
    const std::size_t mask = table.size() - 1;
    for (const Segment& segment : segments) {
        for (const std::uint64_t hash : segment.contents->keyHashes) {
            std::size_t place = (hash * 0x9e3779b97f4a7c15U >> 32) & mask;
            while (table[place] != 0 && table[place] != hash)
                place = (place + 1) & mask;
            if (table[place] == hash)
                repeated.insert(hash);
            table[place] = hash;
        }
    }
    return repeated;
}

} // namespace

/// Cuts a level into segments, adopting those that the cache already has.
class Level::WideScan {
public:
    WideScan(Level& level, Effort effort, Progress& progress)
        : m_level(level), m_wide(*level.m_wide), m_effort(effort), m_progress(progress),
          m_known(level.m_body.cache ? level.m_body.cache->segments(level.m_body)
                                     : std::make_shared<const std::vector<Segment>>()) {}

    /// False when it stops short.
    template <typename Reader>
    bool scanPart(Reader& reader, const Span& part) {
        if constexpr (std::is_same_v<Reader, TextItemReader>) {
            if (m_effort == Effort::Glance)
                reader.limitSkipping(glanceTextBytes);
        }
        auto known = m_known->begin();
        for (Cursor cursor = reader.cursor();;) {
            const auto skipKnownBefore = [&](Offset at) {
                if (known != m_known->end() && known->begin.at < at)
                    known = std::ranges::lower_bound(known, m_known->end(), at, {},
                                                     [](const Segment& s) { return s.begin.at; });
            };
            skipKnownBefore(cursor.at);
            const bool isKnown = known != m_known->end() && known->begin == cursor;
            if (isKnown && known->contents->isReusable && known->end.at < part.end) {
                cursor = known->end;
                add(*known++);
                continue;
            }
            if (m_progress.isCancelled() ||
                (m_effort == Effort::Glance && m_itemsRead >= glanceItems && !isKnown))
                return false;
            skipKnownBefore(cursor.at + 1);
            if (cursor != reader.cursor())
                reader.seek(cursor);
            const Outcome outcome =
                readSegment(reader, part, known == m_known->end() ? part.end + 1 : known->begin.at, isKnown);
            if (outcome != Outcome::More)
                return outcome == Outcome::End;
            cursor = reader.cursor();
        }
    }

    bool learntSomething() const { return m_learnt; }

private:
    enum class Outcome : std::uint8_t { More, End, Unfinished };

    static constexpr Count segmentItems = 512;
    static constexpr Count numbersPerItem = 8; ///< Packed numbers are that much quicker to read.
    static constexpr Offset segmentBytes = 128 << 10;
    static constexpr Count glanceItems = 4096;
    static constexpr Offset glanceTextBytes = 1 << 20;

    template <typename Reader>
    Outcome readSegment(Reader& reader, const Span& part, Offset nextKnown, bool isKnown) {
        auto contents = std::make_shared<Segment::Contents>();
        const Cursor begin = reader.cursor();
        const Offset stop = std::min(nextKnown, begin.at + segmentBytes);
        Outcome outcome = Outcome::More;
        Offset previousRun = begin.run;
        const Count perItem = begin.run >= 0 && m_level.m_body.syntax != Syntax::Text ? numbersPerItem : 1;
        Count count = 0;
        Item item;
        while (outcome == Outcome::More &&
               ((count < segmentItems * perItem && reader.cursor().at < stop) || !reader.canPause())) {
            if (!reader.next(item)) {
                outcome = Outcome::End;
                break;
            }
            ++count;
            // Each length leads to the next field, so without this every step waits for memory.
            if (item.value.data)
                prefetch(item.value.data + item.value.size());
            tally(*contents, item, std::exchange(previousRun, item.run));
            if (item.flaw == Flaw::Unfinished)
                outcome = Outcome::Unfinished;
        }
        if (count == 0)
            return outcome;
        const Cursor end = outcome == Outcome::Unfinished ? Cursor{item.end} : reader.cursor();
        // The last items may read differently when more follows, as it does after a glance at a prefix.
        contents->isReusable = contents->isReusable && end.at < part.end;
        m_learnt = m_learnt || contents->isReusable || !isKnown;
        // What has to be read again each time is free, or a glance would never get through it.
        m_itemsRead += isKnown ? 0 : count / perItem;
        add({begin, end, std::move(contents)});
        return outcome;
    }

    void tally(Segment::Contents& contents, const Item& item, Offset previousRun) {
        std::vector<Slot>& tallies = contents.tallies;
        const auto found = std::find_if(tallies.rbegin(), tallies.rend(),
                                        [&](const Slot& t) { return t.key.matches(item); });
        Slot& slot = found == tallies.rend() ? tallies.emplace_back(Slot{SlotKey::of(item)}) : *found;
        slot.add(item, previousRun);
        if (isMapEntry(item))
            contents.keyHashes.push_back(hashOfEntry(item));
        if (isKept(item))
            m_level.m_items.push_back(item);
        if (isKept(item) || item.flaw != Flaw::None)
            contents.isReusable = false;
    }

    void add(Segment segment) {
        for (const Slot& tally : segment.contents->tallies) {
            Wide::IndexedSlot& indexed = indexedSlot(tally.key);
            indexed.stops.push_back({m_wide.segments.size(), indexed.slot.elements});
            indexed.slot.elements += tally.elements;
            indexed.slot.bytes += tally.bytes;
            indexed.slot.hasRuns = indexed.slot.hasRuns || tally.hasRuns;
        }
        m_progress.advance(segment.end.at - segment.begin.at);
        m_wide.segments.push_back(std::move(segment));
    }

    Wide::IndexedSlot& indexedSlot(const SlotKey& key) {
        if (m_wide.indexedSlots.empty() || m_wide.indexedSlots[m_lastSlot].slot.key != key) {
            const auto [entry, isNew] = m_wide.slotNumbers.try_emplace(key, m_wide.indexedSlots.size());
            if (isNew)
                m_wide.indexedSlots.push_back({{key}, {}});
            m_lastSlot = entry->second;
        }
        return m_wide.indexedSlots[m_lastSlot];
    }

    Level& m_level;
    Wide& m_wide;
    Effort m_effort;
    Progress& m_progress;
    ScanCache::Segments m_known;
    Count m_itemsRead = 0;
    std::size_t m_lastSlot = 0;
    bool m_learnt = false;
};

void Level::scanWide(Effort effort, Progress& progress) {
    m_items.clear();
    m_wide = std::make_unique<Wide>();
    WideScan scan(*this, effort, progress);
    const auto scanPart = [&](const Span& part) {
        return withItemReader(part, m_body, [&](auto& reader) { return scan.scanPart(reader, part); });
    };
    m_isComplete = scanPart(m_body.span) && std::ranges::all_of(m_body.laterParts, scanPart);
    // Levels of middling width are many and quick to scan, so keeping theirs would cost more than it saves.
    constexpr std::size_t fewestWorthKeeping = 6;
    if (scan.learntSomething() && m_body.cache && m_wide->segments.size() >= fewestWorthKeeping)
        m_body.cache->remember(m_body, m_wide->segments);
    resolveSingulars();
    resolveWideMaps();
}

void Level::resolveWideMaps() {
    const std::unordered_set<std::uint64_t> repeated = repeatedHashes(m_wide->segments);
    if (repeated.empty())
        return;
    std::map<std::tuple<const FieldType*, std::uint64_t, std::string>, Offset> latest;
    std::vector<Offset> overridden;
    const auto note = [&](const Item& item) {
        if (isMapEntry(item) && repeated.contains(hashOfEntry(item))) {
            Value key = readKey(item);
            const auto [entry, isNew] =
                latest.try_emplace({item.type, key.bits, std::move(key.bytes)}, item.begin);
            if (!isNew)
                overridden.push_back(std::exchange(entry->second, item.begin));
        }
        return true;
    };
    for (std::size_t i = 0; i < m_wide->segments.size(); ++i) {
        if (std::ranges::any_of(m_wide->segments[i].contents->keyHashes,
                                [&](auto hash) { return repeated.contains(hash); }))
            forEachInSegment(i, note);
    }
    std::ranges::sort(overridden);
    m_wide->overriddenEntries = std::move(overridden);
}

bool Level::forEachInSegment(std::size_t index, const Visit& visit) const {
    const Segment& segment = m_wide->segments[index];
    Span part = m_body.partAt(segment.begin.at);
    const bool endsUnfinished = !m_isComplete && m_body.syntax == Syntax::Text &&
                                index + 1 == m_wide->segments.size() && segment.end.run < 0;
    if (endsUnfinished)
        part = part.sub(part.begin, segment.end.at);

    auto kept = std::ranges::lower_bound(m_items, segment.begin.at, {}, &Item::begin);
    return withItemReader(part, m_body, [&](auto& reader) {
        reader.seek(segment.begin);
        for (Item item; (reader.cursor() != segment.end || !reader.canPause()) && reader.next(item);) {
            if (isKept(item) && kept != m_items.end())
                item = *kept++;
            else if (endsUnfinished && item.flaw == Flaw::UnclosedBlock)
                item.flaw = Flaw::Unfinished;
            if (isMapEntry(item))
                item.isOverridden = std::ranges::binary_search(m_wide->overriddenEntries, item.begin);
            if (!visit(item))
                return false;
        }
        return true;
    });
}

} // namespace pg
