#include "proto/document/convert/transcode.h"

#include "proto/document/scan/walker.h"
#include "proto/syntax/wire_writer.h"

namespace pg {
namespace {

std::uint32_t numberOf(const Item& item) {
    return item.type ? item.type->number : 0;
}

class WireEncoder : public Walker<WireEncoder> {
public:
    WireEncoder(std::string start, int depth, Progress& progress)
        : Walker(depth, progress), m_bytes(std::move(start)) {}

    std::string takeBytes() { return std::move(m_bytes); }
    const Losses& losses() const { return m_losses; }

    void visit(const Item& item, const Level& level) {
        if (item.isOverridden || item.isMerged || item.form == Form::EmptyRun)
            return;
        if (item.flaw != Flaw::None) [[unlikely]]
            m_losses.add(Losses::Damage, item.begin);
        if (!item.type) [[unlikely]] {
            if (item.form != Form::Damage)
                m_losses.add(Losses::UnknownField, item.begin);
            return;
        }
        if (item.type != m_packing)
            endPackedRun();
        if (item.type->message || item.form == Form::Block)
            encodeMessage(item, level);
        else if (isNumeric(item.type->type))
            encodeNumber(item, *item.type);
        else
            encodeBytes(item, *item.type);
    }

    void visitLevel(const Level& level) {
        if (level.isWide())
            visitWideLevel(level);
        else if (std::ranges::is_sorted(level.keptItems(), {}, numberOf))
            Walker::visitLevel(level);
        else
            visitByNumber(level);
        endPackedRun();
    }

    WireEncoder fork() const { return {{}, depth(), progress()}; }

    void join(WireEncoder&& later) {
        m_bytes += later.m_bytes;
        m_losses.add(later.m_losses);
    }

private:
    /// Serializers write fields in this order, so hand-written text gives the bytes that protoc would give.
    void visitByNumber(const Level& level) {
        std::vector<const Item*> items;
        for (const Item& item : level.keptItems())
            items.push_back(&item);
        std::ranges::stable_sort(items, {}, [](const Item* item) { return numberOf(*item); });
        for (const Item* item : items)
            visit(*item, level);
    }

    /// A packed field stays on one core, since each batch would start a run of its own.
    void visitWideLevel(const Level& level) {
        const auto isPacked = [](const Level::Slot& slot) {
            return slot.key.type && slot.key.type->isPacked;
        };
        if (std::ranges::none_of(level.allSlots(), isPacked))
            return Walker::visitLevel(level);
        for (Count batch = 0; batch < level.batchCount() && !isStopped(); ++batch)
            visitBatch(level, batch);
    }

    /// Leaves one byte for the length, which is enough for most messages.
    std::size_t beginLength(std::uint32_t number) {
        appendTag(m_bytes, number, Form::Bytes);
        m_bytes += '\0';
        return m_bytes.size();
    }

    void endLength(std::size_t begin) {
        const std::size_t length = m_bytes.size() - begin;
        if (length < 0x80) {
            m_bytes[begin - 1] = static_cast<char>(length);
            return;
        }
        std::string prefix;
        appendVarint(prefix, length);
        m_bytes.replace(begin - 1, 1, prefix);
    }

    void endPackedRun() {
        if (std::exchange(m_packing, nullptr))
            endLength(m_runBegin);
    }

    void encodeMessage(const Item& item, const Level& level) {
        const FieldType& field = *item.type;
        const bool isGroup = field.type == ValueType::Group;
        const std::size_t begin =
            isGroup || field.owner->isMessageSet() ? m_bytes.size() : beginLength(field.number);
        if (isGroup)
            appendTag(m_bytes, field.number, Form::Group);
        if (!walkInto(item, level, field.message ? field.message : payloadTypeOf(level)))
            m_losses.add(Losses::Damage, item.begin);
        if (isGroup) {
            appendGroupEnd(m_bytes, field.number);
        } else if (field.owner->isMessageSet()) {
            const std::string payload = m_bytes.substr(begin);
            m_bytes.resize(begin);
            appendMessageSetItem(m_bytes, field.number, payload);
        } else {
            endLength(begin);
        }
    }

    static bool omitsDefault(const FieldType& field) {
        return !field.hasPresence && !field.isRepeated && !field.owner->isMapEntry();
    }

    void encodeNumber(const Item& item, const FieldType& field) {
        const std::optional<std::uint64_t> bits = readBits(item, field);
        if (!bits)
            return m_losses.add(Losses::BadValue, item.begin);
        if (*bits == 0 && omitsDefault(field))
            return;
        if (!field.isPacked)
            appendTag(m_bytes, field.number, field.form);
        else if (!std::exchange(m_packing, &field))
            m_runBegin = beginLength(field.number);
        appendWireNumber(m_bytes, field.type, *bits);
    }

    void encodeBytes(const Item& item, const FieldType& field) {
        const std::optional<std::string_view> bytes = readBytes(item, m_scratch);
        if (!bytes)
            m_losses.add(Losses::BadValue, item.begin);
        else if (!bytes->empty() || !omitsDefault(field))
            appendWireField(m_bytes, field.number, Form::Bytes, *bytes);
    }

    std::string m_bytes;
    std::string m_scratch;
    const FieldType* m_packing = nullptr;
    std::size_t m_runBegin = 0;
    Losses m_losses;
};

} // namespace

Result<Losses> writeWire(const Node& message, std::string& out, Progress& progress) {
    WireEncoder encoder(std::move(out), message.depth(), progress);
    progress.start(message.size());
    encoder.walk(message.body());
    out = encoder.takeBytes();
    if (progress.isCancelled())
        return Error::cancelled();
    return encoder.losses();
}

} // namespace pg
