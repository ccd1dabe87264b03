#include "proto/syntax/wire_reader.h"

#include <QVarLengthArray>

namespace pg {

void WireReader::damage(Field& field, Flaw flaw) {
    field.flaw = flaw;
    finish(field, Form::Damage, field.begin, m_end);
}

Count WireReader::skipElements(Form form, Count most, Offset until) {
    const Offset room = std::min(until, m_end - 1) - m_at;
    if (room <= 0 || most <= 0)
        return 0;
    if (form != Form::Varint) {
        const Offset size = form == Form::Fixed32 ? 4 : 8;
        const Count count = std::min(most, room / size);
        m_at += count * size;
        return count;
    }
    // Eight bytes at a time: each one whose top bit is clear ends a number.
    const std::string_view bytes = m_bytes.at(m_at).substr(0, room);
    Count count = 0;
    std::size_t read = 0;
    int unended = 0;
    for (; read + 8 <= bytes.size() && count + 8 <= most; read += 8) {
        const std::uint64_t ends = ~qFromLittleEndian<quint64>(bytes.data() + read) & 0x8080808080808080U;
        if (unended + std::countr_zero(ends) / 8 >= maxVarintSize)
            break;
        unended = ends == 0 ? unended + 8 : std::countl_zero(ends) / 8;
        count += static_cast<Count>((ends >> 7) * 0x0101010101010101U >> 56);
    }
    m_at += static_cast<Offset>(read) - unended;
    return count;
}

void WireReader::finishGroup(Field& group) {
    // A group has no length, so each level that is opened reads all the deeper ones again.
    constexpr qsizetype deepestGroup = 256;
    if (group.bits == endGroupType)
        return damage(group, Flaw::UnmatchedGroup);
    const Offset bodyBegin = m_at;
    QVarLengthArray<std::uint32_t, 16> open{group.number};
    for (Field inner; m_at < m_end;) {
        readFlat(inner);
        if (inner.form != Form::Group)
            continue;
        if (inner.bits != endGroupType) {
            if (open.size() == deepestGroup)
                return damage(group, Flaw::UnmatchedGroup);
            open.push_back(inner.number);
            continue;
        }
        if (inner.number != open.back())
            return damage(group, Flaw::UnmatchedGroup);
        open.pop_back();
        if (open.empty()) {
            group.value = m_bytes.sub(bodyBegin, inner.begin);
            group.end = m_at;
            return;
        }
    }
    group.flaw = Flaw::Cut;
    finish(group, Form::Group, bodyBegin, m_end);
}

} // namespace pg
