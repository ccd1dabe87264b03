#pragma once

#include "proto/io/result.h"

#include <memory>
#include <string>
#include <vector>

namespace re2 {
class RE2;
}

namespace pg {

struct PathTest;

struct PathStep {
    enum class Kind : std::uint8_t { Field, Descendant, All, Append, Literal, Test };

    Kind kind = Kind::Field;
    std::string text; ///< A name, or a literal as it was written.
    std::shared_ptr<const PathTest> test;
};

struct PathTest {
    enum class Kind : std::uint8_t {
        Or,
        And,
        Present,
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Matches
    };

    Kind kind = Kind::Present;
    std::vector<PathTest> operands;
    std::vector<PathStep> path;
    std::string literal; ///< Without its quotes and escapes, if it had any.
    std::shared_ptr<const re2::RE2> regex;
    bool isLenient = false; ///< Names that the type lacks are no error, as the text has another reading.
};

struct PathSyntax {
    std::string text;
    std::vector<PathStep> steps;
    PathTest test;
};

Result<PathSyntax> parsePathSyntax(std::string_view text, bool asTest);

} // namespace pg
