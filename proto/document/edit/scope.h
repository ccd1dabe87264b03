#pragma once

#include "proto/document/edit/text_layout.h"
#include "proto/document/node.h"
#include "proto/io/splice_log.h"

#include <map>

namespace pg {

/// The changes inside one value. Scopes nest as values do, and each puts right the length, the checksum or
/// the quoting around its content once all changes are known.
class Scope {
public:
    /// The scope of a whole rope.
    explicit Scope(Rope space) : m_space(std::move(space)) {}

    /// The bytes that this scope's splices refer to.
    const Rope& space() const { return m_space; }

    /// Where in space() the value's content is.
    Range content() const {
        return m_isDecoded || !m_isInner ? Range{0, m_space.size()} : m_field.value.range();
    }

    /// The scope of a value that lies in this one, where `syntax` is how that is written. For a string in
    /// text or a compressed record, `decoded` gives the bytes that it stands for, and is called at most once.
    Scope& inner(const Field& value, Syntax syntax, const std::function<Rope()>& decoded = {});

    /// The scope of a packed field, which goes away with its last element.
    Scope& packedRun(const Field& packed);

    void splice(Splice splice);

    /// Whether a range of this scope is already being removed.
    bool removes(Range range) const;

    /// Takes back the changes made so far to a field's value.
    void revert(const Field& field);
    TextLayout::ListChanges& textList(Offset list);

    /// Replaces the whole content; other changes inside no longer count.
    void replace(Rope content) { rare().replacement = std::move(content); }

    /// Lets a string in text keep its non-ASCII characters readable.
    void markAsText() { m_isText = true; }

    /// Rewrites the length, checksum or closer even if the content stays.
    void repair() { m_isRepaired = true; }
    bool isRepaired() const { return m_isRepaired; }

    /// Notes that the value was found fit to change, since for a record that takes reading all of it.
    void markVetted() { m_isVetted = true; }
    bool isVetted() const { return m_isVetted; }

    /// Finishes the changes before `stretch`, and does so too in the scope that holds all of it, if one does.
    /// That frees their scopes. A later change to them cannot be made, and sets `hasFailed`, as a full disk
    /// does.
    void settleBefore(Range stretch, bool& hasFailed);

    /// Finishes the scopes of a list's elements, where the scopes that hold the list lie `depth` below this
    /// one. False when there are other changes than those and plain splices beside them.
    bool finishElements(int depth);

    /// Takes over such changes. A later one to an element that was finished sets `hasFailed`.
    void absorb(Scope& part, bool& hasFailed);

    /// All changes, as splices of the outermost rope in order. It uses the scope up.
    std::vector<Splice> finish();

private:
    struct Settled {
        SpliceLog log;
        Offset end = 0;
    };

    /// What few scopes need. A bulk edit makes millions.
    struct Rare {
        std::optional<Rope> replacement;
        std::map<Offset, std::size_t>
            reverted; ///< By where a value's splice begins, how many splices there were.
        std::map<Offset, TextLayout::ListChanges> lists;
        std::unique_ptr<Settled> settled;
        Offset finishedEnd = 0; ///< Of the last element whose scope finishElements() has turned into splices.
        bool* hasFailed = nullptr;
    };

    Rare& rare() { return *(m_rare ? m_rare : m_rare = std::make_unique<Rare>()); }
    bool hasOnlySplices() const;
    void noteChangeAt(Offset at) const;
    void noteNewChangeAt(Offset at) const;
    Offset lastGapUpTo(Offset at) const;
    void applyReverts();
    void collect(std::vector<Splice>& out);
    void orderOwnSplices();
    void enclose(const Rope& outer, std::vector<Splice>& out);
    void encloseInPlace(const Rope& outer, std::vector<Splice>& out);
    void encloseDecoded(const Rope& outer, std::vector<Splice>& out);
    std::optional<Splice> footerFor(std::span<const Splice> content, Offset newSize) const;

    Rope m_space;
    Field m_field;
    Syntax m_syntax = Syntax::Wire;
    bool m_isInner = false;
    bool m_isDecoded = false;
    bool m_isPackedRun = false;
    bool m_isText = false;
    bool m_isRepaired = false;
    bool m_isVetted = false;
    std::vector<Splice> m_splices;
    std::map<Offset, Scope> m_inner;
    std::unique_ptr<Rare> m_rare;
};

} // namespace pg
