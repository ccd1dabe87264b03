#include "proto/lenses/support/graph_walk.h"

#include "proto/lenses/support/nodes.h"

#include "proto/schema/literal.h"
#include <QLocale>

namespace pg {

const FieldType* elementField(const Fields& message, std::string_view list, std::string_view name) {
    const FieldType* field = message.field(list);
    return field && field->message ? field->message->byName(name) : nullptr;
}

void ParameterCount::add(const ParameterCount& more) {
    elements += std::min(more.elements, std::numeric_limits<Count>::max() - elements);
    tensors += more.tensors;
}

OverviewItem ParameterCount::toItem(const Node& source, const QString& one, const QString& many) const {
    return {linkTo(
        source, QObject::tr("Parameters"),
        QObject::tr("%1 in %2").arg(QLocale().toString(qint64{elements}), counted(tensors, one, many)))};
}

void OpCounts::add(const Node& message, std::string_view list, std::string_view opField, Progress& progress) {
    struct Tally {
        Count elements = 0;
        std::map<std::string, std::pair<Count, Count>> countsAndFirsts;
    };
    if (!message.hasFields())
        return;
    const Fields fields(message);
    const FieldType* op = elementField(fields, list, opField);
    const auto read = [&](const Item& element, Tally& tally) {
        std::string name;
        forEachString(fields, element, {op}, [&](std::string_view text, const Item&) { name = text; });
        ++tally.countsAndFirsts.try_emplace(name, 0, tally.elements++).first->second.first;
    };
    Count before = 0;
    tallyElements<Tally>(fields, list, progress, read, [&](const Tally& tally) {
        for (const auto& [name, countAndFirst] : tally.countsAndFirsts) {
            Use& use = m_uses[name];
            if (use.count == 0) {
                use.firstPath = message.child(list).at(before + countAndFirst.second).path();
                use.test = std::string(opField) + '=' +
                           formatLiteral(FieldType::plain(ValueType::String), Value::ofString(name));
            }
            use.count += countAndFirst.first;
        }
        before += tally.elements;
    });
    m_total += before;
}

OverviewItem OpCounts::toItem(const Node& mainList) const {
    std::vector<std::pair<std::string, Use>> uses(m_uses.begin(), m_uses.end());
    std::ranges::stable_sort(uses, std::greater(), [](const auto& use) { return use.second.count; });
    OverviewItem item{linkTo(mainList, QObject::tr("Operations"),
                             QObject::tr("%1 of %2")
                                 .arg(counted(m_total, QObject::tr("node"), QObject::tr("nodes")),
                                      counted(std::ssize(uses), QObject::tr("kind"), QObject::tr("kinds"))))};
    for (const auto& [name, use] : uses)
        item.children.push_back(
            {.link = {shortText(name), QLocale().toString(qint64{use.count}), use.firstPath},
             .operationsTest = use.count > 1 ? use.test : std::string()});
    return item;
}

} // namespace pg
