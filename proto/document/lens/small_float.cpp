#include "proto/document/lens/element_type.h"

#include <cmath>
#include <limits>

namespace pg {
namespace {

std::uint32_t signBitOf(const SmallFloat& format) {
    return 1U << (format.exponentBits + format.mantissaBits);
}

/// The value of a code without its sign, as if the format had no special values and no upper end.
double plainMagnitude(const SmallFloat& format, std::uint32_t code) {
    const std::uint32_t one = 1U << format.mantissaBits;
    const auto exponent = static_cast<int>(code >> format.mantissaBits);
    const bool isSubnormal = exponent == 0 && format.specials != SmallFloat::Specials::ExponentOnly;
    return std::ldexp((code & (one - 1)) + (isSubnormal ? 0 : one),
                      (isSubnormal ? 1 : exponent) - format.bias - format.mantissaBits);
}

std::uint32_t largestFiniteCode(const SmallFloat& format) {
    using enum SmallFloat::Specials;
    const std::uint32_t ones = signBitOf(format) - 1;
    if (format.specials == Ieee)
        return ones - (1U << format.mantissaBits);
    return format.specials == NanOnTop || format.specials == ExponentOnly ? ones - 1 : ones;
}

std::optional<std::uint32_t> nanCode(const SmallFloat& format) {
    switch (format.specials) {
    case SmallFloat::Specials::Ieee: return largestFiniteCode(format) + 1 + (1U << (format.mantissaBits - 1));
    case SmallFloat::Specials::NanAsMinusZero: return signBitOf(format);
    case SmallFloat::Specials::None: return std::nullopt;
    default: return signBitOf(format) - 1;
    }
}

/// Magnitudes grow with their codes. Gives one past the largest finite code for a number that is too large.
std::uint32_t nearestCode(const SmallFloat& format, double magnitude) {
    std::uint32_t low = 0;
    std::uint32_t high = largestFiniteCode(format) + 1;
    while (high - low > 1) {
        const std::uint32_t middle = (low + high) / 2;
        (plainMagnitude(format, middle) <= magnitude ? low : high) = middle;
    }
    const double halfway = (plainMagnitude(format, low) + plainMagnitude(format, high)) / 2;
    return magnitude < halfway || (magnitude == halfway && low % 2 == 0) ? low : high;
}

} // namespace

double SmallFloat::decode(std::uint32_t code) const {
    const std::uint32_t sign = code & signBitOf(*this);
    const std::uint32_t magnitude = code & (signBitOf(*this) - 1);
    const std::uint32_t largest = largestFiniteCode(*this);
    if (specials == Specials::Ieee && magnitude == largest + 1)
        return (sign != 0 ? -1 : 1) * std::numeric_limits<double>::infinity();
    if (magnitude > largest || (specials == Specials::NanAsMinusZero && sign != 0 && magnitude == 0))
        return std::numeric_limits<double>::quiet_NaN();
    return (sign != 0 ? -1 : 1) * plainMagnitude(*this, magnitude);
}

std::optional<std::uint32_t> SmallFloat::encode(double number) const {
    if (std::isnan(number))
        return nanCode(*this);
    if (specials == Specials::ExponentOnly && number <= 0)
        return std::nullopt;
    const std::uint32_t code = nearestCode(*this, std::abs(number));
    if (code > largestFiniteCode(*this) && !(std::isinf(number) && specials == Specials::Ieee))
        return std::nullopt;
    const bool hasSign = std::signbit(number) && (code != 0 || specials != Specials::NanAsMinusZero);
    return hasSign ? code | signBitOf(*this) : code;
}

} // namespace pg
