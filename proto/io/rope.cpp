#include "proto/io/rope.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <set>

namespace pg {
namespace {

/// Joins splices that lie close together by copying what is between them. After a bulk edit, that takes less
/// memory than the pieces would, and is quicker to read.
std::vector<Splice> joinedWhereClose(const Span& whole, std::span<const Splice> splices) {
    constexpr Offset widestGap = 128;
    constexpr std::size_t longestText = 64 << 10;
    std::vector<Splice> joined;
    for (const Splice& splice : splices) {
        Splice* last = joined.empty() ? nullptr : &joined.back();
        if (!last || !last->shared.empty() || splice.range.begin - last->range.end > widestGap ||
            last->text.size() > longestText) {
            joined.push_back(splice);
            continue;
        }
        whole.sub(last->range.end, splice.range.begin).forEachStretch([&](std::string_view gap) {
            last->text += gap;
        });
        last->text += splice.text;
        last->shared = splice.shared;
        last->range.end = splice.range.end;
    }
    return joined;
}

} // namespace

/// A node of a B-tree. The entries of a leaf are pieces of sources; those of the others are branches.
struct Rope::Branch {
    struct Entry {
        Offset end = 0; ///< Counted from the start of the branch.
        const char* data = nullptr;
        SourcePtr source;
        std::shared_ptr<const Branch> child;
    };
    std::vector<Entry> entries;

    bool isLeaf() const { return !entries.front().child; }
    Offset size() const { return entries.back().end; }
};

/// Rebuilds the branches that splices touch. Lists of entries in the making hold sizes in `end`.
class Rope::Splicer {
public:
    using Entry = Branch::Entry;
    using Entries = std::vector<Entry>;

    Splicer(std::span<const Splice> splices, Offset total) : m_pending(splices), m_total(total) {
        std::string texts;
        texts.reserve(std::transform_reduce(splices.begin(), splices.end(), std::size_t{0}, std::plus(),
                                            [](const Splice& splice) { return splice.text.size(); }));
        for (const Splice& splice : splices)
            texts += splice.text;
        m_texts = std::make_shared<MemorySource>(std::move(texts));
        m_nextText = m_texts->bytes().data();
    }

    Rope apply(const Branch* root) {
        Entries entries;
        if (root)
            entries = rebuild(*root, 0);
        while (!m_pending.empty())
            takeSplice(entries);
        return build(std::move(entries));
    }

    static void appendPieces(const Rope& rope, Range range, Entries& pieces) {
        for (Offset at = range.begin; at < range.end;) {
            const Chunk chunk = rope.chunkAt(at);
            const Offset end = std::min(chunk.range.end, range.end);
            pieces.push_back({end - at, chunk.data + (at - chunk.range.begin), *chunk.source, nullptr});
            at = end;
        }
    }

    static Rope build(Entries entries) {
        Rope rope;
        if (entries.empty())
            return rope;
        while (entries.size() > 1 || !entries.front().child) {
            Entries parents;
            group(entries, parents);
            entries = std::move(parents);
        }
        rope.m_size = entries.front().end;
        rope.m_root = std::move(entries.front().child);
        return rope;
    }

private:
    static constexpr std::size_t fanOut = 24;

    static void group(Entries& entries, Entries& parents) {
        const std::size_t groups = (entries.size() + fanOut - 1) / fanOut;
        for (std::size_t i = 0, at = 0; i < groups; ++i) {
            auto branch = std::make_shared<Branch>();
            const std::size_t stop = entries.size() * (i + 1) / groups;
            branch->entries.reserve(stop - at);
            for (Offset end = 0; at < stop; ++at) {
                end += entries[at].end;
                branch->entries.emplace_back(std::move(entries[at])).end = end;
            }
            parents.push_back({branch->size(), nullptr, nullptr, std::move(branch)});
        }
    }

    /// A splice belongs to the piece that it starts in, or to the last one when it appends.
    bool nextStartsBefore(Offset end) const {
        return !m_pending.empty() && (m_pending.front().range.begin < end || end == m_total);
    }

    Entries rebuild(const Branch& branch, Offset base) {
        Entries result;
        Offset begin = base;
        for (const Entry& entry : branch.entries) {
            const Range range{begin, base + entry.end};
            begin = range.end;
            if (!nextStartsBefore(range.end) && m_droppedUntil >= range.end)
                continue;
            if (!nextStartsBefore(range.end) && m_droppedUntil <= range.begin) {
                result.emplace_back(entry).end = range.size();
            } else if (branch.isLeaf()) {
                splicePiece(entry, range, result);
            } else {
                Entries children = rebuild(*entry.child, range.begin);
                group(children, result);
            }
        }
        return result;
    }

    void splicePiece(const Entry& piece, Range range, Entries& result) {
        const auto keepUntil = [&](Offset end) {
            const Offset from = std::max(range.begin, m_droppedUntil);
            if (from < end)
                result.push_back({end - from, piece.data + (from - range.begin), piece.source, nullptr});
        };
        while (nextStartsBefore(range.end)) {
            keepUntil(m_pending.front().range.begin);
            takeSplice(result);
        }
        keepUntil(range.end);
    }

    void takeSplice(Entries& result) {
        const Splice& splice = m_pending.front();
        m_pending = m_pending.subspan(1);
        m_droppedUntil = splice.range.end;
        if (!splice.text.empty())
            result.push_back({std::ssize(splice.text), m_nextText, m_texts, nullptr});
        m_nextText += splice.text.size();
        appendPieces(splice.shared, {0, splice.shared.size()}, result);
    }

    std::span<const Splice> m_pending;
    Offset m_total;
    Offset m_droppedUntil = 0;
    SourcePtr m_texts;
    const char* m_nextText;
};

Rope::Rope(SourcePtr source) {
    const std::string_view bytes = source->bytes();
    if (!bytes.empty())
        *this = Splicer::build({{std::ssize(bytes), bytes.data(), std::move(source), nullptr}});
}

Rope::Rope(std::string bytes) : Rope(std::make_shared<MemorySource>(std::move(bytes))) {}

Span Rope::span() const {
    if (empty())
        return {this, 0, 0, ""};
    const Chunk first = chunkAt(0);
    return {this, 0, m_size, first.range.end == m_size ? first.data : nullptr};
}

Chunk Rope::chunkAt(Offset at) const {
    Offset base = 0;
    for (const Branch* branch = m_root.get();;) {
        const auto entry = std::ranges::upper_bound(branch->entries, at - base, {}, &Branch::Entry::end);
        const Offset begin = base + (entry == branch->entries.begin() ? 0 : std::prev(entry)->end);
        if (!entry->child)
            return {entry->data, {begin, base + entry->end}, &entry->source};
        base = begin;
        branch = entry->child.get();
    }
}

Rope Rope::slice(Range range) const {
    if (range.size() == m_size)
        return *this;
    Splicer::Entries pieces;
    Splicer::appendPieces(*this, range, pieces);
    return Splicer::build(std::move(pieces));
}

std::string Rope::toString() const {
    return span().toString();
}

Rope Rope::spliced(std::span<const Splice> splices) const {
    constexpr std::size_t mostKeptApart = 256;
    if (splices.size() > mostKeptApart) {
        const std::vector<Splice> joined = joinedWhereClose(span(), splices);
        return Splicer(joined, m_size).apply(m_root.get());
    }
    return splices.empty() ? *this : Splicer(splices, m_size).apply(m_root.get());
}

Status Rope::verify() const {
    std::set<const Source*> seen;
    for (Offset at = 0; at < m_size;) {
        const Chunk chunk = chunkAt(at);
        if (seen.insert(chunk.source->get()).second)
            PG_TRY((*chunk.source)->verify());
        at = chunk.range.end;
    }
    return {};
}

std::string_view Span::lookUp(Offset at) const {
    if (at >= end)
        return "";
    const Chunk chunk = rope->chunkAt(at);
    return {chunk.data + (at - chunk.range.begin),
            static_cast<std::size_t>(std::min(end, chunk.range.end) - at)};
}

std::string_view Span::gather(std::string& scratch) const {
    if (const std::string_view first = lookUp(begin); std::ssize(first) == size())
        return first;
    scratch = toString();
    return scratch;
}

std::string Span::toString() const {
    std::string bytes;
    bytes.reserve(static_cast<std::size_t>(size()));
    forEachStretch([&](std::string_view stretch) { bytes += stretch; });
    return bytes;
}

Offset Span::sharedStart(const Span& other) const {
    // memcmp does not say where it stopped, so it gets a block at a time.
    constexpr std::size_t block = 4096;
    Offset done = 0;
    while (done < std::min(size(), other.size())) {
        const std::string_view ours = stretchAt(begin + done);
        const std::string_view theirs = other.stretchAt(other.begin + done);
        const std::size_t length = std::min(ours.size(), theirs.size());
        for (std::size_t at = 0; at < length && ours.data() != theirs.data(); at += block) {
            if (std::memcmp(&ours[at], &theirs[at], std::min(block, length - at)) != 0)
                return done + (std::mismatch(ours.begin() + at, ours.end(), theirs.begin() + at).first -
                               ours.begin());
        }
        done += static_cast<Offset>(length);
    }
    return done;
}

} // namespace pg
