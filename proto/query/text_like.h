#pragma once

#include "proto/syntax/value.h"

#include <algorithm>

namespace pg {

/// Whether bytes are what a person would call text: UTF-8 with no control characters but white space.
inline bool isTextLike(std::string_view bytes) {
    const auto isControl = [](char c) {
        return (static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\r' && c != '\t') || c == '\x7f';
    };
    return std::ranges::none_of(bytes, isControl) && isValidUtf8(bytes);
}

} // namespace pg
