#include "proto/document/edit/scope.h"

#include "proto/io/compression.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/text_literal.h"
#include "proto/syntax/wire_writer.h"

#include <numeric>

namespace pg {
namespace {

Offset growthOf(std::span<const Splice> splices) {
    return std::transform_reduce(splices.begin(), splices.end(), Offset{0}, std::plus(),
                                 [](const Splice& s) { return s.newSize() - s.range.size(); });
}

bool isRemoval(const Splice& splice) {
    return splice.newSize() == 0;
}

bool covers(Range range, const Span& value) {
    return range.end >= value.end && (value.empty() ? range.begin < value.begin : range.begin <= value.begin);
}

} // namespace

Scope& Scope::inner(const Field& value, Syntax syntax, const std::function<Rope()>& decoded) {
    noteChangeAt(value.begin);
    // Bulk edits come in order, so the hint spares them a search.
    Scope& scope = m_inner.try_emplace(m_inner.end(), value.value.begin, m_space)->second;
    if (!scope.m_isInner) {
        noteNewChangeAt(value.begin);
        scope.m_field = value;
        // The node that the field came from may be gone by the time of finish().
        scope.m_field.value = {&m_space, value.value.begin, value.value.end};
        scope.m_field.name = {};
        scope.m_syntax = syntax;
        scope.m_isInner = true;
        scope.m_isDecoded =
            value.form == Form::String || (value.form == Form::Record && (value.bits & compressedFrame) != 0);
        if (scope.m_isDecoded)
            scope.m_space = decoded();
    }
    return scope;
}

Scope& Scope::packedRun(const Field& packed) {
    Scope& scope = inner(packed, Syntax::Wire);
    scope.m_isPackedRun = true;
    return scope;
}

void Scope::splice(Splice splice) {
    noteNewChangeAt(splice.range.begin);
    // Clearing a list of millions removes neighbour after neighbour.
    if (!m_splices.empty() && isRemoval(splice) && isRemoval(m_splices.back()) &&
        m_splices.back().range.end == splice.range.begin)
        m_splices.back().range.end = splice.range.end;
    else
        m_splices.push_back(std::move(splice));
}

bool Scope::removes(Range range) const {
    noteChangeAt(range.begin);
    return std::ranges::any_of(m_splices, [&](const Splice& splice) {
        return isRemoval(splice) && splice.range.begin <= range.begin && range.end <= splice.range.end;
    });
}

void Scope::revert(const Field& field) {
    noteNewChangeAt(field.begin);
    if (const auto inner = m_inner.find(field.value.begin); inner != m_inner.end() && inner->second.m_rare)
        inner->second.m_rare->replacement.reset();
    if (!m_splices.empty())
        rare().reverted[field.form == Form::Bytes ? field.mark : field.value.begin] = m_splices.size();
}

TextLayout::ListChanges& Scope::textList(Offset list) {
    noteNewChangeAt(list);
    return rare().lists[list];
}

/// The splices for a list in text are known only once all its changes are.
bool Scope::hasOnlySplices() const {
    return !m_isDecoded && !(m_rare && (m_rare->replacement || !m_rare->lists.empty()));
}

void Scope::noteChangeAt(Offset at) const {
    if (m_rare && m_rare->settled && at < m_rare->settled->end)
        *m_rare->hasFailed = true;
}

/// For what was not pending here already, and so may be about an element that was finished elsewhere.
void Scope::noteNewChangeAt(Offset at) const {
    noteChangeAt(at);
    if (m_rare && m_rare->hasFailed && at < m_rare->finishedEnd)
        *m_rare->hasFailed = true;
}

/// A place that no change reaches across.
Offset Scope::lastGapUpTo(Offset at) const {
    for (Offset tried = -1; tried != at;) {
        tried = at;
        const auto avoid = [&](Range range) { at = range.begin < at && at < range.end ? range.begin : at; };
        for (auto splice = m_splices.rbegin(); splice != m_splices.rend(); ++splice)
            avoid(splice->range);
        for (auto inner = m_inner.rbegin(); inner != m_inner.rend(); ++inner)
            avoid(inner->second.m_field.range());
    }
    return at;
}

void Scope::settleBefore(Range stretch, bool& hasFailed) {
    if (!hasOnlySplices())
        return;
    applyReverts();
    const Offset gap = lastGapUpTo(stretch.begin);
    Scope head(m_space);
    const auto later =
        std::ranges::stable_partition(m_splices, [&](const Splice& s) { return s.range.begin < gap; });
    head.m_splices.assign(std::make_move_iterator(m_splices.begin()), std::make_move_iterator(later.begin()));
    m_splices.erase(m_splices.begin(), later.begin());
    while (!m_inner.empty() && m_inner.begin()->second.m_field.begin < gap)
        head.m_inner.insert(head.m_inner.end(), m_inner.extract(m_inner.begin()));

    if (!head.m_splices.empty() || !head.m_inner.empty()) {
        std::unique_ptr<Settled>& settled = rare().settled;
        if (!settled)
            settled = std::make_unique<Settled>();
        settled->end = std::max(settled->end, gap);
        m_rare->hasFailed = &hasFailed;
        if (!settled->log.append(m_space, head.finish()))
            hasFailed = true;
    }
    for (auto& [begin, scope] : m_inner) {
        if (begin <= stretch.begin && stretch.end <= scope.m_field.value.end)
            scope.settleBefore(stretch, hasFailed);
    }
}

bool Scope::finishElements(int depth) {
    if (!hasOnlySplices() || m_isRepaired)
        return false;
    if (depth > 0) {
        return m_splices.empty() && std::ranges::all_of(m_inner, [&](auto& inner) {
                   return inner.second.finishElements(depth - 1);
               });
    }
    // A run is shared with other elements, and a list of numbers has no other scopes.
    if (m_inner.empty() || m_inner.begin()->second.m_isPackedRun) {
        applyReverts();
        return std::ranges::all_of(m_inner, [](auto& run) { return run.second.finishElements(0); });
    }
    rare().finishedEnd = m_inner.rbegin()->second.m_field.end;
    m_splices = finish();
    return true;
}

void Scope::absorb(Scope& part, bool& hasFailed) {
    for (Splice& theirs : part.m_splices)
        splice(std::move(theirs));
    for (auto& [begin, theirs] : part.m_inner) {
        Scope& ours =
            theirs.m_isPackedRun ? packedRun(theirs.m_field) : inner(theirs.m_field, theirs.m_syntax);
        ours.absorb(theirs, hasFailed);
    }
    if (part.m_rare && part.m_rare->finishedEnd > 0) {
        rare().finishedEnd = part.m_rare->finishedEnd;
        rare().hasFailed = &hasFailed;
    }
}

std::vector<Splice> Scope::finish() {
    std::vector<Splice> splices;
    collect(splices);
    return splices;
}

void Scope::applyReverts() {
    if (!m_rare || m_rare->reverted.empty())
        return;
    std::size_t index = 0;
    std::erase_if(m_splices, [&](const Splice& splice) {
        const auto reverted = m_rare->reverted.find(splice.range.begin);
        return index++ < (reverted == m_rare->reverted.end() ? 0 : reverted->second) &&
               !splice.range.empty() && !isRemoval(splice);
    });
    m_rare->reverted.clear();
}

/// Puts this scope's own splices in order, and leaves none overlapping.
void Scope::orderOwnSplices() {
    applyReverts();
    if (m_rare) {
        for (const auto& [list, changes] : m_rare->lists)
            TextLayout(m_space).changeList(list, changes, m_splices);
    }
    for (const Splice& splice : m_splices)
        noteChangeAt(splice.range.begin);
    if (m_splices.size() < 2)
        return;
    // At one place, insertions go first, in the order in which they were made; then the widest range.
    const auto rankOf = [](const Splice& s) {
        return std::tuple(s.range.begin, !s.range.empty(), -s.range.end);
    };
    if (!std::ranges::is_sorted(m_splices, {}, rankOf))
        std::ranges::stable_sort(m_splices, {}, rankOf);
    std::size_t kept = 0;
    Offset covered = 0;
    const auto keepAt = [&](std::size_t place, Splice& splice) {
        if (&m_splices[place] != &splice)
            m_splices[place] = std::move(splice);
    };
    for (Splice& splice : m_splices) {
        if (!splice.range.empty() && kept > 0 && splice.range == m_splices[kept - 1].range) {
            if (!isRemoval(m_splices[kept - 1]))
                keepAt(kept - 1, splice);
        } else if (splice.range.empty() || splice.range.end > covered) {
            splice.range = {std::max(splice.range.begin, covered), std::max(splice.range.end, covered)};
            covered = splice.range.end;
            keepAt(kept++, splice);
        }
    }
    m_splices.resize(kept);
}

void Scope::collect(std::vector<Splice>& out) {
    if (m_rare && m_rare->replacement) {
        const Range range = content();
        if (!m_space.span().sub(range.begin, range.end).hasSameBytes(m_rare->replacement->span()))
            out.push_back({range, {}, std::move(*m_rare->replacement)});
        return;
    }
    orderOwnSplices();
    if (m_rare && m_rare->settled && !m_rare->settled->log.moveTo(out))
        *m_rare->hasFailed = true;
    if (out.empty() && m_inner.empty())
        return out.swap(m_splices);
    auto own = m_splices.begin();
    Range lastReplaced{-1, -1};
    for (; !m_inner.empty(); m_inner.erase(m_inner.begin())) {
        Scope& scope = m_inner.begin()->second;
        const Span& value = scope.m_field.value;
        for (; own != m_splices.end() && (own->range.begin < value.begin || covers(own->range, value));
             ++own) {
            if (!own->range.empty())
                lastReplaced = own->range;
            out.push_back(std::move(*own));
        }
        if (!covers(lastReplaced, value))
            scope.enclose(m_space, out);
    }
    std::move(own, m_splices.end(), std::back_inserter(out));
}

void Scope::enclose(const Rope& outer, std::vector<Splice>& out) {
    if (m_isDecoded)
        encloseDecoded(outer, out);
    else
        encloseInPlace(outer, out);
}

void Scope::encloseInPlace(const Rope& outer, std::vector<Splice>& out) {
    const auto first = std::ssize(out);
    collect(out);
    if (std::ssize(out) == first && !m_isRepaired)
        return;
    const Offset size = m_field.value.size() + growthOf(std::span(out).subspan(first));
    if (m_isPackedRun && size == 0) {
        out.resize(first);
        out.push_back({m_field.range()});
        return;
    }
    if (std::optional<Splice> footer = footerFor(std::span(out).subspan(first), size))
        out.push_back(std::move(*footer));
    if (size == m_field.value.size() && !m_isRepaired)
        return;
    if (m_field.form == Form::Record) {
        out.insert(out.begin() + first,
                   {{m_field.begin, m_field.value.begin}, Framing::of(m_syntax).header(size, &m_field)});
    } else if (m_field.form == Form::Bytes) {
        const Span length{&outer, m_field.mark, m_field.value.begin};
        out.insert(out.begin() + first, {length.range(), replacementVarint(size, length.toString())});
    }
}

std::optional<Splice> Scope::footerFor(std::span<const Splice> content, Offset newSize) const {
    const Range after{m_field.value.end, m_field.end};
    if (m_field.form == Form::Record && !Framing::of(m_syntax).footer(Rope().span()).empty()) {
        const Rope changed = m_space.spliced(content);
        return Splice{after, Framing::of(m_syntax).footer(
                                 Span{&changed, m_field.value.begin, m_field.value.begin + newSize})};
    }
    if (!m_isRepaired || m_field.flaw == Flaw::None)
        return std::nullopt;
    if (m_field.form == Form::Group) {
        std::string endTag;
        appendGroupEnd(endTag, m_field.number);
        return Splice{after, endTag};
    }
    if (m_field.form != Form::Block)
        return std::nullopt;
    const std::string closer = m_space.span().byteAt(m_field.value.begin - 1) == '{' ? "}" : ">";
    if (m_field.flaw == Flaw::WrongCloser)
        return Splice{{after.begin, after.begin + 1}, closer};
    const TextLines lines(m_space);
    const std::string lineBreak(lines.lineBreakNear(after.begin));
    const std::string line = lines.indentAt(m_field.begin) + closer;
    return Splice{after, lines.startIfFirst(after.begin) ? line + lineBreak : lineBreak + line};
}

void Scope::encloseDecoded(const Rope& outer, std::vector<Splice>& out) {
    const std::vector<Splice> splices = finish();
    if (splices.empty() && !m_isRepaired)
        return;
    const std::string bytes = m_space.spliced(splices).toString();
    if (m_field.form == Form::Record) {
        const std::string payload = deflateFrame(bytes, m_field.value);
        out.push_back(
            {m_field.range(), Framing::of(m_syntax).header(std::ssize(payload), &m_field) + payload});
        return;
    }
    std::string literal;
    appendQuoted(literal, bytes, m_isText ? Escaping::Utf8 : Escaping::Ascii,
                 outer.span().byteAt(m_field.value.begin));
    out.push_back({m_field.value.range(), std::move(literal)});
}

} // namespace pg
