#include "proto/document/lens/element_type.h"

#include "proto/schema/literal.h"

#include <QtEndian>

#include <array>
#include <cmath>

namespace pg {
namespace {

using ElementKind = ElementType::Kind;
using FloatSpecials = SmallFloat::Specials;

constexpr auto elementTypes = std::to_array<ElementType>({
    {"float32", ElementKind::Float, 32},
    {"float64", ElementKind::Float, 64},
    {"float16", ElementKind::Float, 16, {5, 10, 15}},
    {"bfloat16", ElementKind::Float, 16, {8, 7, 127}},
    {"float8_e5m2", ElementKind::Float, 8, {5, 2, 15}},
    {"float8_e4m3fn", ElementKind::Float, 8, {4, 3, 7, FloatSpecials::NanOnTop}},
    {"float8_e4m3fnuz", ElementKind::Float, 8, {4, 3, 8, FloatSpecials::NanAsMinusZero}},
    {"float8_e4m3b11fnuz", ElementKind::Float, 8, {4, 3, 11, FloatSpecials::NanAsMinusZero}},
    {"float8_e5m2fnuz", ElementKind::Float, 8, {5, 2, 16, FloatSpecials::NanAsMinusZero}},
    {"float8_e8m0fnu", ElementKind::Float, 8, {8, 0, 127, FloatSpecials::ExponentOnly}},
    {"float4_e2m1fn", ElementKind::Float, 4, {2, 1, 1, FloatSpecials::None}},
    {"int2", ElementKind::Signed, 2},
    {"int4", ElementKind::Signed, 4},
    {"int8", ElementKind::Signed, 8},
    {"int16", ElementKind::Signed, 16},
    {"int32", ElementKind::Signed, 32},
    {"int64", ElementKind::Signed, 64},
    {"uint2", ElementKind::Unsigned, 2},
    {"uint4", ElementKind::Unsigned, 4},
    {"uint8", ElementKind::Unsigned, 8},
    {"uint16", ElementKind::Unsigned, 16},
    {"uint32", ElementKind::Unsigned, 32},
    {"uint64", ElementKind::Unsigned, 64},
    {"bool", ElementKind::Bool, 8},
    {"complex64", ElementKind::Complex, 64},
    {"complex128", ElementKind::Complex, 128},
    {"string", ElementKind::String, 0},
});

/// The protobuf type whose literals an element shares.
ValueType literalTypeOf(const ElementType& type) {
    switch (type.kind) {
    case ElementKind::Bool: return ValueType::Bool;
    case ElementKind::Signed: return ValueType::Int64;
    case ElementKind::Unsigned: return ValueType::Uint64;
    default: return type.bits == 32 ? ValueType::Float : ValueType::Double;
    }
}

bool isSmallFloat(const ElementType& type) {
    return type.small.exponentBits > 0;
}

/// The value of every code of a small float, worked out on first use.
const std::vector<double>& valuesOfCodes(const ElementType& type) {
    static std::array<std::pair<std::once_flag, std::vector<double>>, elementTypes.size()> tables;
    auto& table = tables[&type - elementTypes.data()];
    std::call_once(table.first, [&] {
        for (std::uint32_t code = 0; code < 1U << (8 * type.width()); ++code)
            table.second.push_back(type.small.decode(code));
    });
    return table.second;
}

template <typename Stored, typename Convert>
void convertEach(std::string_view elements, double* out, const Convert& convert) {
    for (std::size_t at = 0; at + sizeof(Stored) <= elements.size(); at += sizeof(Stored))
        *out++ = convert(qFromLittleEndian<Stored>(elements.data() + at));
}

Result<std::string> parseComplex(const ElementType& type, std::string_view text) {
    std::string plain(text);
    std::erase_if(plain, [](char c) { return c == ' ' || c == '(' || c == ')'; });
    std::string real = plain;
    std::string imaginary = "0";
    if (plain.ends_with('j')) {
        std::size_t split = plain.size() - 1;
        while (split > 0 &&
               !((plain[split] == '+' || plain[split] == '-') && (plain[split - 1] | ' ') != 'e'))
            --split;
        real = split > 0 ? plain.substr(0, split) : "0";
        split += plain[split] == '+' ? 1 : 0;
        imaginary = plain.substr(split, plain.size() - 1 - split);
    }
    const Result<std::string> first = type.part().parse(real);
    const Result<std::string> second = type.part().parse(imaginary);
    if (!first || !second)
        return Error::invalid(QObject::tr("%1 is not a complex number, such as 1.5-2j.").arg(excerpt(text)));
    return *first + *second;
}

} // namespace

std::span<const ElementType> ElementType::all() {
    return elementTypes;
}

const ElementType* ElementType::named(std::string_view name) {
    const auto found = std::ranges::find(elementTypes, name, &ElementType::name);
    return found == elementTypes.end() ? nullptr : &*found;
}

const ElementType& ElementType::part() const {
    return kind == Kind::Complex ? elementTypes[bits == 64 ? 0 : 1] : *this;
}

void ElementType::approximate(std::string_view elements, double* out) const {
    if (isSmallFloat(*this)) {
        const auto lookUp = [&values = valuesOfCodes(*this)](std::size_t code) { return values[code]; };
        return bits == 16 ? convertEach<quint16>(elements, out, lookUp)
                          : convertEach<quint8>(elements, out, lookUp);
    }
    if (kind == Kind::Float && bits == 32)
        return convertEach<quint32>(elements, out, [](quint32 code) { return std::bit_cast<float>(code); });
    for (std::size_t at = 0; !isString() && at < elements.size(); at += width())
        *out++ = approximate(elements.substr(at, width()));
}

double ElementType::approximate(std::string_view element) const {
    if (kind == Kind::Complex)
        return std::hypot(part().approximate(element.substr(0, width() / 2)),
                          part().approximate(element.substr(width() / 2)));
    if (isSmallFloat(*this))
        return small.decode(static_cast<std::uint32_t>(toBits(element)));
    return isString() ? 0 : Value{literalTypeOf(*this), toBits(element)}.approximate();
}

std::uint64_t ElementType::toBits(std::string_view element) const {
    std::array<char, 8> bytes{};
    element.copy(bytes.data(), bytes.size());
    const int spare = 64 - std::clamp(bits, 1, 64);
    const std::uint64_t top = qFromLittleEndian<quint64>(bytes.data()) << spare;
    if (kind == Kind::Bool)
        return top != 0 ? 1 : 0;
    return kind == Kind::Signed ? static_cast<std::uint64_t>(static_cast<std::int64_t>(top) >> spare)
                                : top >> spare;
}

std::string ElementType::fromBits(std::uint64_t value) const {
    std::string element(8, '\0');
    qToLittleEndian<quint64>(bits < 8 ? value & ((1U << bits) - 1) : value, element.data());
    element.resize(width());
    return element;
}

std::string ElementType::format(std::string_view element) const {
    if (isString())
        return std::string(element);
    if (kind == Kind::Complex) {
        const std::string imaginary = part().format(element.substr(width() / 2));
        return part().format(element.substr(0, width() / 2)) + (imaginary.starts_with('-') ? "" : "+") +
               imaginary + 'j';
    }
    std::string text;
    appendNumber(text, literalTypeOf(*this),
                 isSmallFloat(*this) ? Value::ofDouble(approximate(element)).bits : toBits(element));
    return text;
}

Result<std::string> ElementType::parse(std::string_view text) const {
    if (isString())
        return std::string(text);
    if (kind == Kind::Complex)
        return parseComplex(*this, text);
    const Result<Value> value = parseLiteral(FieldType::plain(literalTypeOf(*this)), text);
    PG_TRY(value);
    const std::optional<std::uint64_t> code =
        isSmallFloat(*this) ? std::optional<std::uint64_t>(small.encode(value->approximate())) : value->bits;
    if (!code || toBits(fromBits(*code)) != *code)
        return Error::invalid(QObject::tr("%1 is outside the range of %2.")
                                  .arg(excerpt(text), QString::fromStdString(std::string(name))));
    return fromBits(*code);
}

} // namespace pg
