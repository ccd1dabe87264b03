#include "proto/lenses/support/mentions.h"

#include "proto/document/scan/item_reader.h"
#include "proto/document/sketch/reading_choice.h"
#include "proto/io/parallel.h"
#include "proto/lenses/support/fields.h"
#include "proto/query/elements.h"
#include "proto/query/search/literal_finder.h"

#include <QByteArrayView>

namespace pg {
namespace {

class NameSearcher {
public:
    NameSearcher(const NameSearch& search, Progress& progress) : m_search(search), m_progress(progress) {
        for (const std::string& name : search.names) {
            m_shortest = std::min(m_shortest, name.size());
            if (!name.empty() && search.names.size() <= mostFinders)
                m_finders.emplace_back(name, false);
        }
    }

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

    bool isMention(std::string_view text) const { return m_search.names.contains(m_search.nameIn(text)); }

    /// Too many names to look for one by one are taken to be wherever they would fit.
    bool mayContainName(std::string_view bytes) const {
        const auto isThere = [&](const LiteralFinder& name) { return name.findIn(bytes) != bytes.npos; };
        return bytes.size() >= m_shortest && (m_finders.empty() || std::ranges::any_of(m_finders, isThere));
    }

    void searchElements(const Node& list, std::span<const Count> indexes) const {
        constexpr std::size_t atOnce = 256;
        for (std::size_t done = 0; done < indexes.size(); done += atOnce) {
            for (const Node& element :
                 elementsAt(list, indexes.subspan(done, std::min(atOnce, indexes.size() - done))))
                searchValue(element);
        }
    }

    void searchValue(const Node& node) const {
        if (m_progress.isCancelled() || node.isOverridden())
            return;
        if (const std::optional<Value> key = node.key(); key && isMention(key->bytes))
            m_search.visit(node, true);
        // How the user chose to view some bytes must not change what an edit does.
        if (node.hasFields() && node.messageType() && (node.field()->message || !hasChosenReading(node)))
            return searchMessage(node);
        const std::string text = node.string();
        if (isMention(text) || (node.field()->type == ValueType::Bytes && mayContainName(text)))
            m_search.visit(node, false);
    }

    std::vector<Count> likelyElements(const Node& message, const FieldType& list) const {
        struct Batch {
            Count elements = 0;
            std::vector<Count> likely;
        };
        const Fields fields(message);
        const Level& level = fields.level();
        const auto look = [&](Count index) {
            Batch batch;
            level.forEachInBatch(index, [&](const Item& item) {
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
        if (level.isWide())
            mapInOrder(level.batchCount(), look, add);
        else
            add(look(0));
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
        const Body body = around.inner(item.value, item.type->message);
        return withItemReader(item.value, body, [&](auto& reader) {
            for (Item inner; reader.next(inner);)
                if (inner.form == Form::Block && body.type->isAny() ? true
                                                                    : mayMention(inner, body, depth + 1))
                    return true;
            return false;
        });
    }

    static constexpr std::size_t mostFinders = 16;

    const NameSearch& m_search;
    Progress& m_progress;
    std::vector<LiteralFinder> m_finders;
    std::size_t m_shortest = std::string::npos;
};

} // namespace

Status searchNames(const Node& message, const NameSearch& search, Progress& progress) {
    if (message.hasFields() && !search.names.empty())
        NameSearcher(search, progress).searchMessage(message);
    return progress.isCancelled() ? Status(Error::cancelled()) : Status();
}

} // namespace pg
