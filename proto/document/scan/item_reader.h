#pragma once

#include "proto/document/scan/item.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/text_reader.h"
#include "proto/syntax/wire_reader.h"

namespace pg {

// One reader for each family of syntaxes. Each gives a level's items in order, decides which field of the
// type each one is, and can resume at a cursor. None knows about the items that it has passed.
// After a packed number, skipNumbers() passes over at most `most` more of its slot that end by `until`, many
// times faster than reading them, and gives their count. It may stop sooner.

class WireItemReader {
public:
    WireItemReader(const Span& span, const Body& body)
        : m_fields(span), m_rope(span.rope), m_type(body.type) {}

    bool next(Item& item) {
        item.isOverridden = item.isMerged = item.hasParts = false;
        if (m_run) [[unlikely]]
            return nextInRun(item);
        if (!m_fields.next(item))
            return false;
        item.type = m_type ? m_type->byNumber(item.number) : nullptr;
        if (!item.type || item.form != item.type->form || item.type->hasClosedEnum || item.type->isMap)
            [[unlikely]]
            reconsider(item);
        return true;
    }

    Cursor cursor() const {
        return m_run ? Cursor{m_run->elements.position(), m_run->begin} : Cursor{m_fields.position()};
    }
    void seek(Cursor cursor);
    bool atEnd() const { return !m_run && m_fields.atEnd(); }
    bool canPause() const { return true; }
    Count skipNumbers(Count most, Offset until) {
        return m_run && !m_run->type->hasClosedEnum
                   ? m_run->elements.skipElements(m_run->type->form, most, until)
                   : 0;
    }

private:
    struct Run {
        Run(const Item& packed)
            : elements(packed.value), type(packed.type), begin(packed.begin), end(packed.end),
              isCut(packed.flaw == Flaw::Cut) {}

        WireReader elements;
        const FieldType* type;
        Offset begin;
        Offset end;
        bool isCut;
    };

    void reconsider(Item& item);
    bool nextInRun(Item& item);
    void readMessageSetItem(Item& item) const;

    WireReader m_fields;
    const Rope* m_rope;
    const MessageType* m_type;
    std::optional<Run> m_run;
};

class TextItemReader {
public:
    TextItemReader(const Span& span, const Body& body);

    bool next(Item& item);
    Cursor cursor() const { return m_fields.cursor(); }
    void seek(Cursor cursor) { m_fields.seek(cursor); }
    bool atEnd() const { return !m_anyPayload && m_fields.isDone(); }
    bool canPause() const { return !m_anyPayload; }
    Count skipNumbers(Count /*most*/, Offset /*until*/) { return 0; }
    void limitSkipping(Offset bytes) { m_fields.limitSkipping(bytes); }

private:
    void splitAny(Item& item);

    TextReader m_fields;
    const MessageType* m_type;
    const FieldType* m_last = nullptr;
    std::optional<Item> m_anyPayload;
};

class BareItemReader {
public:
    BareItemReader(const Span& span, const Body& body);

    bool next(Item& item);
    Cursor cursor() const { return {m_numbers.position()}; }
    void seek(Cursor cursor) { m_numbers.seek(cursor.at); }
    bool atEnd() const { return m_numbers.atEnd(); }
    bool canPause() const { return true; }
    Count skipNumbers(Count most, Offset until) {
        return m_framing ? 0 : m_numbers.skipElements(m_form, most, until);
    }

private:
    ByteWindow m_bytes;
    WireReader m_numbers; ///< Also keeps the position in a stream.
    const Framing* m_framing;
    Form m_form;
};

/// Calls `use` with the reader that suits the body, on one of its parts.
template <typename Use>
auto withItemReader(const Span& part, const Body& body, const Use& use) {
    if (body.syntax == Syntax::Wire) {
        WireItemReader reader(part, body);
        return use(reader);
    }
    if (body.syntax == Syntax::Text) {
        TextItemReader reader(part, body);
        return use(reader);
    }
    BareItemReader reader(part, body);
    return use(reader);
}

} // namespace pg
