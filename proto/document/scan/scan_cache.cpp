#include "proto/document/scan/scan_cache.h"

#include "proto/schema/schema_set.h"

#include <algorithm>

namespace pg {
namespace {

std::optional<Segment> moved(const Segment& segment, const OffsetMap& edit) {
    if (edit.touches({segment.begin.at, segment.end.at}))
        return std::nullopt;
    const auto move = [&](Cursor cursor) -> std::optional<Cursor> {
        const std::optional<Offset> at = edit.map(cursor.at);
        const std::optional<Offset> run = cursor.run < 0 ? cursor.run : edit.map(cursor.run);
        return at && run ? std::optional(Cursor{*at, *run}) : std::nullopt;
    };
    const std::optional<Cursor> begin = move(segment.begin);
    const std::optional<Cursor> end = move(segment.end);
    return begin && end ? std::optional(Segment{*begin, *end, segment.contents}) : std::nullopt;
}

void keepUntouched(const Segment& segment, const OffsetMap& edit, std::vector<Segment>& kept) {
    if (std::optional<Segment> survivor = moved(segment, edit))
        return kept.push_back(*std::move(survivor));
    for (const Segment& part : segment.parts())
        keepUntouched(part, edit, kept);
}

bool comesEarlier(const Segment& a, const Segment& b) {
    return std::pair(a.begin.at, b.end.at) < std::pair(b.begin.at, a.end.at);
}

} // namespace

ScanCache::Key ScanCache::keyOf(const Body& body) {
    return {isBareList(body.syntax) ? nullptr : body.type, body.syntax};
}

ScanCache::Segments ScanCache::segments(const Body& body) const {
    static const Segments none = std::make_shared<const std::vector<Segment>>();
    const Key key = keyOf(body);
    const std::scoped_lock lock(m_mutex);
    const auto found = m_entries.find(key);
    return found == m_entries.end() || (key.first && found->second.schemas.expired())
               ? none
               : found->second.segments;
}

void ScanCache::remember(const Body& body, std::span<const Segment> segments,
                         std::span<const Offset> replaced) {
    auto merged = std::make_shared<std::vector<Segment>>();
    // A glance must not undo what a full scan has learnt meanwhile.
    std::ranges::copy_if(*this->segments(body), std::back_inserter(*merged), [&](const Segment& old) {
        return old.end.at > segments.back().end.at || !std::ranges::binary_search(replaced, old.begin.at);
    });
    const auto added = merged->insert(merged->end(), segments.begin(), segments.end());
    std::ranges::inplace_merge(*merged, added, comesEarlier);

    const Key key = keyOf(body);
    const std::scoped_lock lock(m_mutex);
    m_entries[key] = {key.first ? key.first->schemas().weak_from_this() : std::weak_ptr<const SchemaSet>(),
                      std::move(merged)};
}

void ScanCache::inherit(const ScanCache& earlier, const OffsetMap& edit) {
    m_blockEnds.inherit(earlier.m_blockEnds, edit);
    // After many changes they would only keep the old keys alive.
    if (constexpr std::size_t fewShifts = 1024; edit.shifts().size() <= fewShifts)
        m_checkedMaps.inherit(earlier.m_checkedMaps);
    const std::scoped_lock lock(m_mutex, earlier.m_mutex);
    for (const auto& [key, entry] : earlier.m_entries) {
        if (key.first && entry.schemas.expired())
            continue;
        auto kept = std::make_shared<std::vector<Segment>>();
        kept->reserve(entry.segments->size());
        for (const Segment& segment : *entry.segments)
            keepUntouched(segment, edit, *kept);
        // A level may lie inside a bundle of another of the same type.
        if (!std::ranges::is_sorted(*kept, comesEarlier))
            std::ranges::sort(*kept, comesEarlier);
        m_entries[key] = {entry.schemas, std::move(kept)};
    }
}

} // namespace pg
