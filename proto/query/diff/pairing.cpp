#include "proto/query/diff/pairing.h"

#include "proto/query/chunks.h"
#include "proto/query/diff/align.h"
#include "proto/query/diff/fingerprint.h"
#include "proto/query/elements.h"
#include "proto/schema/identifying_field.h"

#include <map>

namespace pg {
namespace {

/// The elements of one list that lie between the start and the end that it shares with the other.
struct Middle {
    explicit Middle(const Node& list) : elements(list), range{0, elements.count()} {}

    bool isText() const { return elements.level().body().syntax == Syntax::Text; }
    Body bodyOf(const Item& item) const {
        return elements.level().body().inner(item.value, elements.messageTypeOf(item));
    }

    std::vector<Item> items(Range indexes) const {
        std::vector<Item> found;
        found.reserve(indexes.size());
        elements.forEach(indexes.begin, indexes.end, [&](const Item& item, Count) { found.push_back(item); });
        return found;
    }

    /// From the first of some elements to the last, if those bytes alone decide what the elements are.
    std::optional<Field> stretchOf(Range indexes) const {
        if (constexpr Count quickerOneByOne = 32; indexes.size() <= quickerOneByOne)
            return std::nullopt;
        const Level& level = elements.level();
        Item first = elements.at(indexes.begin);
        const Item last = elements.at(indexes.end - 1);
        if (level.hasOverriddenEntries() || !level.body().laterParts.empty() || first.run != last.run ||
            (first.isInRun() && isText()) || (first.type && first.type->hasClosedEnum))
            return std::nullopt;
        first.value = {first.value.rope, first.begin, last.end};
        return first;
    }

    /// Fills in the hashes that are 0.
    template <typename Hash>
    void hashAll(Progress& progress, const Hash& hash) {
        hashes.resize(range.size());
        const auto fill = [&](Count from, Count to) {
            Fingerprinter fingerprinter;
            if (std::find(hashes.begin() + from, hashes.begin() + to, 0) == hashes.begin() + to)
                return true;
            elements.forEach(range.begin + from, range.begin + to, [&](const Item& item, Count index) {
                if (std::uint64_t& slot = hashes[index - range.begin]; slot == 0)
                    slot = hash(*this, item, fingerprinter);
            });
            return true;
        };
        mapChunks(range.size(), elements.chunkSize(), fill, [&](bool) { return !progress.isCancelled(); });
    }

    void forget(Range stretch) { std::fill(hashes.begin() + stretch.begin, hashes.begin() + stretch.end, 0); }

    Elements elements;
    Range range;
    std::vector<std::uint64_t> hashes; ///< Counted from the start of the range, as are gaps.
};

bool isWrittenAlike(const Item& left, const Item& right) {
    return left.form == right.form && left.bits == right.bits && left.isOverridden == right.isOverridden &&
           left.value.hasSameBytes(right.value);
}

/// The indexes in one side of a gap that did not move. They may be many millions, and mostly none did.
class Unmoved {
public:
    template <typename HasMoved>
    Unmoved(Range range, const HasMoved& hasMoved) : m_range(range) {
        for (Count i = range.begin; i < range.end; ++i) {
            if (hasMoved(i))
                m_unmovedBefore.push_back(i - range.begin - std::ssize(m_unmovedBefore));
        }
    }

    std::size_t size() const { return m_range.size() - m_unmovedBefore.size(); }

    Count operator[](std::size_t rank) const {
        const auto wanted = static_cast<Count>(rank);
        return m_range.begin + wanted +
               (std::ranges::upper_bound(m_unmovedBefore, wanted) - m_unmovedBefore.begin());
    }

private:
    Range m_range;
    std::vector<Count> m_unmovedBefore; ///< For each one that moved.
};

/// Which of the unmoved on the right goes with each of those on the left, by rank.
struct Partners {
    std::size_t inOrder = 0; ///< So many at the start go with those of their own rank.
    std::map<std::size_t, std::size_t> chosen;

    std::optional<std::size_t> of(std::size_t left) const {
        const auto found = chosen.find(left);
        return left < inOrder ? left : found != chosen.end() ? std::optional(found->second) : std::nullopt;
    }
};

/// From 0 to 1.
double shareInCommon(const std::vector<std::uint64_t>& left, const std::vector<std::uint64_t>& right) {
    std::vector<std::uint64_t> common;
    std::ranges::set_intersection(left, right, std::back_inserter(common));
    return 2 * static_cast<double>(common.size()) /
           static_cast<double>(std::max<std::size_t>(1, left.size() + right.size()));
}

/// Narrows in passes, each dearer than the last and each on what the last one left: the same bytes at either
/// end, the same bytes anywhere in order, the same key in order, the same key out of order, and likeness.
class Pairer {
public:
    using Visit = std::function<bool(std::span<const Pairing>)>;

    Pairer(const Node& left, const Node& right, bool isForPatching, const Visit& visit, Progress& progress)
        : m_left(left), m_right(right),
          m_isMap(left.kind() == Node::Kind::Map && right.kind() == Node::Kind::Map),
          m_isForPatching(isForPatching), m_visit(visit), m_progress(progress) {}

    bool run() {
        if (isOneSyntax())
            trimEnds();
        const Gap whole{{0, m_left.range.size()}, {0, m_right.range.size()}};
        if (whole.left.empty() || whole.right.empty()) {
            pairLeftovers(whole);
            return flush();
        }
        learnKind();
        const bool isLone = whole.left.size() == 1 && whole.right.size() == 1;
        const bool isQuickToHash = !isLone && (isOneSyntax() || !m_holdsMessages);
        const std::vector<Gap> gaps = isQuickToHash ? gapsInBytes() : std::vector{whole};
        if (m_isMap || (m_holdsMessages && (!isLone || !m_identity.empty())))
            pairByKey(gaps);
        else
            std::ranges::for_each(gaps, [&](const Gap& gap) { pairLeftovers(gap); });
        return flush();
    }

private:
    bool isOneSyntax() const { return m_left.isText() == m_right.isText(); }

    void trimEnds() {
        const Count head = sharedRun(false);
        m_left.range.begin = m_right.range.begin = head;
        const Count tail = sharedRun(true);
        m_left.range.end -= tail;
        m_right.range.end -= tail;
    }

    Count sharedRun(bool isFromEnd) const {
        const auto countAlike = [&](Count from, Count to) {
            const auto indexesIn = [&](const Middle& side) {
                return isFromEnd ? Range{side.range.end - to, side.range.end - from} : Range{from, to};
            };
            if (const std::optional<Field> ours = m_left.stretchOf(indexesIn(m_left))) {
                const std::optional<Field> theirs = m_right.stretchOf(indexesIn(m_right));
                if (theirs && ours->form == theirs->form && ours->isInRun() == theirs->isInRun() &&
                    ours->value.hasSameBytes(theirs->value))
                    return std::pair(to - from, true);
            }
            const auto read = [&](const Middle& side) {
                std::vector<Item> items = side.items(indexesIn(side));
                if (isFromEnd)
                    std::ranges::reverse(items);
                return items;
            };
            const std::vector<Item> left = read(m_left);
            const std::vector<Item> right = read(m_right);
            const Count alike = std::ranges::mismatch(left, right, isWrittenAlike).in1 - left.begin();
            return std::pair(alike, alike == to - from);
        };
        Count run = 0;
        mapChunks(std::min(m_left.range.size(), m_right.range.size()), m_left.elements.chunkSize(),
                  countAlike, [&](std::pair<Count, bool> chunk) {
                      run += chunk.first;
                      return chunk.second && !m_progress.isCancelled();
                  });
        return run;
    }

    void learnKind() {
        const Item first = m_left.elements.at(m_left.range.begin);
        const MessageType* type = m_left.elements.messageTypeOf(first);
        m_holdsMessages = Fingerprinter::isMessage(first, type);
        if (type && !m_isMap)
            m_identity = identifyingField(*type);
        else if (!type && first.form == Form::Block)
            m_identity = {"name"};
    }

    template <typename Hash>
    void hashBoth(const Hash& hash) {
        m_left.hashAll(m_progress, hash);
        m_right.hashAll(m_progress, hash);
    }

    std::vector<Gap> gapsInBytes() {
        hashBoth([&](const Middle& side, const Item& item, Fingerprinter& fingerprinter) {
            if (!m_holdsMessages)
                return fingerprinter.ofItem(item, nullptr, side.elements.level());
            const auto shape = static_cast<std::uint64_t>(item.form) + (item.isOverridden ? 64 : 0);
            return hashPair(fingerprinter.ofBytes(item.value) + item.bits, shape);
        });
        return alignValues(m_left.hashes, m_right.hashes);
    }

    std::uint64_t keyOf(const Middle& side, const Item& item, Fingerprinter& fingerprinter) const {
        if (m_isMap) {
            return withKey(item, [&](ValueType, std::uint64_t bits, std::string_view bytes) {
                return hashPair(hashBytes(bytes) + (item.isOverridden ? 1 : 0), bits);
            });
        }
        const MessageType* type = side.elements.messageTypeOf(item);
        if (!m_identity.empty() && Fingerprinter::isMessage(item, type)) {
            if (const auto identity = fingerprinter.ofField(side.bodyOf(item), m_identity))
                return *identity;
        }
        return fingerprinter.ofItem(item, type, side.elements.level());
    }

    void pairByKey(const std::vector<Gap>& gaps) {
        for (const Gap& gap : m_left.hashes.empty() ? std::span<const Gap>() : gaps) {
            m_left.forget(gap.left);
            m_right.forget(gap.right);
        }
        hashBoth([&](const Middle& side, const Item& item, Fingerprinter& prints) {
            return keyOf(side, item, prints);
        });

        std::vector<Gap> leftovers;
        for (const Gap& gap : gaps) {
            std::ranges::copy(align(m_left.hashes, m_right.hashes, gap), std::back_inserter(leftovers));
        }
        findMoves(leftovers);
        auto leftover = leftovers.begin();
        for (const Gap& gap : gaps) {
            for (Count left = gap.left.begin, right = gap.right.begin;
                 left < gap.left.end || right < gap.right.end;) {
                if (leftover == leftovers.end() || leftover->left.begin != left ||
                    leftover->right.begin != right) {
                    add(left++, right++);
                    continue;
                }
                pairLeftovers(*leftover);
                left = leftover->left.end;
                right = leftover++->right.end;
            }
        }
    }

    void findMoves(const std::vector<Gap>& leftovers) {
        const auto sortedKeys = [&](const Middle& side, Range Gap::* part) {
            std::vector<std::pair<std::uint64_t, Count>> keys;
            for (const Gap& gap : leftovers) {
                for (Count i = (gap.*part).begin; i < (gap.*part).end; ++i)
                    keys.emplace_back(side.hashes[i], i);
            }
            std::ranges::sort(keys);
            return keys;
        };
        m_movedTo.assign(m_left.range.size(), -1);
        m_isMovedHere.assign(m_right.range.size(), false);
        const auto right = sortedKeys(m_right, &Gap::right);
        auto other = right.begin();
        for (const auto& [key, index] : sortedKeys(m_left, &Gap::left)) {
            while (other != right.end() && other->first < key)
                ++other;
            if (other != right.end() && other->first == key) {
                m_movedTo[index] = other->second;
                m_isMovedHere[other++->second] = true;
            }
        }
    }

    Count movedTo(Count left) const { return m_movedTo.empty() ? -1 : m_movedTo[left]; }

    /// An edit drops the changes inside an element that it moves, and skips a move to where the element is.
    bool canMove(Count left, Count position) {
        const auto contentOf = [&](const Middle& side, Count index) {
            const Item item = side.elements.at(side.range.begin + index);
            return m_fingerprinter.ofItem(item, side.elements.messageTypeOf(item), side.elements.level());
        };
        return !m_isForPatching || m_isMap ||
               (movedTo(left) != position && contentOf(m_left, left) == contentOf(m_right, movedTo(left)));
    }

    void pairLeftovers(const Gap& gap) {
        const Unmoved lefts(gap.left, [&](Count i) { return movedTo(i) >= 0; });
        const Unmoved rights(gap.right, [&](Count i) { return !m_isMovedHere.empty() && m_isMovedHere[i]; });
        const Partners partners = partnersOf(lefts, rights);
        std::size_t rank = 0;
        std::size_t unpaired = 0;
        Count position = gap.right.begin;
        for (Count left = gap.left.begin; left < gap.left.end && m_goesOn; ++left) {
            const std::optional<std::size_t> right = movedTo(left) < 0 ? partners.of(rank++) : std::nullopt;
            if (!right) {
                const bool isRewritten = movedTo(left) >= 0 && !canMove(left, position);
                add(left, isRewritten ? -1 : movedTo(left), position);
                if (isRewritten)
                    add(-1, movedTo(left));
                continue;
            }
            while (unpaired != *right)
                add(-1, rights[unpaired++]);
            add(left, rights[unpaired++]);
            position = rights[*right] + 1;
        }
        while (unpaired < rights.size())
            add(-1, rights[unpaired++]);
    }

    Partners partnersOf(const Unmoved& lefts, const Unmoved& rights) {
        constexpr std::size_t mostWeighed = 500;
        Partners partners;
        const std::size_t shorter = std::min(lefts.size(), rights.size());
        if (m_isMap || shorter == 0 || m_progress.isCancelled())
            return partners;
        const bool takesAny = m_isForPatching || !isIdentified(m_left, lefts[0]);
        const bool isWeighed =
            m_holdsMessages && shorter <= mostWeighed && (!takesAny || lefts.size() != rights.size());
        if (isWeighed)
            pairByLikeness(lefts, rights, takesAny ? 0 : alikeEnough, partners);
        else if (takesAny || mostlyAlike(lefts, rights))
            partners.inOrder = shorter;
        return partners;
    }

    bool isIdentified(const Middle& side, Count index) {
        return !m_identity.empty() &&
               m_fingerprinter.ofField(side.bodyOf(side.elements.at(side.range.begin + index)), m_identity);
    }

    /// Each element of the shorter side takes the likest of the few that it could pair with in order.
    void pairByLikeness(const Unmoved& lefts, const Unmoved& rights, double least, Partners& partners) {
        constexpr std::size_t mostCandidates = 16;
        const bool isLeftShorter = lefts.size() <= rights.size();
        const std::size_t shorter = std::min(lefts.size(), rights.size());
        const std::size_t slack = std::max(lefts.size(), rights.size()) - shorter;
        std::size_t next = 0;
        for (std::size_t i = 0; i < shorter; ++i) {
            std::optional<std::size_t> best;
            double bestLikeness = -1;
            next = std::max(next, i);
            for (std::size_t j = next; j <= std::min(i + slack, next + mostCandidates); ++j) {
                const double alike = likeness(lefts[isLeftShorter ? i : j], rights[isLeftShorter ? j : i]);
                if (alike >= least && alike > bestLikeness)
                    std::tie(best, bestLikeness) = std::pair(j, alike);
            }
            if (best) {
                partners.chosen[isLeftShorter ? i : *best] = isLeftShorter ? *best : i;
                next = *best + 1;
            }
        }
    }

    bool mostlyAlike(const Unmoved& lefts, const Unmoved& rights) {
        constexpr std::size_t samples = 16;
        double sum = 0;
        for (std::size_t i = 0; i < samples; ++i) {
            const std::size_t at = i * std::min(lefts.size(), rights.size()) / samples;
            sum += likeness(lefts[at], rights[at]);
        }
        return sum >= alikeEnough * samples;
    }

    double likeness(Count left, Count right) {
        const Body before = m_left.bodyOf(m_left.elements.at(m_left.range.begin + left));
        const Body after = m_right.bodyOf(m_right.elements.at(m_right.range.begin + right));
        // Something that has another name and is also of another kind was not renamed.
        if (!m_identity.empty() && m_fingerprinter.ofScalarsExcept(before, m_identity.front()) !=
                                       m_fingerprinter.ofScalarsExcept(after, m_identity.front()))
            return 0;
        return shareInCommon(m_fingerprinter.ofParts(before), m_fingerprinter.ofParts(after));
    }

    void add(Count left, Count right, Count position = -1) {
        const auto inList = [](const Middle& side, Count index) {
            return index < 0 ? index : side.range.begin + index;
        };
        m_pairings.push_back({inList(m_left, left), inList(m_right, right), inList(m_right, position)});
        if (constexpr std::size_t mostAtOnce = 1 << 15; m_pairings.size() == mostAtOnce)
            flush();
    }

    bool flush() {
        m_goesOn = m_goesOn && m_visit(m_pairings);
        m_pairings.clear();
        return m_goesOn;
    }

    /// For elements with different names to count as one that was renamed.
    static constexpr double alikeEnough = 0.5;

    Middle m_left;
    Middle m_right;
    bool m_isMap;
    bool m_isForPatching;
    bool m_holdsMessages = false;
    bool m_goesOn = true;
    const Visit& m_visit;
    Progress& m_progress;
    std::vector<std::string> m_identity;
    std::vector<Count> m_movedTo;
    std::vector<bool> m_isMovedHere;
    Fingerprinter m_fingerprinter;
    std::vector<Pairing> m_pairings;
};

} // namespace

bool pairElements(const Node& left, const Node& right, bool isForPatching,
                  const std::function<bool(std::span<const Pairing>)>& visit, Progress& progress) {
    return Pairer(left, right, isForPatching, visit, progress).run();
}

} // namespace pg
