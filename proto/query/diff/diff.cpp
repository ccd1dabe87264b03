#include "proto/query/diff/diff.h"

#include "proto/query/chunks.h"
#include "proto/query/diff/fingerprint.h"
#include "proto/query/diff/ignored_paths.h"
#include "proto/query/diff/pairing.h"
#include "proto/query/elements.h"

#include <cmath>

namespace pg {
namespace {

using DifferenceVisitor = std::function<bool(const Difference&)>;

bool isListOrMap(const Node& node) {
    return node.kind() == Node::Kind::List || node.kind() == Node::Kind::Map;
}

/// Such a field means the same when it is absent as when it is zero.
bool lacksPresence(const Node& node) {
    return node.field() && !node.field()->hasPresence && !node.field()->isRepeated;
}

bool isNan(const Value& value) {
    return isFloating(value.type) && std::isnan(value.approximate());
}

bool hasSameValue(const Node& left, const Node& right) {
    if (left.kind() != right.kind())
        return false;
    const bool isNumber = left.kind() == Node::Kind::Scalar && isNumeric(left.valueType().type);
    if (!isNumber && left.syntax() == right.syntax() && left.syntax() != Syntax::Text)
        return left.valueType().form == right.valueType().form &&
               left.bytes().span().hasSameBytes(right.bytes().span());
    const Result<Value> before = left.value();
    const Result<Value> after = right.value();
    if (!before || !after)
        return !before && !after && left.bytes().span().hasSameBytes(right.bytes().span());
    // Text has only one NaN.
    return *before == *after || (left.syntax() != right.syntax() && isNan(*before) && isNan(*after));
}

/// Bytes are opened only when both sides hold the same kind of message.
bool opensBoth(const Node& left, const Node& right) {
    if (!left.hasFields() || !right.hasFields())
        return false;
    const auto typeNameOf = [](const Node& node) {
        return node.messageType() ? node.messageType()->fullName() : "";
    };
    return (left.kind() == Node::Kind::Message && right.kind() == Node::Kind::Message) ||
           typeNameOf(left) == typeNameOf(right);
}

/// The fields of two messages by name, in the order of the left and then of the right. Damage has no name.
std::vector<std::pair<Node, Node>> pairFields(const Node& left, const Node& right) {
    std::vector<std::pair<Node, Node>> pairs;
    std::multimap<std::pair<std::string, bool>, std::size_t> unpaired;
    const auto keyOf = [](const Node& child) { return std::pair(child.name(), child.isUnknown()); };
    for (const Node& child : left.children()) {
        if (!child.isOverridden()) {
            unpaired.emplace(keyOf(child), pairs.size());
            pairs.emplace_back(child, Node());
        }
    }
    for (const Node& child : right.children()) {
        if (child.isOverridden())
            continue;
        if (const auto [first, last] = unpaired.equal_range(keyOf(child)); first != last) {
            pairs[first->second].second = child;
            unpaired.erase(first);
        } else {
            pairs.emplace_back(Node(), child);
        }
    }
    return pairs;
}

/// Its functions tell whether to go on.
class Differ {
public:
    Differ(const DiffOptions& options, Progress& progress, DifferenceVisitor visit)
        : m_options(options), m_progress(progress), m_visit(std::move(visit)) {}

    bool compare(const Node& left, const Node& right) {
        if (left.isPresent() && right.isPresent() && left.syntax() == right.syntax() &&
            left.hasSameBytes(right))
            return true;
        if (m_progress.isCancelled())
            return false;
        if (isListOrMap(left) != isListOrMap(right))
            return compareListWithSingle(left, right);
        if (isListOrMap(left))
            return compareLists(left, right);
        const bool isOpened = opensBoth(left, right);
        if (!isOpened && hasSameValue(left, right))
            return true;
        const Count before = m_found;
        if (!compareInside(left, right, isOpened))
            return false;
        // A guess may be wrong, and a string that reads as the same JSON is still another string.
        const bool isExplained =
            m_found > before || (isOpened && (!left.isGuess() || hasSameValue(left, right)));
        return isExplained || report({Difference::Kind::Changed, left, right});
    }

private:
    bool report(const Difference& difference) {
        ++m_found;
        return m_visit(difference);
    }

    bool compareInside(const Node& left, const Node& right, bool isOpened) {
        const bool asksLenses = !m_options.isForPatching && left.isPresent() && right.isPresent();
        const Comparison comparison =
            (asksLenses ? compareByMeaning(left, right, m_progress) : std::nullopt).value_or(Comparison());
        for (const Finding& finding : comparison.findings) {
            if (!report({.left = left, .right = right, .finding = finding}))
                return false;
        }
        // A tensor that is only stored differently has no findings, but is still worth a line.
        const bool hasCovered = !comparison.findings.empty();
        return !isOpened ||
               compareFields(left, right, hasCovered ? comparison.coveredFields : std::vector<std::string>());
    }

    bool compareFields(const Node& left, const Node& right, const std::vector<std::string>& covered) {
        return std::ranges::all_of(pairFields(left, right), [&](const std::pair<Node, Node>& pair) {
            const auto& [before, after] = pair;
            if (std::ranges::find(covered, (before ? before : after).name()) != covered.end())
                return true;
            return before && after ? compare(before, after)
                                   : compareLone(before ? before : after, before ? right : left, !before);
        });
    }

    /// For a field that only one side has; `other` is the message on the other side.
    bool compareLone(const Node& lone, const Node& other, bool isAdded) {
        const MessageType* type = lone.field() ? other.messageType() : nullptr;
        const FieldType* declared = type ? type->byName(lone.name()) : nullptr;
        const Node absent = declared ? other.child(*declared) : Node();
        if (absent && (isListOrMap(lone) || (lacksPresence(lone) && lacksPresence(absent))))
            return isAdded ? compare(absent, lone) : compare(lone, absent);
        if (isListOrMap(lone))
            return lone.forEach([&](const Node& element) { return reportLone(element, other, isAdded); });
        return reportLone(lone, other, isAdded);
    }

    bool reportLone(const Node& lone, const Node& around, bool isAdded, Count position = -1) {
        if (lone.isOverridden())
            return true;
        return report(isAdded ? Difference{Difference::Kind::Added, {}, lone, around}
                              : Difference{Difference::Kind::Removed, lone, {}, around, position});
    }

    /// With no schema, a field that occurs once is not a list. Nor is one message a stream.
    bool compareListWithSingle(const Node& left, const Node& right) {
        const bool isAdded = isListOrMap(right);
        const Node& list = isAdded ? right : left;
        const Node& single = isAdded ? left : right;
        if (list.count() == 0 || list.kind() == Node::Kind::Map)
            return (list.count() == 0 && !single.isPresent()) ||
                   report({Difference::Kind::Changed, left, right});
        Count partner = 0;
        list.forEach([&](const Node& element) {
            partner = element.hasSameBytes(single) ? element.index() : 0;
            return !element.hasSameBytes(single);
        });
        return list.forEach([&](const Node& element) {
            if (element.index() != partner)
                return reportLone(element, single, isAdded, element.index() < partner ? 0 : 1);
            return isAdded ? compare(single, element) : compare(element, single);
        });
    }

    bool compareLists(const Node& left, const Node& right) {
        const auto compareSome = [&](std::span<const Pairing> pairings) {
            return compareManyPairs(left, right, pairings);
        };
        return pairElements(left, right, m_options.isForPatching, compareSome, m_progress);
    }

    bool compareManyPairs(const Node& left, const Node& right, std::span<const Pairing> pairings) {
        constexpr Count pairsInChunk = 256;
        const Count count = std::ssize(pairings);
        if (count <= pairsInChunk)
            return comparePairs(left, right, pairings);
        const auto differencesAmong = [&](Count from, Count to) {
            std::vector<Difference> found;
            Differ inner(m_options, m_progress, [&](const Difference& difference) {
                found.push_back(difference);
                return true;
            });
            inner.m_triesFingerprints = true;
            inner.comparePairs(left, right, pairings.subspan(from, to - from));
            return found;
        };
        bool goOn = true;
        mapChunks(count, pairsInChunk, differencesAmong, [&](const std::vector<Difference>& found) {
            m_progress.advance(right.size() * pairsInChunk / std::max(count, right.count()));
            goOn = !m_progress.isCancelled() &&
                   std::ranges::all_of(found, [&](const Difference& one) { return report(one); });
            return goOn;
        });
        return goOn;
    }

    static std::vector<Node> sideOf(const Node& list, std::span<const Pairing> pairings,
                                    Count Pairing::* side) {
        std::vector<Count> indexes;
        for (const Pairing& pairing : pairings) {
            if (pairing.*side >= 0)
                indexes.push_back(pairing.*side);
        }
        return elementsAt(list, indexes);
    }

    bool comparePairs(const Node& left, const Node& right, std::span<const Pairing> pairings) {
        const std::vector<Node> lefts = sideOf(left, pairings, &Pairing::left);
        const std::vector<Node> rights = sideOf(right, pairings, &Pairing::right);
        const bool tellsMoves = left.kind() != Node::Kind::Map && !m_options.ignoresOrder;
        auto before = lefts.begin();
        auto after = rights.begin();
        return std::ranges::all_of(pairings, [&](const Pairing& pairing) {
            if (pairing.left < 0)
                return reportLone(*after++, left, true);
            if (pairing.right < 0)
                return reportLone(*before++, right, false, pairing.position);
            if (pairing.position >= 0 && tellsMoves &&
                !report({Difference::Kind::Moved, *before, *after, {}, pairing.position}))
                return false;
            return compareElements(*before++, *after++);
        });
    }

    bool compareElements(const Node& left, const Node& right) {
        // Among many pairs most are equal, as between a text and its binary form, and hashing makes no nodes.
        const bool isSame = m_triesFingerprints && left.messageType() && right.messageType() &&
                            m_fingerprinter.ofMessage(left.body()) == m_fingerprinter.ofMessage(right.body());
        return isSame || left.isOverridden() || compare(left, right);
    }

    const DiffOptions& m_options;
    Progress& m_progress;
    DifferenceVisitor m_visit;
    Count m_found = 0;
    bool m_triesFingerprints = false;
    Fingerprinter m_fingerprinter;
};

} // namespace

Status diff(const Node& left, const Node& right, const std::function<bool(const Difference&)>& visit,
            const DiffOptions& options, Progress& progress) {
    const Result<IgnoredPaths> ignored = IgnoredPaths::resolve(options.ignoredPaths, left, right, progress);
    PG_TRY(ignored);
    progress.start(right.snapshot().bytes().size());
    const auto filter = [&](const Difference& difference) {
        return ignored->covers(difference) || visit(difference);
    };
    Differ(options, progress, filter).compare(left, right);
    return unlessCancelled(progress);
}

} // namespace pg
