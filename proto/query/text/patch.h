#pragma once

#include "proto/document/edit/edit.h"

namespace pg {

/// Changes `message` in the ways that `after` differs from `before`. Those two are roots, and `before` is a
/// rendering of the message, in which its unknown fields may go by their numbers.
Status patch(Edit& edit, const Node& message, const Node& before, const Node& after);

/// Whether a name in text is a number, which stands for an unknown field.
bool isFieldNumber(std::string_view name);

} // namespace pg
