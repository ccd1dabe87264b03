#include "proto/document/scan/key_hashes.h"

#include "proto/io/name_hashes.h"
#include "proto/io/parallel.h"

namespace pg {
namespace {

using Hashes = std::vector<std::uint64_t>;
using ContentsList = std::vector<const Segment::Contents*>;

/// Fewer keys than this are checked in well under a millisecond.
constexpr Count manyKeys = 1 << 14;

template <typename Visit>
void forEachHash(const Segment::Contents& contents, const Visit& visit) {
    for (const std::uint64_t hash : contents.keyHashes)
        visit(hash);
    for (const Segment& part : contents.parts) {
        if (part.contents->keys > 0)
            forEachHash(*part.contents, visit);
    }
}

void sortWithoutRepeats(Hashes& hashes) {
    std::ranges::sort(hashes);
    hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
}

/// Among the `count` hashes that leave `share` when masked.
Hashes repeatedInShare(const Segment::Contents& contents, std::uint64_t mask, std::uint64_t share,
                       Count count) {
    Hashes repeated;
    NameHashes seen(count);
    NameHashes listed;
    forEachHash(contents, [&](std::uint64_t hash) {
        if ((hash & mask) == share && !seen.insert(hash) && listed.insert(hash))
            repeated.push_back(hash);
    });
    return repeated;
}

/// Puts the parts of the bundles of one height in their place, and sorts all by address.
void openBundles(ContentsList& list, int height) {
    ContentsList opened;
    for (const Segment::Contents* contents : list) {
        if (contents->height < height) {
            opened.push_back(contents);
            continue;
        }
        for (const Segment& part : contents->parts)
            opened.push_back(part.contents.get());
    }
    std::ranges::sort(opened);
    list = std::move(opened);
}

template <typename List>
List withoutThoseOf(const List& list, const List& others) {
    List rest;
    std::ranges::set_difference(list, others, std::back_inserter(rest));
    return rest;
}

/// The hashes that `now` has more often than `earlier`; nothing unless they share all but a few leaves.
std::optional<Hashes> addedHashes(const Segment::Contents& earlier, const Segment::Contents& now) {
    constexpr std::size_t mostChanged = 32;
    ContentsList gone{&earlier};
    ContentsList fresh{&now};
    for (int height = std::max(earlier.height, now.height); height > 0; --height) {
        openBundles(gone, height);
        openBundles(fresh, height);
        std::tie(gone, fresh) = std::pair(withoutThoseOf(gone, fresh), withoutThoseOf(fresh, gone));
        if (gone.size() + fresh.size() > mostChanged * height)
            return std::nullopt;
    }
    const auto hashesOf = [](const ContentsList& leaves) {
        Hashes hashes;
        for (const Segment::Contents* leaf : leaves)
            hashes.insert(hashes.end(), leaf->keyHashes.begin(), leaf->keyHashes.end());
        std::ranges::sort(hashes);
        return hashes;
    };
    return withoutThoseOf(hashesOf(fresh), hashesOf(gone));
}

/// Nothing when it is quicker to check every key.
std::optional<Hashes> repeatedSince(const Segment::Contents& earlier, const Hashes& repeatedEarlier,
                                    const Segment::Contents& now) {
    constexpr std::size_t mostSuspects = 8;
    std::optional<Hashes> suspects = addedHashes(earlier, now);
    if (!suspects || suspects->size() + repeatedEarlier.size() > mostSuspects)
        return std::nullopt;
    suspects->insert(suspects->end(), repeatedEarlier.begin(), repeatedEarlier.end());
    sortWithoutRepeats(*suspects);
    std::erase_if(*suspects, [&](std::uint64_t suspect) {
        Count times = 0;
        forEachHash(now, [&](std::uint64_t hash) { times += hash == suspect ? 1 : 0; });
        return times < 2;
    });
    return suspects;
}

} // namespace

/// A large map is checked a share at a time, which keeps the table small and suits the cores.
Hashes repeatedHashesOf(const Segment& bundle) {
    const Segment::Contents& contents = *bundle.contents;
    if (contents.keys < 2)
        return {};
    std::vector<Count> counts(contents.keys < 16 * manyKeys ? 1 : 16);
    const std::uint64_t mask = counts.size() - 1;
    forEachHash(contents, [&](std::uint64_t hash) { ++counts[hash & mask]; });
    Hashes repeated;
    mapInOrder(
        std::ssize(counts),
        [&](Count share) { return repeatedInShare(contents, mask, share, counts[share]); },
        [&](const Hashes& some) {
            repeated.insert(repeated.end(), some.begin(), some.end());
            return true;
        });
    std::ranges::sort(repeated);
    return repeated;
}

Hashes CheckedMaps::repeatedHashesOf(const Segment& bundle) {
    constexpr std::size_t mostKept = 4;
    if (bundle.contents->keys < manyKeys)
        return pg::repeatedHashesOf(bundle);
    std::optional<Hashes> repeated;
    std::shared_ptr<const Segment::Contents> superseded;
    for (const Checked& earlier : latest()) {
        repeated = repeatedSince(*earlier.contents, *earlier.repeated, *bundle.contents);
        if (repeated) {
            superseded = earlier.contents;
            break;
        }
    }
    if (!repeated)
        repeated = pg::repeatedHashesOf(bundle);
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_latest, [&](const Checked& checked) { return checked.contents == superseded; });
    m_latest.insert(m_latest.begin(), {bundle.contents, std::make_shared<const Hashes>(*repeated)});
    m_latest.resize(std::min(m_latest.size(), mostKept));
    return *repeated;
}

std::vector<CheckedMaps::Checked> CheckedMaps::latest() const {
    const std::scoped_lock lock(m_mutex);
    return m_latest;
}

void CheckedMaps::inherit(const CheckedMaps& earlier) {
    std::vector<Checked> known = earlier.latest();
    const std::scoped_lock lock(m_mutex);
    m_latest = std::move(known);
}

} // namespace pg
