#pragma once

#include "proto/document/scan/item.h"

namespace pg {

/// The totals of each slot in some items, in the order in which the slots first occur.
class Tallies {
public:
    /// For counting items one by one.
    SlotTotals& of(const Item& item) {
        const auto found = std::find_if(m_all.rbegin(), m_all.rend(),
                                        [&](const SlotTotals& t) { return t.key.matches(item); });
        return found == m_all.rend() ? m_all.emplace_back(SlotTotals{SlotKey::of(item)}) : *found;
    }

    /// Call this between the last of() and the first find().
    void seal();

    /// Sealed.
    static Tallies sumOf(std::span<const Tallies* const> parts);

    const std::vector<SlotTotals>& all() const& { return m_all; }
    std::vector<SlotTotals> all() && { return std::move(m_all); }
    const SlotTotals* find(const SlotKey& key) const;

private:
    std::vector<SlotTotals> m_all;
    std::vector<std::uint32_t> m_byKey; ///< Empty when there are only a few.
};

/// Consecutive items of a wide level, counted but not kept: a leaf of a few hundred, or a bundle of segments.
/// Its contents hold wherever an edit moves it, so snapshots share them.
struct Segment {
    struct Contents {
        Cursor origin; ///< Where it began when it was made, which the places in it go by.
        Tallies tallies;
        std::vector<Cursor>
            singulars; ///< Where a leaf's singular fields can be read, which levels keep whole.
        std::vector<std::uint64_t> keyHashes; ///< Of a leaf's map entries.
        std::vector<Segment> parts;           ///< Of a bundle.
        Count leaves = 1;
        Count keys = 0;
        int height = 0;
        bool hasSingulars = false;
        bool isReusable = true; ///< Not if it holds damage or the last item, which what follows may alter.

        /// Where a place in it is, now that it begins at `now`.
        Cursor placed(Cursor cursor, Cursor now) const;
    };

    Cursor begin;
    Cursor end;
    std::shared_ptr<const Contents> contents;

    /// The parts of a bundle, where they are now.
    std::vector<Segment> parts() const;

    /// Where the singular fields of all its leaves are now.
    std::vector<Cursor> singulars() const;
};

/// Bundles neighbours that are reusable, and then the bundles, so that the list is short however long the
/// level is.
std::vector<Segment> bundledWhereReusable(std::vector<Segment> segments);

/// One bundle of them all.
Segment bundleOf(std::vector<Segment> segments);

/// A segment inside a bundle, with what comes before it there.
struct PlacedSegment {
    Cursor begin;
    Cursor end;
    const Segment::Contents* contents = nullptr;
    Count firstLeaf = 0;
    const SlotTotals* tally = nullptr; ///< Of the slot that was asked about, if it has any of that.
    Count elementsBefore = 0;          ///< In that slot.
};

/// Goes into the segments that `isWanted` picks, and visits the leaves among them in order, until `visit`
/// returns false; then it does so too. `slot` may be null.
bool forEachLeaf(const Segment& bundle, const SlotKey* slot,
                 const std::function<bool(const PlacedSegment&)>& isWanted,
                 const std::function<bool(const PlacedSegment&)>& visit);

/// The same for the leaves with some numbers.
bool forEachLeafIn(const Segment& bundle, Range numbers, const SlotKey* slot,
                   const std::function<bool(const PlacedSegment&)>& visit);

/// For `0 <= number < leaves`.
PlacedSegment leafOf(const Segment& bundle, Count number, const SlotKey* slot = nullptr);

} // namespace pg
