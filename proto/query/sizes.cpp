#include "proto/query/sizes.h"

#include "proto/document/node/guess.h"
#include "proto/document/scan/item_reader.h"
#include "proto/query/chunks.h"
#include "proto/query/elements.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

constexpr std::size_t mostHeaviest = 20;
constexpr std::size_t mostParts = 200;
constexpr int deepestShare = 64;

/// A share while it is being added up.
class ShareTally {
public:
    void addBody(const Body& body, int depth, Progress& progress) {
        constexpr Offset largeBody = 1 << 20;
        if (depth > deepestShare)
            return;
        if (body.span.size() > largeBody || !body.laterParts.empty())
            return addLargeBody(body, depth, progress);
        withItemReader(body.span, body, [&](auto& reader) {
            for (Item item; reader.next(item);)
                addField(item, body, depth, progress);
        });
    }

    void addElements(const Elements& elements, Progress& progress) {
        addInChunks(elements.count(), elements.chunkSize(), progress,
                    [&](ShareTally& part, Count from, Count to) {
                        elements.forEach(from, to, [&](const Item& item, Count) {
                            part.addOccurrence(item, elements.level().body(), 0, progress);
                        });
                    });
    }

    SizeShare finish() && {
        for (ShareTally& part : m_parts)
            m_share.parts.push_back(std::move(part).finish());
        std::ranges::stable_sort(m_share.parts, std::greater(), &SizeShare::bytes);
        return std::move(m_share);
    }

private:
    template <typename Add>
    void addInChunks(Count count, Count chunkSize, Progress& progress, const Add& add) {
        const auto tally = [&](Count from, Count to) {
            ShareTally part;
            add(part, from, to);
            return part;
        };
        mapChunks(count, chunkSize, tally, [&](const ShareTally& part) {
            merge(part);
            return !progress.isCancelled();
        });
    }

    void addLargeBody(const Body& body, int depth, Progress& progress) {
        Level level;
        level.scan(body);
        const std::vector<Level::Batch> batches = level.batches();
        addInChunks(std::ssize(batches), 1, progress, [&](ShareTally& part, Count index, Count) {
            level.forEachInBatch(batches[index], [&](const Item& item) {
                part.addField(item, body, depth, progress);
                return true;
            });
            progress.advance(level.isWide() ? batches[index].bytes : 0);
        });
    }

    void addField(const Item& item, const Body& level, int depth, Progress& progress) {
        const auto isIt = [&](const ShareTally& part) { return part.m_slot.matches(item); };
        const auto found = std::ranges::find_if(m_parts, isIt);
        ShareTally& part = found != m_parts.end() ? *found : partNamed(nameOfField(item), SlotKey::of(item));
        part.addOccurrence(item, level, depth, progress);
    }

    static std::string nameOfField(const Item& item) {
        if (item.type)
            return item.type->name;
        if (item.form == Form::Damage)
            return QObject::tr("(damage)").toStdString();
        return item.name.empty() ? std::to_string(item.number) : std::string(item.name);
    }

    void addOccurrence(const Item& item, const Body& level, int depth, Progress& progress) {
        count(item);
        const MessageType* type = item.type                   ? item.type->message
                                  : item.form == Form::Record ? level.type
                                                              : nullptr;
        if (!holdsFields(item, type))
            return;
        const Body inside = level.inner(item.value, type);
        if (!item.type || !item.type->isMap)
            return addBody(inside, depth + 1, progress);

        const Value key = readKey(item);
        ShareTally& entry = partNamed('[' + formatLiteral(FieldType::plain(key.type), key) + ']');
        entry.count(item);
        withItemReader(inside.span, inside, [&](auto& reader) {
            for (Item value; reader.next(value);) {
                if (value.type && value.type->message && holdsFields(value, value.type->message))
                    entry.addBody(inside.inner(value.value, value.type->message), depth + 1, progress);
            }
        });
    }

    /// Short unknown bytes stay whole: they are often strings that only look like messages.
    static bool holdsFields(const Item& item, const MessageType* type) {
        constexpr Offset shortestGuessed = 64;
        if (item.form != Form::Bytes && item.form != Form::Record)
            return item.form == Form::Block || item.form == Form::Group;
        if (item.bits != 0 || type || item.type)
            return type && item.bits == 0;
        return item.value.size() >= shortestGuessed && looksLikeMessage(item.value, false);
    }

    void count(const Item& item) {
        m_share.bytes += item.range().size();
        m_share.count += item.form == Form::EmptyRun ? 0 : 1;
        weigh({item.range().size(), item.begin});
    }

    void weigh(SizeShare::Occurrence occurrence) {
        auto& heaviest = m_share.heaviest;
        if (heaviest.size() == mostHeaviest && occurrence.size <= heaviest.back().size)
            return;
        heaviest.insert(
            std::ranges::upper_bound(heaviest, occurrence.size, std::greater(), &SizeShare::Occurrence::size),
            occurrence);
        heaviest.resize(std::min(heaviest.size(), mostHeaviest));
    }

    ShareTally& partNamed(const std::string& name, const SlotKey& slot = noSlot()) {
        const auto found =
            std::ranges::find_if(m_parts, [&](const ShareTally& part) { return part.m_share.name == name; });
        if (found != m_parts.end() || m_parts.size() > mostParts)
            return found != m_parts.end() ? *found : m_parts.back();
        const bool isOverflow = m_parts.size() == mostParts;
        ShareTally& part = m_parts.emplace_back();
        part.m_share.name = isOverflow ? QObject::tr("(others)").toStdString() : name;
        part.m_slot = isOverflow ? noSlot() : slot;
        return part;
    }

    static SlotKey noSlot() { return {nullptr, std::numeric_limits<std::uint32_t>::max()}; }

    void merge(const ShareTally& later) {
        m_share.bytes += later.m_share.bytes;
        m_share.count += later.m_share.count;
        for (const SizeShare::Occurrence& occurrence : later.m_share.heaviest)
            weigh(occurrence);
        for (const ShareTally& part : later.m_parts)
            partNamed(part.m_share.name, part.m_slot).merge(part);
    }

    SizeShare m_share;
    SlotKey m_slot;
    std::vector<ShareTally> m_parts;
};

/// Offsets inside decoded bytes mean nothing in the file.
void pointAllAt(SizeShare& share, Offset at) {
    for (SizeShare::Occurrence& occurrence : share.heaviest)
        occurrence.at = at;
    for (SizeShare& part : share.parts)
        pointAllAt(part, at);
}

} // namespace

Result<SizeShare> measureSizes(const Node& node, Progress& progress) {
    progress.start(node.size());
    ShareTally tally;
    const Rope* rope = node.body().span.rope;
    if (node.hasElements()) {
        const Elements elements(node);
        tally.addElements(elements, progress);
        rope = elements.level().body().span.rope;
    } else if (node.hasFields()) {
        tally.addBody(node.body(), 0, progress);
    }
    PG_TRY(unlessCancelled(progress));
    SizeShare share = std::move(tally).finish();
    share.name = node.path();
    share.bytes = node.size();
    share.count = std::max<Count>(share.count, 1);
    if (rope != &node.snapshot().bytes())
        pointAllAt(share, node.range().begin);
    return share;
}

} // namespace pg
