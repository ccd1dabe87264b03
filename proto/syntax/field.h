#pragma once

#include "proto/io/rope.h"

namespace pg {

/// How one level of bytes is laid out. From TfRecord on, a level is a bare list rather than named fields.
/// The values from there up to Varints are those of Framing::all(), whether or not they have a name here.
enum class Syntax : std::uint8_t { Wire, Text, TfRecord, Delimited, Grpc, Varints = 253, Fixed32s, Fixed64s };

constexpr bool isBareList(Syntax syntax) {
    return syntax >= Syntax::TfRecord;
}
constexpr bool isStream(Syntax syntax) {
    return syntax >= Syntax::TfRecord && syntax < Syntax::Varints;
}

/// What one occurrence looks like, whatever a schema says it means. The wire forms equal their wire types.
enum class Form : std::uint8_t {
    Varint = 0,
    Fixed64 = 1,
    Bytes = 2,
    Group = 3,
    Fixed32 = 5,
    Record,   ///< One frame of a stream.
    Token,    ///< A number or a word in text.
    String,   ///< One or more quoted pieces in text.
    Block,    ///< Text between braces.
    TypeUrl,  ///< The bracketed name of an Any that text spells out.
    EmptyRun, ///< A packed run or a text list with no elements.
    Damage,
};

enum class Flaw : std::uint8_t {
    None,
    Unfinished, ///< Not damage: the reader's budget ran out inside the value.
    Cut,
    BadTag,
    BadVarint,
    UnmatchedGroup,
    BadFrame,
    BadChecksum,
    BadCompression,
    ExpectedName,
    ExpectedValue,
    UnclosedString,
    UnclosedBlock,
    WrongCloser,
    BadList,
};

/// What is wrong and what can be done, as a sentence.
QString describe(Flaw flaw);

/// One occurrence of a field, one element of a run, or one stretch of damage. Owns nothing.
struct Field {
    Offset begin = 0;
    Offset end = 0;
    Offset mark = -1;       ///< On the wire, where the length starts; in text, the separator that follows.
    Offset run = -1;        ///< Where the enclosing packed field or text list begins.
    Span value;             ///< Without lengths, checksums or braces, but with a string's quotes.
    std::string_view name;  ///< Text only.
    std::uint64_t bits = 0; ///< A number's raw bits, or a gRPC frame's flags.
    std::uint32_t number = 0;
    Form form = Form::Damage;
    Flaw flaw = Flaw::None;

    Range range() const { return {begin, end}; }
    bool isInRun() const { return run >= 0; }
};

/// A place between two fields at which a reader can resume.
struct Cursor {
    Offset at = 0;
    Offset run = -1;

    bool operator==(const Cursor&) const = default;
};

} // namespace pg
