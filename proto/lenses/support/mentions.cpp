#include "proto/lenses/support/mentions.h"

#include "proto/document/scan/item_reader.h"
#include "proto/document/sketch/reading_choice.h"
#include "proto/io/hash_index.h"
#include "proto/lenses/support/fields.h"
#include "proto/query/chunks.h"
#include "proto/query/elements.h"
#include "proto/syntax/text_literal.h"

namespace pg {
namespace {

class NameSearcher {
public:
    NameSearcher(const NameSearch& search, std::function<void(Mention&&)> visit, Progress& progress)
        : m_search(search), m_visit(std::move(visit)), m_progress(progress) {}

    void searchMessage(const Node& message) const {
        if (!message.messageType())
            return;
        for (const Node& child : message.children()) {
            if (!child.field() || child.isOverridden() || isData(*child.field()))
                continue;
            if (!child.field()->isRepeated) {
                searchValue(child);
                continue;
            }
            searchElements(child, likelyElements(message, *child.field()));
        }
    }

private:
    bool isData(const FieldType& field) const {
        return isNumeric(field.type) ||
               (field.type != ValueType::String && field.owner->fullName() == m_search.dataType);
    }

    bool isMention(std::string_view text) const { return m_search.names.mayBe(m_search.nameIn(text)); }
    bool mayContainName(std::string_view bytes) const { return m_search.names.mayOccurIn(bytes); }

    void report(const Node& node, bool isKey) const {
        if (std::optional<Mention> mention = m_search.mentionAt(node, isKey))
            m_visit(*std::move(mention));
    }

    void searchElements(const Node& list, std::span<const Count> indexes) const {
        constexpr Count mostAtOnce = 256;
        const auto searchSome = [&](const NameSearcher& searcher, Count from, Count to) {
            for (const Node& element : elementsAt(list, indexes.subspan(from, to - from)))
                searcher.searchValue(element);
        };
        if (std::ssize(indexes) <= mostAtOnce)
            return searchSome(*this, 0, std::ssize(indexes));
        const auto mentionsAmong = [&](Count from, Count to) {
            std::vector<Mention> found;
            searchSome(
                {m_search, [&](Mention&& mention) { found.push_back(std::move(mention)); }, m_progress}, from,
                to);
            return found;
        };
        mapChunks(std::ssize(indexes), std::min(mostAtOnce, Elements(list).chunkSize()), mentionsAmong,
                  [&](std::vector<Mention>&& found) {
                      for (Mention& mention : found)
                          m_visit(std::move(mention));
                      return !m_progress.isCancelled();
                  });
    }

    void searchValue(const Node& node) const {
        if (m_progress.isCancelled() || node.isOverridden())
            return;
        if (const std::optional<Value> key = node.key(); key && isMention(key->bytes))
            report(node, true);
        // How the user chose to view some bytes must not change what an edit does.
        if (node.hasFields() && node.messageType() && (node.field()->message || !hasChosenReading(node)))
            return searchMessage(node);
        const std::string text = contentOf(node);
        if (isMention(text) || (node.field()->type == ValueType::Bytes && mayContainName(text)))
            report(node, false);
    }

    std::vector<Count> likelyElements(const Node& message, const FieldType& list) const {
        struct Batch {
            Count elements = 0;
            std::vector<Count> likely;
        };
        const Fields fields(message);
        const Level& level = fields.level();
        const std::vector<Level::Batch> batches = level.batches();
        const auto look = [&](Count index) {
            Batch batch;
            level.forEachInBatch(batches[index], [&](const Item& item) {
                if (item.type != &list || item.form == Form::EmptyRun)
                    return true;
                if (mayMention(item, level.body(), 0))
                    batch.likely.push_back(batch.elements);
                ++batch.elements;
                return true;
            });
            return batch;
        };
        Batch all;
        const auto add = [&](const Batch& batch) {
            for (const Count index : batch.likely)
                all.likely.push_back(all.elements + index);
            all.elements += batch.elements;
            return !m_progress.isCancelled();
        };
        mapInOrder(std::ssize(batches), look, add);
        return all.likely;
    }

    /// Never wrong when it says no.
    bool mayMention(const Item& item, const Body& around, int depth) const {
        constexpr Offset largeMessage = 1 << 16;
        if (!item.type || isData(*item.type))
            return false;
        std::string scratch;
        if (item.type->type == ValueType::String)
            return isMention(stringOf(item, scratch));
        if (!item.type->message)
            return mayContainName(stringOf(item, scratch));
        if (item.value.size() > largeMessage || depth > maxDepth)
            return true;
        if (item.form == Form::Bytes && !mayContainName(item.value.view(scratch)))
            return false;
        if (item.form == Form::Block && item.flaw == Flaw::None) {
            const std::string_view withCloser =
                Span{item.value.rope, item.value.begin, item.value.end + 1}.view(scratch);
            if (!mayContainName(withCloser) && firstObscurity(withCloser) == withCloser.size())
                return false;
        }
        const Body body = around.inner(item.value, item.type->message);
        return withItemReader(item.value, body, [&](auto& reader) {
            for (Item inner; reader.next(inner);)
                if (inner.form == Form::Block && body.type->isAny() ? true
                                                                    : mayMention(inner, body, depth + 1))
                    return true;
            return false;
        });
    }

    const NameSearch& m_search;
    std::function<void(Mention&&)> m_visit;
    Progress& m_progress;
};

} // namespace

std::string contentOf(const Node& node) {
    return node.kind() == Node::Kind::Message ? node.bytes().toString() : node.string();
}

/// A small filter is roomier, since each false hit costs nodes.
NameFilter::NameFilter(std::size_t mostNames) : m_words(1024 + mostNames / 4), m_areFew(mostNames <= 16) {}

std::pair<std::size_t, std::uint64_t> NameFilter::bitsOf(std::string_view name) const {
    const std::uint64_t hash = std::hash<std::string_view>()(name);
    const auto bit = [hash](int shift) { return std::uint64_t{1} << (hash >> shift & 63); };
    return {HashIndex::mixed(hash) * m_words.size() >> 32, bit(0) | bit(6) | bit(12)};
}

void NameFilter::add(std::string_view name) {
    if (name.empty())
        return;
    const auto [word, bits] = bitsOf(name);
    m_words[word] |= bits;
    m_sizes |= std::uint64_t{1} << name.size() % 64;
    m_shortest = std::min(m_shortest, name.size());
    if (m_areFew)
        m_finders.emplace_back(std::string(name), false);
}

bool NameFilter::mayBe(std::string_view name) const {
    if ((m_sizes >> name.size() % 64 & 1) == 0)
        return false;
    const auto [word, bits] = bitsOf(name);
    return (m_words[word] & bits) == bits;
}

/// Too many names to look for one by one are taken to be wherever they would fit.
bool NameFilter::mayOccurIn(std::string_view bytes) const {
    const auto isThere = [&](const LiteralFinder& name) { return name.findIn(bytes) != bytes.npos; };
    return bytes.size() >= m_shortest && (!m_areFew || std::ranges::any_of(m_finders, isThere));
}

Status searchNames(const Node& message, const NameSearch& search, const std::function<void(Mention&&)>& visit,
                   Progress& progress) {
    if (message.hasFields() && !search.names.empty())
        NameSearcher(search, visit, progress).searchMessage(message);
    return progress.isCancelled() ? Status(Error::cancelled()) : Status();
}

} // namespace pg
