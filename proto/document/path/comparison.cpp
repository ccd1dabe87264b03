#include "proto/document/path/comparison.h"

#include "proto/schema/literal.h"

#include <re2/re2.h>

#include <cmath>

namespace pg {
namespace {

std::partial_ordering orderNumbers(const Value& left, const Value& right) {
    if (isFloating(left.type) || isFloating(right.type)) {
        const bool areBothNan = std::isnan(left.approximate()) && std::isnan(right.approximate());
        return areBothNan ? std::partial_ordering::equivalent : left.approximate() <=> right.approximate();
    }
    const auto signAndBits = [](const Value& value) {
        return std::pair(!isSigned(value.type) || value.integer() >= 0, value.bits);
    };
    return signAndBits(left) <=> signAndBits(right);
}

std::optional<Value> anyNumber(std::string_view token) {
    for (const ValueType type : {ValueType::Int64, ValueType::Uint64, ValueType::Double}) {
        if (const auto bits = parseNumber(type, token))
            return Value{type, *bits};
    }
    return std::nullopt;
}

/// Nothing when the literal is no number, or no name of the field's enum.
std::optional<std::partial_ordering> order(const Value& value, const FieldType& field,
                                           const std::string& literal) {
    if (value.type == ValueType::Token) {
        const std::optional<Value> left = anyNumber(value.bytes);
        if (const std::optional<Value> right = anyNumber(literal); left && right)
            return orderNumbers(*left, *right);
    }
    if (!isNumeric(value.type))
        return value.bytes <=> literal;
    const auto bits = parseToken(field, literal);
    const std::optional<Value> number = bits ? Value{value.type, *bits} : anyNumber(literal);
    return number ? std::optional(orderNumbers(value, *number)) : std::nullopt;
}

} // namespace

std::optional<bool> satisfies(const Value& value, const FieldType& type, const PathTest& test) {
    if (test.regex)
        return isNumeric(value.type) ? RE2::PartialMatch(formatValue(type, value), *test.regex)
                                     : RE2::PartialMatch(value.bytes, *test.regex);
    const std::optional<std::partial_ordering> ordering = order(value, type, test.literal);
    if (!ordering)
        return std::nullopt;
    switch (test.kind) {
    case PathTest::Kind::Less: return std::is_lt(*ordering);
    case PathTest::Kind::LessOrEqual: return std::is_lteq(*ordering);
    case PathTest::Kind::Greater: return std::is_gt(*ordering);
    case PathTest::Kind::GreaterOrEqual: return std::is_gteq(*ordering);
    default: return std::is_eq(*ordering);
    }
}

Result<bool> satisfies(const Node& scalar, const PathTest& test) {
    const Result<Value> value = scalar.value();
    const std::optional<bool> outcome = value ? satisfies(*value, scalar.valueType(), test) : false;
    if (!outcome && scalar.field())
        return Error::invalid(explainToken(scalar.valueType(), test.literal));
    return outcome.value_or(false);
}

} // namespace pg
