#include "proto/query/table/arrange.h"

#include "proto/io/file_source.h"
#include "proto/query/chunks.h"
#include "proto/query/shown_value.h"
#include "proto/query/table/cell.h"
#include "proto/syntax/text_literal.h"

#include <QtEndian>

#include <cmath>
#include <random>

namespace pg {
namespace {

Rows rowsInOrder(const Rows& rows, std::vector<RowNumber> numbers) {
    return Rows(rows.set(), std::make_shared<const std::vector<RowNumber>>(std::move(numbers)));
}

Result<std::vector<Count>> passingRows(const Rows& rows, const Path& test, Range indexes) {
    std::vector<Count> numbers;
    for (const Node& row : rows.nodes(indexes.begin, indexes.end)) {
        const Result<bool> passes = test.passes(row);
        PG_TRY(passes);
        if (*passes)
            numbers.push_back(rows.numberAt(indexes.begin));
        ++indexes.begin;
    }
    return numbers;
}

using TextSize = std::uint16_t;

/// Packed, as there is one for each row.
#pragma pack(push, 1)
struct SortKey {
    enum Class : std::uint8_t { Negative, Natural, Real, Text, Empty };

    std::uint64_t bits = 0; ///< For text, where it is among the texts: a TextSize, and then its bytes.
    RowNumber row = 0;
    Class kind = Empty;

    std::string_view text(const char* texts) const {
        return {texts + bits + sizeof(TextSize), qFromUnaligned<TextSize>(texts + bits)};
    }

    bool isNumber() const { return kind < Text; }

    double real() const {
        if (kind == Real)
            return std::bit_cast<double>(std::uint64_t{bits});
        return kind == Negative ? static_cast<double>(static_cast<std::int64_t>(bits))
                                : static_cast<double>(bits);
    }

    /// Integers are told apart exactly, also where they round to one double.
    std::partial_ordering compare(const SortKey& other, const char* texts) const {
        if (kind == Text && other.kind == Text)
            return text(texts).compare(other.text(texts)) <=> 0;
        if (isNumber() && other.isNumber() && (kind == Real || other.kind == Real) && real() != other.real())
            return real() <=> other.real();
        return kind == other.kind ? bits <=> other.bits : kind <=> other.kind;
    }
};
#pragma pack(pop)

/// The keys of a stretch of rows, and their texts.
struct KeyChunk {
    std::vector<SortKey> keys;
    std::string texts;
};

SortKey keyOfNumber(const Value& value) {
    SortKey key;
    key.bits = isFloating(value.type) ? std::bit_cast<std::uint64_t>(value.approximate()) : value.bits;
    key.kind = isFloating(value.type)                        ? SortKey::Real
               : isSigned(value.type) && value.integer() < 0 ? SortKey::Negative
                                                             : SortKey::Natural;
    return key;
}

/// A number, or else the text to sort by; nothing for an empty cell.
std::optional<Value> sortValueOf(const Cell& cell) {
    constexpr Offset longestKey = 1024;
    if (!cell.hasValue())
        return std::nullopt;
    if (std::optional<Value> key = cell.isKey ? cell.node.key() : std::nullopt)
        return key;
    Node node = cell.single();
    if (node.isElement() && !node.isPresent())
        return std::nullopt;
    if (node.kind() == Node::Kind::List && node.count() > 0)
        node = node.at(0);
    Result<Value> value =
        node.kind() == Node::Kind::Scalar ? node.value(longestKey) : Value::ofString(shownSummary(node));
    if (!value)
        return Value::ofString({});
    if (const auto bits =
            value->type == ValueType::Token ? parseNumber(ValueType::Double, value->bytes) : std::nullopt)
        value = Value{ValueType::Double, *bits};
    const bool isNamed =
        value->type == ValueType::Enum || (isFloating(value->type) && std::isnan(value->approximate()));
    return isNamed ? Value::ofString(shownValue(node.valueType(), *value)) : *std::move(value);
}

void appendSized(std::string& texts, std::string_view text) {
    text = text.substr(0, std::numeric_limits<TextSize>::max());
    texts.resize(texts.size() + sizeof(TextSize));
    qToUnaligned(static_cast<TextSize>(text.size()), &texts[texts.size() - sizeof(TextSize)]);
    texts += text;
}

KeyChunk readKeys(const Rows& rows, const Column& column, Count from, Count to) {
    KeyChunk chunk;
    for (const Node& row : rows.nodes(from, to)) {
        const Cell cell = RowReader(row).cell(column);
        SortKey key;
        if (const std::optional<Value> value = sortValueOf(cell)) {
            if (isNumeric(value->type)) {
                key = keyOfNumber(*value);
            } else {
                key.kind = SortKey::Text;
                key.bits = chunk.texts.size();
                appendSized(chunk.texts, value->bytes);
            }
        }
        key.row = rows.numberAt(from++);
        chunk.keys.push_back(key);
    }
    return chunk;
}

/// Moves the keys below the median of a sample to the front, and gives how many they are. It swaps every key,
/// which is quicker than the branch in std::partition that nothing can predict.
template <typename Less>
std::size_t splitInTwo(std::span<SortKey> keys, const Less& less) {
    std::array<SortKey, 63> sample;
    if (keys.size() < sample.size())
        return 0;
    std::minstd_rand random(keys.front().row);
    std::ranges::generate(sample, [&] { return keys[random() % keys.size()]; });
    std::ranges::sort(sample, less);
    const SortKey pivot = sample[sample.size() / 2];
    std::size_t below = 0;
    for (SortKey& key : keys) {
        const bool isBelow = less(key, pivot);
        std::swap(key, keys[below]);
        below += isBelow ? 1 : 0;
    }
    return below;
}

/// Splits until the pieces are small, so that it needs no second array and can stop early.
template <typename Less>
void sortOnAllCores(std::span<SortKey> keys, const Less& less, Progress& progress) {
    constexpr std::size_t smallPiece = 1 << 12;
    std::vector<std::span<SortKey>> pieces{keys};
    const auto forEachPiece = [&](const auto& work) {
        runInOrder(std::ssize(pieces), work, [&](Count) { return !progress.isCancelled(); });
    };
    while (keys.size() / pieces.size() > smallPiece && !progress.isCancelled()) {
        std::vector<std::span<SortKey>> halves(2 * pieces.size());
        forEachPiece([&](Count i) {
            const std::size_t below = splitInTwo(pieces[i], less);
            halves[2 * i] = pieces[i].first(below);
            halves[2 * i + 1] = pieces[i].subspan(below);
        });
        pieces = std::move(halves);
    }
    if (!progress.isCancelled())
        forEachPiece([&](Count i) { std::ranges::sort(pieces[i], less); });
}

} // namespace

Result<Rows> filterRows(const Rows& rows, std::string_view test, Progress& progress) {
    const Result<Path> path = Path::parseTest(test);
    PG_TRY(path);
    const Node list =
        rows.count() > 0 && !rows.order() && rows.set()->isOneList() ? rows.at(0).parent() : Node();
    const auto passing = [&](Count from, Count to) {
        return list ? path->passingElements(list, {from, to}) : passingRows(rows, *path, {from, to});
    };
    std::vector<RowNumber> kept;
    progress.start(rows.count());
    PG_TRY(
        tryChunks(rows.count(), rows.chunkSize(), progress, passing, [&](const std::vector<Count>& numbers) {
            kept.insert(kept.end(), numbers.begin(), numbers.end());
            return Status();
        }));
    return rowsInOrder(rows, std::move(kept));
}

Result<Rows> sortRows(const Rows& rows, const Column& column, bool isDescending, Progress& progress) {
    std::vector<SortKey> keys;
    Spool spool(Spool::littleMemory);
    keys.reserve(rows.count());
    progress.start(rows.count());
    const auto read = [&](Count from, Count to) {
        return Result<KeyChunk>(readKeys(rows, column, from, to));
    };
    PG_TRY(tryChunks(rows.count(), rows.chunkSize(), progress, read, [&](const KeyChunk& chunk) {
        for (SortKey key : chunk.keys) {
            key.bits += key.kind == SortKey::Text ? spool.size() : 0;
            keys.push_back(key);
        }
        return spool.write(chunk.texts);
    }));
    const Result<Rope> spooled = spool.finish();
    PG_TRY(spooled);

    const auto less = [isDescending, texts = spooled->span().data](const SortKey& left,
                                                                   const SortKey& right) {
        // With no branch that depends on the values, for the sake of splitInTwo().
        if (left.kind == right.kind && left.kind < SortKey::Real) {
            const std::uint64_t first = isDescending ? right.bits : left.bits;
            const std::uint64_t second = isDescending ? left.bits : right.bits;
            return (int{first < second} | (int{first == second} & int{left.row < right.row})) != 0;
        }
        const bool isReversed = isDescending && left.kind != SortKey::Empty && right.kind != SortKey::Empty;
        const std::partial_ordering order =
            isReversed ? right.compare(left, texts) : left.compare(right, texts);
        return std::is_eq(order) ? left.row < right.row : std::is_lt(order);
    };
    sortOnAllCores(keys, less, progress);
    PG_TRY(unlessCancelled(progress));
    std::vector<RowNumber> numbers(keys.size());
    std::ranges::transform(keys, numbers.begin(), [](const SortKey& key) { return key.row; });
    return rowsInOrder(rows, std::move(numbers));
}

} // namespace pg
