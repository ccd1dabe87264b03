#include "proto/syntax/wire_reader.h"

#include <QVarLengthArray>

namespace pg {

void WireReader::damage(Field& field, Flaw flaw) {
    field.flaw = flaw;
    finish(field, Form::Damage, field.begin, m_end);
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
