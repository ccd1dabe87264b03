#pragma once

#include "proto/document/edit/edit.h"

namespace pg {

/// A skill: lets a message be typed as people write what it stands for, such as a time.
class NaturalTextLens {
public:
    virtual ~NaturalTextLens() = default;

    /// Nothing when the text would not say all that the message holds, or would be very long.
    virtual std::optional<std::string> naturalText(const Node& message) const = 0;
    virtual Status setFromNaturalText(Edit& edit, const Node& message, std::string_view text) const = 0;
};

/// The text to offer for editing a message, which Edit::setFromText() takes back; nothing for most messages.
std::optional<std::string> naturalTextOf(const Node& node);

/// The lens that should read a text that is meant for a message; null when it is text format.
const NaturalTextLens* naturalReaderOf(const Node& node, std::string_view text);

} // namespace pg
