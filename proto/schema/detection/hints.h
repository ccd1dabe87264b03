#pragma once

#include "proto/syntax/field.h"

namespace pg {

/// What points to a type besides the shape of its fields. A hint tips a balance; it never outweighs the
/// content.
struct TypeHints {
    std::string fileName;   ///< Without its folder.
    std::string headerName; ///< From a `# proto-message:` comment, where it may lack its package.
    Syntax syntax = Syntax::Wire;
    std::string_view toldByValues; ///< A type with few fields, whose values give it away.

    static TypeHints of(const Span& content, Syntax syntax, const QString& path);

    bool headerNames(std::string_view fullName) const;

    /// For a type that whole files are known to hold: in bits, how much the hints favour it over others such.
    std::optional<double> favour(std::string_view fullName) const;
};

} // namespace pg
