#include "proto/document/lens.h"

namespace pg {

void LensRegistry::add(const std::shared_ptr<const Lens>& lens) {
    m_lenses.push_back(lens);
    for (const std::string& subject : lens->subjects())
        m_bySubject[subject].push_back(lens.get());
}

std::span<const Lens* const> LensRegistry::about(std::string_view subject) const {
    const auto found = m_bySubject.find(subject);
    if (found == m_bySubject.end())
        return {};
    return found->second;
}

std::vector<const Lens*> LensRegistry::about(const Node& node) const {
    std::vector<const Lens*> lenses;
    if (const FieldType* field = node.field())
        std::ranges::copy(about(field->descriptor->full_name()), std::back_inserter(lenses));
    if (const MessageType* type = node.messageType())
        std::ranges::copy(about(type->fullName()), std::back_inserter(lenses));
    return lenses;
}

} // namespace pg
