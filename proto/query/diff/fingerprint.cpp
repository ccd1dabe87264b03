#include "proto/query/diff/fingerprint.h"

#include <QHashFunctions>
#include <QRandomGenerator>
#include <QScopedValueRollback>
#include <QVarLengthArray>

namespace pg {
namespace {

std::uint64_t processSeed() {
    static const std::uint64_t seed = QRandomGenerator::system()->generate64() | 1;
    return seed;
}

/// The finalizer of SplitMix64.
std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9ULL;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebULL;
    return bits ^ (bits >> 31);
}

std::uint64_t fieldIdOf(const Item& item) {
    if (item.type)
        return item.type->number;
    return item.name.empty() ? ~std::uint64_t{item.number} : hashBytes(item.name);
}

const MessageType* declaredMessageOf(const Item& item) {
    return item.type ? item.type->message : nullptr;
}

} // namespace

std::uint64_t hashBytes(std::string_view bytes) {
    return hashPair(bytes.size(), bytes.empty() ? 0 : qHashBits(bytes.data(), bytes.size(), processSeed()));
}

std::uint64_t hashPair(std::uint64_t first, std::uint64_t second) {
    return scramble(scramble(first ^ processSeed()) + second);
}

template <typename Use>
auto Fingerprinter::withLevel(const Body& body, const Use& use) {
    Level& level = m_depth < m_levels.size() ? m_levels[m_depth] : m_levels.emplace_back();
    const QScopedValueRollback deeper(m_depth, m_depth + 1);
    level.scan(body);
    return use(level);
}

bool Fingerprinter::isMessage(const Item& item, const MessageType* type) {
    if (item.form == Form::Record)
        return item.bits == 0;
    return item.form == Form::Block || item.form == Form::Group || (type && item.form == Form::Bytes);
}

std::uint64_t Fingerprinter::ofMessage(const Body& message) {
    return withLevel(message, [&](const Level& level) {
        // The values of one field are chained, since their order counts; fields and keys are summed.
        QVarLengthArray<std::pair<std::uint64_t, std::uint64_t>, 16> chains;
        std::uint64_t sum = 0;
        level.forEachItem([&](const Item& item) {
            if (meansNothing(item))
                return true;
            const std::uint64_t id = fieldIdOf(item);
            const std::uint64_t value = ofItem(item, declaredMessageOf(item), level);
            if (item.type && (item.type->isMap || !item.type->isRepeated)) {
                sum += hashPair(id, value);
                return true;
            }
            const auto found =
                std::find_if(chains.rbegin(), chains.rend(), [&](auto c) { return c.first == id; });
            auto& chain = found == chains.rend() ? chains.emplace_back(id, id) : *found;
            chain.second = hashPair(chain.second, value);
            return true;
        });
        for (const auto& [id, chain] : chains)
            sum += chain;
        return sum;
    });
}

std::uint64_t Fingerprinter::ofItem(const Item& item, const MessageType* type, const Level& level) {
    // With no schema, a record may be anything, and only its bytes are certain.
    if (!isMessage(item, type) || m_depth > maxDepth || (item.form == Form::Record && !type))
        return ofScalar(item);
    std::vector<Span> parts;
    return ofMessage(level.bodyOf(item, type, parts));
}

std::uint64_t Fingerprinter::ofScalar(const Item& item) {
    if (item.type && isNumeric(item.type->type)) {
        if (const std::optional<std::uint64_t> bits = readBits(item, *item.type))
            return hashPair(1, *bits);
    } else if (const std::optional<std::string_view> bytes = readBytes(item, m_scratch)) {
        const std::uint64_t hash = hashBytes(*bytes);
        return item.type ? hash : hashPair(static_cast<std::uint64_t>(item.form), hash + item.bits);
    }
    return hashPair(2, ofBytes(item.value));
}

bool Fingerprinter::meansNothing(const Item& item) {
    if (item.isOverridden || item.isMerged || item.form == Form::EmptyRun)
        return true;
    if (!item.type || item.type->hasPresence || item.type->isRepeated)
        return false;
    if (isNumeric(item.type->type))
        return readBits(item, *item.type) == std::uint64_t{0};
    constexpr Offset emptyQuotes = 2;
    return item.value.size() <= emptyQuotes && readBytes(item, m_scratch) == std::string_view();
}

std::optional<std::uint64_t> Fingerprinter::ofField(const Body& message, std::span<const std::string> names) {
    return withLevel(message, [&](const Level& level) -> std::optional<std::uint64_t> {
        const FieldType* field = message.type ? message.type->byName(names.front()) : nullptr;
        const Item* item = field ? level.winner(*field) : nullptr;
        if (!message.type) {
            const auto items = level.keptItems();
            const auto named = std::ranges::find(items, names.front(), &Item::name);
            item = named == items.end() ? nullptr : &*named;
        }
        if (!item || meansNothing(*item))
            return std::nullopt;
        if (names.size() == 1)
            return ofItem(*item, declaredMessageOf(*item), level);
        std::vector<Span> parts;
        return ofField(level.bodyOf(*item, declaredMessageOf(*item), parts), names.subspan(1));
    });
}

std::uint64_t Fingerprinter::ofScalarsExcept(const Body& message, std::string_view name) {
    return withLevel(message, [&](const Level& level) {
        std::uint64_t sum = 0;
        for (const Item& item : level.keptItems()) {
            if (item.type && !item.type->isRepeated && !item.type->message && item.type->name != name &&
                !meansNothing(item))
                sum += hashPair(fieldIdOf(item), ofScalar(item));
        }
        return sum;
    });
}

void Fingerprinter::addParts(const Body& message, std::uint64_t place, std::vector<std::uint64_t>& parts) {
    constexpr std::size_t deepestOpened = 2;
    withLevel(message, [&](const Level& level) {
        level.forEachItem([&](const Item& item) {
            if (meansNothing(item))
                return true;
            const MessageType* type = declaredMessageOf(item);
            const std::uint64_t inner = hashPair(place, fieldIdOf(item));
            std::vector<Span> merged;
            if (type && isMessage(item, type) && !item.type->isRepeated && m_depth <= deepestOpened)
                addParts(level.bodyOf(item, type, merged), inner, parts);
            else
                parts.push_back(hashPair(inner, ofItem(item, type, level)));
            return true;
        });
    });
}

std::vector<std::uint64_t> Fingerprinter::ofParts(const Body& message) {
    std::vector<std::uint64_t> parts;
    addParts(message, 0, parts);
    std::ranges::sort(parts);
    return parts;
}

} // namespace pg
