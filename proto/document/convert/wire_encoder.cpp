#include "proto/document/convert/transcode.h"

#include "proto/document/scan/ordinary.h"
#include "proto/document/scan/walker.h"
#include "proto/syntax/text_reader.h"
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
        else if (!encodedScalar(item, *item.type))
            m_losses.add(Losses::BadValue, item.begin);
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
        visitInTurn(level);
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
        if (!encodedInOnePass(item) &&
            !walkInto(item, level, field.message ? field.message : payloadTypeOf(level)))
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

    /// Scanning text level by level reads each byte once for every block around it. Text as programs print it
    /// needs none of a level's rules, so this encodes it as it comes, and takes that back if it was not so.
    bool encodedInOnePass(const Item& message) {
        const MessageType* type = message.type->message;
        if (!type || message.form != Form::Block || message.hasParts ||
            message.value.size() > largestOrdinary)
            return false;
        const std::size_t begin = m_bytes.size();
        TextReader reader(message.value);
        reader.enterBlocks();
        if (encodedInOrder(reader, nullptr, *type, depth()) &&
            isOrdinary({nullptr, 0, static_cast<Offset>(m_bytes.size() - begin), m_bytes.data() + begin},
                       *type, depth()))
            return true;
        m_bytes.resize(begin);
        m_packing = nullptr;
        return false;
    }

    /// The fields up to the end of a block, or of the text. False unless they are sound and in order.
    bool encodedInOrder(TextReader& reader, const Field* block, const MessageType& type, int level) {
        const FieldType* last = nullptr;
        for (Field read; block ? !reader.leaveBlock(*block) : !reader.isDone();) {
            if (level >= maxDepth || !reader.next(read) || read.flaw != Flaw::None)
                return false;
            const FieldType* field = type.byTextName(read.name);
            if (!field || (last && field->number < last->number + (field->isRepeated ? 0 : 1)) ||
                (read.form == Form::Block) != (field->type == ValueType::Message) ||
                (read.isInRun() && (!field->isRepeated || field->message)) || read.form == Form::EmptyRun)
                return false;
            if (std::exchange(last, field) != field)
                endPackedRun();
            if (!field->message) {
                if (!encodedScalar(read, *field))
                    return false;
                continue;
            }
            const std::size_t begin = beginLength(field->number);
            if (read.form != Form::Block || !encodedInOrder(reader, &read, *field->message, level + 1))
                return false;
            endLength(begin);
        }
        endPackedRun();
        return !type.isMessageSet();
    }

    static bool omitsDefault(const FieldType& field) {
        return !field.hasPresence && !field.isRepeated && !field.owner->isMapEntry();
    }

    /// False for a malformed value.
    bool encodedScalar(const Field& item, const FieldType& field) {
        if (isNumeric(field.type)) {
            const std::optional<std::uint64_t> bits = readBits(item, field);
            if (bits && (*bits != 0 || !omitsDefault(field)))
                encodeNumber(*bits, field);
            return bits.has_value();
        }
        const std::optional<std::string_view> bytes = readBytes(item, m_scratch);
        if (bytes && (!bytes->empty() || !omitsDefault(field)))
            appendWireField(m_bytes, field.number, Form::Bytes, *bytes);
        return bytes.has_value();
    }

    void encodeNumber(std::uint64_t bits, const FieldType& field) {
        if (!field.isPacked)
            appendTag(m_bytes, field.number, field.form);
        else if (!std::exchange(m_packing, &field))
            m_runBegin = beginLength(field.number);
        appendWireNumber(m_bytes, field.type, bits);
    }

    std::string m_bytes;
    std::string m_scratch;
    const FieldType* m_packing = nullptr;
    std::size_t m_runBegin = 0;
    Losses m_losses;
};

} // namespace

bool isCanonicalWire(const Body& message, int depth) {
    WireEncoder encoder({}, depth, Progress::unwatched());
    encoder.walk(message);
    std::string scratch;
    return encoder.losses().empty() && encoder.takeBytes() == message.span.view(scratch);
}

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
