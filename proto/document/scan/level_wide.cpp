#include "proto/document/scan/level_wide.h"

#include "proto/document/scan/item_reader.h"

namespace pg {
namespace {

void prefetch([[maybe_unused]] const char* address, [[maybe_unused]] std::uintptr_t distance = 0) {
#ifdef __GNUC__
    __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(address) + distance));
#endif
}

void prefetchBeyond(const char* address) {
    for (std::uintptr_t line = 0; line < 4; ++line)
        prefetch(address, 2048 + 64 * line);
}

bool isKept(const Item& item) {
    return item.form == Form::Damage || (item.type && !item.type->isRepeated);
}

} // namespace

/// Cuts a level into segments, adopting those that the cache already has.
class Level::WideScan {
public:
    WideScan(Level& level, Effort effort, Progress& progress)
        : m_level(level), m_effort(effort), m_progress(progress),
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
                // With a reader of its own, since these must not run out of a glance's budget.
                if (known->contents->hasSingulars)
                    keepSingulars(Reader(part, m_level.m_body), *part.rope, known->singulars());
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

    /// The whole level, or as much as was scanned.
    Segment finish() {
        std::vector<Offset> begins(m_segments.size());
        std::ranges::transform(m_segments, begins.begin(), [](const Segment& s) { return s.begin.at; });
        std::vector<Segment> bundled = bundledWhereReusable(std::move(m_segments));
        // Levels of middling width are many and quick to scan, so keeping theirs would cost more than it
        // saves.
        constexpr Count fewestWorthKeeping = 12;
        if (m_learnt && m_level.m_body.cache && m_leaves >= fewestWorthKeeping)
            m_level.m_body.cache->remember(m_level.m_body, bundled, begins);
        return bundleOf(std::move(bundled));
    }

private:
    enum class Outcome : std::uint8_t { More, End, Unfinished };

    static constexpr Count segmentItems = 256;
    static constexpr Count numbersPerItem = 16; ///< Packed numbers are that much quicker to read.
    static constexpr Offset segmentBytes = 32 << 10;
    static constexpr Count glanceItems = 4096;
    static constexpr Offset glanceTextBytes = 1 << 20;

    template <typename Reader>
    void keepSingulars(Reader reader, const Rope& bytes, const std::vector<Cursor>& places) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            // Concatenated files have thousands, each on a page of its own.
            if (constexpr std::size_t lead = 8; i + lead < places.size()) {
                const Chunk chunk = bytes.chunkAt(places[i + lead].at);
                prefetch(chunk.data, places[i + lead].at - chunk.range.begin);
            }
            reader.seek(places[i]);
            reader.next(m_level.m_items.emplace_back());
        }
    }

    template <typename Reader>
    Outcome readSegment(Reader& reader, const Span& part, Offset nextKnown, bool isKnown) {
        auto contents = std::make_shared<Segment::Contents>();
        const Cursor begin = contents->origin = reader.cursor();
        const Offset stop = std::min(nextKnown, begin.at + segmentBytes);
        Outcome outcome = Outcome::More;
        Offset previousRun = begin.run;
        const Count perItem = begin.run >= 0 && m_level.m_body.syntax != Syntax::Text ? numbersPerItem : 1;
        Count count = 0;
        Item item;
        m_hashes.clear();
        while (outcome == Outcome::More &&
               ((count < segmentItems * perItem && reader.cursor().at < stop) || !reader.canPause())) {
            const Cursor before = reader.cursor();
            if (!reader.next(item)) {
                outcome = Outcome::End;
                break;
            }
            ++count;
            // Each length leads to the next field, so without this every step waits for memory.
            if (item.value.data)
                prefetchBeyond(item.value.data + item.value.size());
            SlotTotals& slot = contents->tallies.of(item);
            slot.add(item, std::exchange(previousRun, item.run));
            note(*contents, item, before);
            if (const Count alike = reader.skipNumbers(segmentItems * perItem - count, stop); alike > 0) {
                count += alike;
                slot.elements += alike;
                slot.bytes += reader.cursor().at - item.end;
            }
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
        contents->tallies.seal();
        contents->keyHashes = m_hashes;
        contents->keys = std::ssize(m_hashes);
        add({begin, end, std::move(contents)});
        return outcome;
    }

    void note(Segment::Contents& contents, const Item& item, Cursor before) {
        if (isMapEntry(item))
            m_hashes.push_back(hashOfEntry(item));
        if (isKept(item)) {
            m_level.m_items.push_back(item);
            contents.singulars.push_back(before);
            contents.hasSingulars = true;
        }
        // An Any that text spells out is two items at one place.
        if (item.flaw != Flaw::None || item.form == Form::Damage || item.form == Form::TypeUrl)
            contents.isReusable = false;
    }

    void add(Segment segment) {
        m_leaves += segment.contents->leaves;
        m_progress.advance(segment.end.at - segment.begin.at);
        m_segments.push_back(std::move(segment));
    }

    Level& m_level;
    Effort m_effort;
    Progress& m_progress;
    ScanCache::Segments m_known;
    Count m_itemsRead = 0;
    Count m_leaves = 0;
    std::vector<Segment> m_segments;
    std::vector<std::uint64_t> m_hashes; ///< Of the leaf being read.
    bool m_learnt = false;
};

void Level::scanWide(Effort effort, Progress& progress) {
    m_items = std::vector<Item>();
    m_wide = std::make_unique<Wide>();
    WideScan scan(*this, effort, progress);
    const auto scanPart = [&](const Span& part) {
        return withItemReader(part, m_body, [&](auto& reader) { return scan.scanPart(reader, part); });
    };
    m_isComplete = scanPart(m_body.span) && std::ranges::all_of(m_body.laterParts, scanPart);
    m_wide->whole = scan.finish();
    resolveSingulars();
    resolveWideMaps();
}

void Level::resolveWideMaps() {
    const std::vector<std::uint64_t> repeated =
        m_body.cache ? m_body.cache->checkedMaps().repeatedHashesOf(m_wide->whole)
                     : repeatedHashesOf(m_wide->whole);
    if (repeated.empty())
        return;
    const auto isRepeated = [&](std::uint64_t hash) { return std::ranges::binary_search(repeated, hash); };
    std::map<std::tuple<const FieldType*, std::uint64_t, std::string>, Offset> latest;
    std::vector<Offset> overridden;
    const auto note = [&](const Item& item) {
        if (isMapEntry(item) && isRepeated(hashOfEntry(item))) {
            Value key = readKey(item);
            const auto [entry, isNew] =
                latest.try_emplace({item.type, key.bits, std::move(key.bytes)}, item.begin);
            if (!isNew)
                overridden.push_back(std::exchange(entry->second, item.begin));
        }
        return true;
    };
    forEachLeaf(
        m_wide->whole, nullptr, [](const PlacedSegment& segment) { return segment.contents->keys > 0; },
        [&](const PlacedSegment& leaf) {
            return std::ranges::none_of(leaf.contents->keyHashes, isRepeated) || forEachInLeaf(leaf, note);
        });
    std::ranges::sort(overridden);
    m_wide->overriddenEntries = std::move(overridden);
}

void Level::Wide::forEachLeafWith(std::uint64_t hash, const SlotKey& map,
                                  const std::function<bool(const PlacedSegment&)>& visit) const {
    // Sorting the hashes takes as long as reading through them this often.
    constexpr int mostPlainLookUps = 200;
    const auto hasMap = [](const PlacedSegment& segment) { return segment.tally != nullptr; };
    const auto visitIfThere = [&](const PlacedSegment& leaf) {
        return std::ranges::count(leaf.contents->keyHashes, hash) == 0 || visit(leaf);
    };
    if (m_lookUps < mostPlainLookUps) {
        ++m_lookUps;
        forEachLeaf(whole, &map, hasMap, visitIfThere);
        return;
    }
    std::call_once(m_indexing, [&] {
        m_leavesByKey.reserve(whole.contents->keys);
        const auto addKeys = [&](const PlacedSegment& leaf) {
            for (const std::uint64_t key : leaf.contents->keyHashes)
                m_leavesByKey.add(key, static_cast<std::uint32_t>(leaf.firstLeaf));
            return true;
        };
        forEachLeaf(whole, nullptr, [](const PlacedSegment&) { return true; }, addKeys);
        m_leavesByKey.seal();
    });
    Count tried = -1;
    for (const HashIndex::Entry entry : m_leavesByKey.of(hash)) {
        const Count leaf = entry.number;
        if (std::exchange(tried, leaf) != leaf && !visitIfThere(leafOf(whole, leaf, &map)))
            return;
    }
}

bool Level::forEachInLeaf(const PlacedSegment& leaf, const Visit& visit, const SlotKey* slot,
                          Count skipped) const {
    Span part = m_body.partAt(leaf.begin.at);
    const bool endsUnfinished = !m_isComplete && m_body.syntax == Syntax::Text &&
                                leaf.firstLeaf + 1 == leafCount() && leaf.end.run < 0;
    if (endsUnfinished)
        part = part.sub(part.begin, leaf.end.at);

    auto kept = std::ranges::lower_bound(m_items, leaf.begin.at, {}, &Item::begin);
    return withItemReader(part, m_body, [&](auto& reader) {
        reader.seek(leaf.begin);
        for (Item item; (reader.cursor() != leaf.end || !reader.canPause()) && reader.next(item);) {
            if (isKept(item) && kept != m_items.end())
                item = *kept++;
            else if (endsUnfinished && item.flaw == Flaw::UnclosedBlock)
                item.flaw = Flaw::Unfinished;
            if (skipped > 0) {
                if (slot->matches(item) && item.form != Form::EmptyRun)
                    skipped -= 1 + reader.skipNumbers(skipped - 1, leaf.end.at);
                continue;
            }
            if (isMapEntry(item))
                item.isOverridden = std::ranges::binary_search(m_wide->overriddenEntries, item.begin);
            if (!visit(item))
                return false;
        }
        return true;
    });
}

} // namespace pg
