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

bool startsEarlier(const Segment& a, const Segment& b) {
    return a.begin.at < b.begin.at;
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

void ScanCache::remember(const Body& body, std::span<const Segment> segments) {
    const Segments old = this->segments(body);
    auto merged = std::make_shared<std::vector<Segment>>();
    merged->reserve(old->size() + segments.size());
    auto next = old->begin();
    for (const Segment& segment : segments) {
        for (; next != old->end() && startsEarlier(*next, segment); ++next)
            merged->push_back(*next);
        merged->push_back(segment);
        while (next != old->end() && next->begin.at == segment.begin.at)
            ++next;
    }
    merged->insert(merged->end(), next, old->end());

    const Key key = keyOf(body);
    const std::scoped_lock lock(m_mutex);
    m_entries[key] = {key.first ? key.first->schemas().weak_from_this() : std::weak_ptr<const SchemaSet>(),
                      std::move(merged)};
}

void ScanCache::inherit(const ScanCache& earlier, const OffsetMap& edit) {
    m_blockEnds.inherit(earlier.m_blockEnds, edit);
    const std::scoped_lock lock(m_mutex, earlier.m_mutex);
    for (const auto& [key, entry] : earlier.m_entries) {
        if (key.first && entry.schemas.expired())
            continue;
        auto kept = std::make_shared<std::vector<Segment>>();
        kept->reserve(entry.segments->size());
        for (const Segment& segment : *entry.segments) {
            if (std::optional<Segment> survivor = moved(segment, edit))
                kept->push_back(std::move(*survivor));
        }
        m_entries[key] = {entry.schemas, std::move(kept)};
    }
}

} // namespace pg
