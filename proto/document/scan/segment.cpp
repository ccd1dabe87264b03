#include "proto/document/scan/segment.h"

#include "proto/io/runs.h"

#include <map>
#include <numeric>

namespace pg {
namespace {

constexpr std::ptrdiff_t mostParts = 32;
constexpr std::ptrdiff_t fewestParts = mostParts / 2;

Segment oneBundleOf(std::span<Segment> parts) {
    auto contents = std::make_shared<Segment::Contents>();
    contents->origin = parts.empty() ? Cursor() : parts.front().begin;
    contents->leaves = 0;
    contents->height = 1;
    std::vector<const Tallies*> tallies;
    tallies.reserve(parts.size());
    for (const Segment& part : parts) {
        tallies.push_back(&part.contents->tallies);
        contents->leaves += part.contents->leaves;
        contents->keys += part.contents->keys;
        contents->height = std::max(contents->height, part.contents->height + 1);
        contents->hasSingulars = contents->hasSingulars || part.contents->hasSingulars;
        contents->isReusable = contents->isReusable && part.contents->isReusable;
    }
    contents->tallies = Tallies::sumOf(tallies);
    contents->parts.assign(std::make_move_iterator(parts.begin()), std::make_move_iterator(parts.end()));
    return {contents->origin, parts.empty() ? Cursor() : parts.back().end, contents};
}

void appendBundles(std::span<Segment> parts, std::vector<Segment>& bundles) {
    for (auto count = (std::ssize(parts) + mostParts - 1) / mostParts; count > 0; --count) {
        const std::size_t size = parts.size() / count;
        bundles.push_back(oneBundleOf(parts.first(size)));
        parts = parts.subspan(size);
    }
}

void addSingulars(const Segment::Contents& contents, Cursor now, std::vector<Cursor>& places) {
    for (const Cursor singular : contents.singulars)
        places.push_back(contents.placed(singular, now));
    for (const Segment& part : contents.parts) {
        if (part.contents->hasSingulars)
            addSingulars(*part.contents, contents.placed(part.begin, now), places);
    }
}

struct LeafWalk {
    const SlotKey* slot;
    const std::function<bool(const PlacedSegment&)>& isWanted;
    const std::function<bool(const PlacedSegment&)>& visit;

    bool walk(const PlacedSegment& bundle) const {
        PlacedSegment segment = bundle;
        for (const Segment& part : bundle.contents->parts) {
            segment.begin = bundle.contents->placed(part.begin, bundle.begin);
            segment.end = bundle.contents->placed(part.end, bundle.begin);
            segment.contents = part.contents.get();
            segment.tally = slot ? part.contents->tallies.find(*slot) : nullptr;
            if (isWanted(segment) && !(part.contents->height == 0 ? visit(segment) : walk(segment)))
                return false;
            segment.firstLeaf += part.contents->leaves;
            segment.elementsBefore += segment.tally ? segment.tally->elements : 0;
        }
        return true;
    }
};

} // namespace

void Tallies::seal() {
    constexpr std::size_t mostSearchedInTurn = 8;
    if (m_all.size() <= mostSearchedInTurn)
        return;
    m_all.shrink_to_fit();
    m_byKey.resize(m_all.size());
    std::iota(m_byKey.begin(), m_byKey.end(), 0U);
    std::ranges::sort(m_byKey, {}, [&](std::uint32_t i) -> const SlotKey& { return m_all[i].key; });
}

Tallies Tallies::sumOf(std::span<const Tallies* const> parts) {
    Tallies sum;
    std::map<SlotKey, std::size_t> places;
    std::size_t place = 0;
    for (const Tallies* part : parts) {
        for (const SlotTotals& tally : part->m_all) {
            if (sum.m_all.empty() || sum.m_all[place].key != tally.key)
                place = places.try_emplace(tally.key, sum.m_all.size()).first->second;
            SlotTotals& total =
                place < sum.m_all.size() ? sum.m_all[place] : sum.m_all.emplace_back(SlotTotals{tally.key});
            total.elements += tally.elements;
            total.bytes += tally.bytes;
            total.hasRuns = total.hasRuns || tally.hasRuns;
        }
    }
    sum.seal();
    return sum;
}

const SlotTotals* Tallies::find(const SlotKey& key) const {
    if (m_byKey.empty()) {
        const auto found = std::ranges::find(m_all, key, &SlotTotals::key);
        return found == m_all.end() ? nullptr : &*found;
    }
    const auto found =
        std::ranges::partition_point(m_byKey, [&](std::uint32_t i) { return m_all[i].key < key; });
    return found != m_byKey.end() && m_all[*found].key == key ? &m_all[*found] : nullptr;
}

/// A run that began before the segment may have moved by another distance.
Cursor Segment::Contents::placed(Cursor cursor, Cursor now) const {
    const Offset shift = now.at - origin.at;
    return {cursor.at + shift, cursor.run < 0             ? cursor.run
                               : cursor.run == origin.run ? now.run
                                                          : cursor.run + shift};
}

std::vector<Segment> Segment::parts() const {
    std::vector<Segment> now;
    now.reserve(contents->parts.size());
    for (const Segment& part : contents->parts)
        now.push_back(
            {contents->placed(part.begin, begin), contents->placed(part.end, begin), part.contents});
    return now;
}

std::vector<Cursor> Segment::singulars() const {
    std::vector<Cursor> places;
    addSingulars(*contents, begin, places);
    return places;
}

std::vector<Segment> bundledWhereReusable(std::vector<Segment> segments) {
    const auto heightOf = [](const Segment& segment) { return segment.contents->height; };
    // An edit opens one bundle at each height, so the low ones close first.
    for (int height = 0; std::ssize(segments) >= fewestParts &&
                         height <= heightOf(*std::ranges::max_element(segments, {}, heightOf));
         ++height) {
        const auto fits = [&](const Segment& s) { return s.contents->isReusable && heightOf(s) <= height; };
        const auto stayApart = [&](const Segment& a, const Segment& b) {
            return !fits(a) || !fits(b) || a.end != b.begin;
        };
        std::vector<Segment> shorter;
        for (const std::span<Segment> run : runsOf(std::span(segments), stayApart)) {
            if (std::ssize(run) >= fewestParts)
                appendBundles(run, shorter);
            else
                std::ranges::move(run, std::back_inserter(shorter));
        }
        segments = std::move(shorter);
    }
    return segments;
}

Segment bundleOf(std::vector<Segment> segments) {
    while (std::ssize(segments) > 4 * mostParts) {
        std::vector<Segment> bundles;
        appendBundles(segments, bundles);
        segments = std::move(bundles);
    }
    return oneBundleOf(segments);
}

bool forEachLeaf(const Segment& bundle, const SlotKey* slot,
                 const std::function<bool(const PlacedSegment&)>& isWanted,
                 const std::function<bool(const PlacedSegment&)>& visit) {
    return LeafWalk{slot, isWanted, visit}.walk({bundle.begin, bundle.end, bundle.contents.get()});
}

bool forEachLeafIn(const Segment& bundle, Range numbers, const SlotKey* slot,
                   const std::function<bool(const PlacedSegment&)>& visit) {
    const auto hasSome = [&](const PlacedSegment& segment) {
        return segment.firstLeaf < numbers.end &&
               numbers.begin < segment.firstLeaf + segment.contents->leaves;
    };
    return forEachLeaf(bundle, slot, hasSome, visit);
}

PlacedSegment leafOf(const Segment& bundle, Count number, const SlotKey* slot) {
    PlacedSegment found;
    const auto keep = [&](const PlacedSegment& leaf) {
        found = leaf;
        return false;
    };
    forEachLeafIn(bundle, {number, number + 1}, slot, keep);
    return found;
}

} // namespace pg
