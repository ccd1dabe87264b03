#pragma once

#include "proto/io/result.h"

#include <span>
#include <string>

namespace pg {

/// A floating-point format of at most 16 bits.
struct SmallFloat {
    enum class Specials : std::uint8_t {
        Ieee,     ///< The top exponent holds the infinities and the NaNs.
        NanOnTop, ///< No infinities; all ones is NaN.
        NanAsMinusZero,
        None,
        ExponentOnly, ///< No sign, no zero; all ones is NaN.
    };

    int exponentBits = 0;
    int mantissaBits = 0;
    int bias = 0;
    Specials specials = Specials::Ieee;

    double decode(std::uint32_t code) const;

    /// The nearest code, with ties to even; nothing for a number that the format cannot come near.
    std::optional<std::uint32_t> encode(double number) const;
};

/// The type of a tensor's elements. In memory an element takes width() little-endian bytes, so one of fewer
/// than eight bits has a byte to itself. A string is its own bytes.
struct ElementType {
    enum class Kind : std::uint8_t { Bool, Signed, Unsigned, Float, Complex, String };

    std::string_view name; ///< As NumPy or ml_dtypes spells it, such as "float32" or "float8_e4m3fn".
    Kind kind = Kind::String;
    int bits = 0;
    SmallFloat small;

    static std::span<const ElementType> all();

    /// Null when there is none.
    static const ElementType* named(std::string_view name);

    int width() const { return (bits + 7) / 8; }
    bool isString() const { return kind == Kind::String; }
    bool isInteger() const { return kind <= Kind::Unsigned; }

    /// The type of each half of a complex number; any other type is its own part.
    const ElementType& part() const;

    /// For arithmetic and pictures, never for storing. A complex number gives its magnitude.
    void approximate(std::string_view elements, double* out) const;
    double approximate(std::string_view element) const;

    /// An integer element, sign-extended; for the others, the bit pattern.
    std::uint64_t toBits(std::string_view element) const;

    /// The element that has the low bits of a number.
    std::string fromBits(std::uint64_t value) const;

    /// With enough digits for parse() to give the same element.
    std::string format(std::string_view element) const;
    Result<std::string> parse(std::string_view text) const;
};

} // namespace pg
