#pragma once

#include "proto/io/varint.h"
#include "proto/syntax/byte_window.h"
#include "proto/syntax/field.h"

#include <QtEndian>

namespace pg {

/// Reads one level of the binary format without allocating. Damage ends the level, as one last field.
class WireReader {
public:
    explicit WireReader(const Span& span) : m_bytes(span), m_at(span.begin), m_end(span.end) {}

    Offset position() const { return m_at; }
    void seek(Offset at) { m_at = at; }
    bool atEnd() const { return m_at >= m_end; }

    bool next(Field& field) {
        if (m_at >= m_end)
            return false;
        readFlat(field);
        if (field.form == Form::Group) [[unlikely]]
            finishGroup(field);
        return true;
    }

    /// Reads one untagged number, when the span is the payload of a packed field.
    bool nextElement(Field& field, Form form) {
        if (m_at >= m_end)
            return false;
        start(field);
        readNumber(field, form, m_bytes.at(m_at), 0);
        return true;
    }

    /// Passes over at most `most` such numbers that end by `until`, and gives their count. It leaves damage
    /// and the last number to nextElement(), and may stop sooner still.
    Count skipElements(Form form, Count most, Offset until);

private:
    static constexpr unsigned endGroupType = 4;

    void start(Field& field) const {
        field.begin = m_at;
        field.mark = field.run = -1;
        field.name = {};
        field.bits = 0;
        field.flaw = Flaw::None;
    }

    /// Reads a field, but only the tag of a group's start or end, whose wire type is left in `bits`.
    void readFlat(Field& field) {
        start(field);
        const std::string_view bytes = m_bytes.at(m_at);
        std::uint64_t tag = 0;
        const int tagSize = readVarint(bytes, tag, maxTagOrLengthSize);
        field.number = static_cast<std::uint32_t>(tag) >> 3;
        const unsigned type = tag & 7;
        if (field.number == 0 || type > 5) [[unlikely]]
            return damage(field,
                          tagSize == 0 && bytes.size() < maxTagOrLengthSize ? Flaw::Cut : Flaw::BadTag);
        if (type == static_cast<unsigned>(Form::Bytes))
            return readLengthPrefixed(field, bytes, tagSize);
        if (type != static_cast<unsigned>(Form::Group) && type != endGroupType) [[likely]]
            return readNumber(field, static_cast<Form>(type), bytes, tagSize);
        field.bits = type;
        finish(field, Form::Group, m_at + tagSize, m_at + tagSize);
    }

    void readLengthPrefixed(Field& field, std::string_view bytes, int tagSize) {
        bytes.remove_prefix(tagSize);
        std::uint64_t length = 0;
        const int lengthSize = readVarint(bytes, length, maxTagOrLengthSize);
        if (lengthSize == 0) [[unlikely]]
            return damage(field, bytes.size() < maxTagOrLengthSize ? Flaw::Cut : Flaw::BadVarint);
        field.mark = m_at + tagSize;
        const Offset begin = field.mark + lengthSize;
        if (static_cast<Offset>(length) > m_end - begin) [[unlikely]] {
            field.flaw = Flaw::Cut;
            length = m_end - begin;
        }
        finish(field, Form::Bytes, begin, begin + static_cast<Offset>(length));
    }

    void readNumber(Field& field, Form form, std::string_view bytes, int tagSize) {
        bytes.remove_prefix(tagSize);
        const int size = form == Form::Varint ? readVarint(bytes, field.bits) : form == Form::Fixed32 ? 4 : 8;
        if (size == 0 || size > std::ssize(bytes)) [[unlikely]]
            return damage(field, bytes.size() < maxVarintSize ? Flaw::Cut : Flaw::BadVarint);
        if (form == Form::Fixed32)
            field.bits = qFromLittleEndian<quint32>(bytes.data());
        else if (form == Form::Fixed64)
            field.bits = qFromLittleEndian<quint64>(bytes.data());
        finish(field, form, m_at + tagSize, m_at + tagSize + size);
    }

    void finish(Field& field, Form form, Offset valueBegin, Offset end) {
        field.form = form;
        field.value = m_bytes.sub(valueBegin, end);
        field.end = m_at = end;
    }

    void finishGroup(Field& group);
    void damage(Field& field, Flaw flaw);

    ByteWindow m_bytes;
    Offset m_at;
    Offset m_end;
};

} // namespace pg
