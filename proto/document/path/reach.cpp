#include "proto/document/path/reach.h"

#include "proto/document/lens.h"

namespace pg {

bool Reach::mayHoldAnything(const FieldType& field) const {
    const LensRegistry* lenses = m_interpretation->lenses.get();
    return field.type == ValueType::Bytes &&
           (field.owner->isAny() || !m_interpretation->readings.empty() ||
            (lenses && !lenses->about(field.descriptor->full_name()).empty()));
}

bool Reach::mayLeadToName(const FieldType& field) {
    if (!field.message)
        return mayHoldAnything(field);
    // Any message can have a field by number, as an unknown one.
    if (m_name.front() >= '0' && m_name.front() <= '9')
        return true;
    if (!m_reaches.contains(field.message))
        explore(*field.message);
    return m_reaches[field.message];
}

void Reach::explore(const MessageType& start) {
    std::vector<const MessageType*> fresh{&start};
    m_reaches[&start] = false;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        for (const FieldType& field : fresh[i]->fields()) {
            if (field.message && m_reaches.try_emplace(field.message, false).second)
                fresh.push_back(field.message);
        }
    }
    const auto leads = [&](const FieldType& field) {
        return (field.name == m_name && !field.owner->isMapEntry()) ||
               (field.message ? m_reaches[field.message] : mayHoldAnything(field));
    };
    for (bool changed = true; std::exchange(changed, false);) {
        for (auto type = fresh.rbegin(); type != fresh.rend(); ++type) {
            if (!m_reaches[*type] && std::ranges::any_of((*type)->fields(), leads))
                changed = m_reaches[*type] = true;
        }
    }
}

} // namespace pg
