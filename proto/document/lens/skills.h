#pragma once

#include "proto/document/lens.h"

namespace pg {

// A lens that does more than summarise also derives from the interfaces in this folder: its skills.

/// The lenses of a node that have a skill.
template <typename Skill>
std::vector<const Skill*> lensesOf(const Node& node) {
    std::vector<const Skill*> found;
    if (!node || !node.interpretation()->lenses)
        return found;
    for (const Lens* lens : node.interpretation()->lenses->about(node))
        if (const auto* skilled = dynamic_cast<const Skill*>(lens))
            found.push_back(skilled);
    return found;
}

/// The first of them, or null.
template <typename Skill>
const Skill* lensOf(const Node& node) {
    const std::vector<const Skill*> found = lensesOf<Skill>(node);
    return found.empty() ? nullptr : found.front();
}

/// The first lens of a type that has a skill, or null.
template <typename Skill>
const Skill* lensAbout(const LensRegistry& registry, const MessageType& type) {
    for (const Lens* lens : registry.about(type.fullName()))
        if (const auto* skilled = dynamic_cast<const Skill*>(lens))
            return skilled;
    return nullptr;
}

/// Every lens with a skill, in a registry that may be null.
template <typename Skill>
std::vector<const Skill*> lensesIn(const LensRegistry* registry) {
    std::vector<const Skill*> found;
    if (!registry)
        return found;
    for (const auto& lens : registry->all())
        if (const auto* skilled = dynamic_cast<const Skill*>(lens.get()))
            found.push_back(skilled);
    return found;
}

} // namespace pg
