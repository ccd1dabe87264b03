#include "proto/query/search/search.h"

#include "proto/document/node/node_data.h"
#include "proto/query/chunks.h"
#include "proto/query/elements.h"
#include "proto/query/search/sieve.h"
#include "proto/query/shown_value.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

using HitVisitor = std::function<bool(const Hit&)>;

/// Walks with nodes, but only where the sieve cannot rule a hit out. Its functions tell whether to go on.
class HitWalker {
public:
    HitWalker(const Matcher& matcher, Vocabulary vocabulary, const Node& scope, Progress& progress,
              HitVisitor visit, const BatchVisit<Hit>* visitBatch = nullptr)
        : m_matcher(matcher), m_vocabulary(vocabulary), m_sieve(matcher, vocabulary, scope),
          m_progress(progress), m_visit(std::move(visit)), m_visitBatch(visitBatch) {}

    bool walk(const Node& node) {
        const bool isContainer = node.hasElements() || node.hasFields();
        const Hit hit{node, nameMatches(node), keyMatches(node), !isContainer && valueMatches(node)};
        if ((hit.inName || hit.inKey || hit.inValue) && !report(hit))
            return false;
        if (!isContainer)
            return true;
        const Count before = m_hits;
        if (!(node.hasElements() ? walkElements(node) : walkFields(node)))
            return false;
        // A string that was taken for a message must still be found.
        const bool isMisread = m_hits == before && node.isGuess() && bytesMatch(node);
        return !isMisread || report({.node = node, .inValue = true});
    }

private:
    bool report(const Hit& hit) {
        ++m_hits;
        return m_visit(hit);
    }

    bool nameMatches(const Node& node) const {
        const bool hasName = node.field() || (node.isUnknown() && node.number() == 0);
        return hasName && !node.isElement() && node.parent() && m_matcher.matches(node.name());
    }

    bool keyMatches(const Node& node) const {
        const std::optional<Value> key = node.key();
        return key && m_matcher.matches(shownValue(FieldType::plain(key->type), *key));
    }

    bool bytesMatch(const Node& node) const {
        std::string scratch;
        return m_matcher.matches(node.viewBytes(scratch));
    }

    bool valueMatches(const Node& node) const {
        if (node.kind() != Node::Kind::Scalar)
            return node.kind() == Node::Kind::Damage && bytesMatch(node);
        if (isStringOrBytes(node.valueType().type))
            return bytesMatch(node);
        const Result<Value> value = node.value();
        return value && m_matcher.matches(shownValue(node.valueType(), *value));
    }

    bool walkFields(const Node& message) {
        if (m_progress.isCancelled())
            return false;
        if (!m_sieve.bytesMayHit(message.body()))
            return true;
        const Level& level = message.data().level();
        const auto isWanted = [&](const FieldType& field) { return m_sieve.fieldMayHit(field, level); };
        return std::ranges::all_of(childrenOf(message.shared(), std::cref(isWanted)),
                                   [&](const Node& child) { return walk(child); });
    }

    bool walkElements(const Node& list) {
        const Elements elements(list);
        if (constexpr Count fewElements = 16; elements.count() <= fewElements || m_isInChunk)
            return walkSifted(elements, 0, elements.count());
        // A hit keeps the levels around it alive, and several chunks wait at a time.
        const Count chunkSize = std::min<Count>(elements.chunkSize(), list.at(0).hasFields() ? 1024 : 4096);
        const Count chunks = (elements.count() + chunkSize - 1) / chunkSize;
        if (chunks == 1)
            return walkSifted(elements, 0, elements.count());

        bool goOn = true;
        mapChunks(
            elements.count(), chunkSize, [&](Count from, Count to) { return hitsAmong(elements, from, to); },
            [&](const FoundBatch<Hit>& hits) {
                m_progress.advance(list.size() / chunks);
                m_hits += hits.count();
                goOn = !m_progress.isCancelled() && hits.deliver(m_visit);
                return goOn;
            });
        return goOn;
    }

    FoundBatch<Hit> hitsAmong(const Elements& elements, Count from, Count to) const {
        std::vector<Hit> hits;
        HitWalker walker(m_matcher, m_vocabulary, elements.list(), m_progress, [&](const Hit& hit) {
            hits.push_back(hit);
            return true;
        });
        walker.m_isInChunk = true;
        walker.walkSifted(elements, from, to);
        return {std::move(hits), m_visitBatch, elements.list(), {from, to}};
    }

    bool walkSifted(const Elements& elements, Count from, Count to) {
        const auto isWanted = [&](const Item& item) {
            return m_sieve.mayHit(item, elements.messageTypeOf(item), elements.level().body());
        };
        return forEachWanted(elements.list().shared(), {from, to}, std::cref(isWanted),
                             [&](const Node& element) { return walk(element); });
    }

    const Matcher& m_matcher;
    Vocabulary m_vocabulary;
    Sieve m_sieve;
    Progress& m_progress;
    HitVisitor m_visit;
    const BatchVisit<Hit>* m_visitBatch;
    Count m_hits = 0;
    bool m_isInChunk = false;
};

bool isContinuationByte(const Span& bytes, Offset at) {
    return at < bytes.end && (static_cast<unsigned char>(bytes.byteAt(at)) & 0xc0) == 0x80;
}

/// At most about `most` bytes around the match, cut between characters.
Range windowAround(const Span& bytes, const Matcher& matcher, Offset most) {
    if (bytes.size() <= most)
        return bytes.range();
    std::string scratch;
    const Range match = matcher.find(bytes.view(scratch)).value_or(Range{});
    Range window{std::max<Offset>(0, match.begin - std::min<Offset>(most / 4, 24))};
    window.end = std::min(bytes.size(), window.begin + most);
    for (int i = 0; i < 3; ++i) {
        window.begin -= window.begin > 0 && isContinuationByte(bytes, window.begin) ? 1 : 0;
        window.end += isContinuationByte(bytes, window.end) ? 1 : 0;
    }
    return window;
}

} // namespace

Status search(const Node& scope, const Matcher& matcher, const std::function<bool(const Hit&)>& visit,
              Progress& progress, const BatchVisit<Hit>* visitBatch) {
    progress.start(scope.snapshot().bytes().size());
    if (scope.isPresent())
        HitWalker(matcher, Vocabulary::of(matcher, *scope.interpretation()), scope, progress, visit,
                  visitBatch)
            .walk(scope);
    return unlessCancelled(progress);
}

std::string describeHit(const Hit& hit, const Matcher& matcher, Offset most) {
    const Node& node = hit.node;
    const bool isScalar = node.kind() == Node::Kind::Scalar;
    const bool isBytes = isScalar && !node.hasFields() && !node.hasElements()
                             ? isStringOrBytes(node.valueType().type)
                             : hit.inValue;
    if (!isBytes)
        return shownSummary(node);
    const Rope bytes = node.bytes();
    const Range window = windowAround(bytes.span(), matcher, most);
    std::string text = window.begin > 0 ? "…" : "";
    const std::string part = bytes.slice(window).toString();
    appendEscaped(text, part, isValidUtf8(part) ? Escaping::Utf8 : Escaping::Ascii, '\0');
    return window.end < bytes.size() ? text + "…" : text;
}

bool isUnreachable(const Node& node) {
    for (Node around = node; around; around = around.parent()) {
        if (around.isOverridden() || around.kind() == Node::Kind::Damage)
            return true;
    }
    return false;
}

} // namespace pg
