#include "proto/document/node/guess.h"

#include "proto/syntax/text_literal.h"
#include "proto/syntax/wire_reader.h"

#include <cmath>

namespace pg {
namespace {

constexpr Offset sampleBytes = 4096;
constexpr int sampleFields = 256;

bool isReadableText(std::string sample, bool isWhole) {
    // A sample may end in the middle of a character.
    for (int i = 0; i < 3 && !isWhole && !isValidUtf8(sample); ++i)
        sample.pop_back();
    const auto isControl = [](unsigned char c) {
        return (c < 0x20 && c != '\n' && c != '\r' && c != '\t') || c == 0x7f;
    };
    return std::ranges::none_of(sample, isControl) && isValidUtf8(sample);
}

/// The size of the longest varint at the start of a run; 0 when it is not a run, or one is padded.
int widestVarint(const Span& bytes) {
    WireReader reader(bytes);
    int widest = 0;
    Field element;
    for (int i = 0; i < sampleFields && reader.nextElement(element, Form::Varint); ++i) {
        if (element.form == Form::Damage || varintSize(element.bits) != element.value.size())
            return 0;
        widest = std::max(widest, static_cast<int>(element.value.size()));
    }
    return widest;
}

/// Integers read as floats are absurdly small or large, and floats that people store are neither.
bool isPlausibleFloat(ValueType type, std::uint64_t bits) {
    const double magnitude = std::abs(Value{type, bits}.approximate());
    return magnitude >= 1e-12 && magnitude <= 1e13;
}

bool looksLikeFloats(const Span& bytes) {
    if (bytes.size() < 8 || bytes.size() % 4 != 0)
        return false;
    WireReader reader(bytes.prefix(sampleBytes));
    bool anyNonZero = false;
    for (Field element; reader.nextElement(element, Form::Fixed32);) {
        if (element.bits != 0 && !isPlausibleFloat(ValueType::Float, element.bits))
            return false;
        anyNonZero = anyNonZero || element.bits != 0;
    }
    return anyNonZero;
}

Reading guessBytes(const Field& field) {
    const Span& bytes = field.value;
    const bool isCut = field.flaw == Flaw::Cut;
    const bool isText = isReadableText(bytes.prefix(sampleBytes).toString(),
                                       bytes.size() <= sampleBytes && !(isCut && bytes.size() > 3));
    // A line feed is also the tag of a string in field 1, which starts far more messages than it does texts.
    if (isText && (bytes.empty() || bytes.byteAt(bytes.begin) != '\n'))
        return {ValueType::String};
    if (looksLikeMessage(bytes, isCut))
        return {ValueType::Message};
    if (isText)
        return {ValueType::String};
    if (looksLikeFloats(bytes))
        return {ValueType::Float, true};
    const int widest = widestVarint(bytes);
    return widest == 1 || widest == 2 ? Reading{ValueType::Int64, true} : Reading{ValueType::Bytes};
}

} // namespace

bool looksLikeMessage(const Span& bytes, bool mayBeCut) {
    constexpr std::uint32_t largestLikelyNumber = 1 << 20;
    WireReader reader(bytes);
    Field field;
    for (int i = 0; i < sampleFields && reader.next(field); ++i) {
        if (field.flaw != Flaw::None)
            return mayBeCut && field.flaw == Flaw::Cut && (i > 0 || field.form == Form::Bytes);
        if (field.number > largestLikelyNumber)
            return false;
    }
    return true;
}

Reading guessReading(const Field& field) {
    switch (field.form) {
    case Form::Varint: return {ValueType::Int64};
    case Form::Fixed32:
        return {isPlausibleFloat(ValueType::Float, field.bits) ? ValueType::Float : ValueType::Fixed32};
    case Form::Fixed64:
        return {isPlausibleFloat(ValueType::Double, field.bits) ? ValueType::Double : ValueType::Fixed64};
    case Form::Token: return {ValueType::Token};
    case Form::String: return {ValueType::String};
    default: return guessBytes(field);
    }
}

bool readingFits(const Reading& reading, Form form) {
    const bool holdsBytes = form == Form::Bytes || form == Form::String || form == Form::Record;
    if (reading.isPacked)
        return holdsBytes && isNumeric(reading.type);
    return isNumeric(reading.type)
               ? wireFormOf(reading.type) == form
               : holdsBytes && (isStringOrBytes(reading.type) || reading.type == ValueType::Message);
}

std::vector<Reading> possibleReadings(const Field& field) {
    using enum ValueType;
    std::vector<Reading> readings;
    const auto offer = [&](std::initializer_list<ValueType> types, bool isPacked) {
        for (const ValueType type : types)
            readings.push_back({type, isPacked});
    };
    const bool holdsBytes = readingFits({Bytes}, field.form);
    if (holdsBytes)
        offer({String, Bytes}, false);
    if (holdsBytes && looksLikeMessage(field.value, field.flaw == Flaw::Cut))
        offer({Message}, false);
    const bool mayBePacked = holdsBytes && !field.value.empty();
    if (field.form == Form::Varint || (mayBePacked && widestVarint(field.value) > 0))
        offer({Int64, Uint64, Sint64, Bool}, holdsBytes);
    if (field.form == Form::Fixed32 || (mayBePacked && field.value.size() % 4 == 0))
        offer({Float, Fixed32, Sfixed32}, holdsBytes);
    if (field.form == Form::Fixed64 || (mayBePacked && field.value.size() % 8 == 0))
        offer({Double, Fixed64, Sfixed64}, holdsBytes);
    return readings;
}

} // namespace pg
