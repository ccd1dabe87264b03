#pragma once

#include <QString>

#include <optional>
#include <string_view>

namespace pg {

/// For a format that people mistake for protobuf: what it is and what to do, in whole sentences.
std::optional<QString> describeForeign(std::string_view bytes);

} // namespace pg
