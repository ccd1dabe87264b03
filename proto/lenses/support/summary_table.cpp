#include "proto/lenses/support/summary_table.h"

#include "proto/document/lens/tensor.h"
#include "proto/lenses/support/nodes.h"

namespace pg {
namespace {

class SummaryTable final : public Lens {
public:
    explicit SummaryTable(std::map<std::string, Summarize, std::less<>> table) : m_table(std::move(table)) {}

    std::vector<std::string> subjects() const override {
        std::vector<std::string> names;
        for (const auto& [name, summarize] : m_table)
            names.push_back(name);
        return names;
    }

    std::optional<QString> summary(const Node& node) const override {
        const auto found = m_table.find(node.hasFields() ? typeNameOf(node) : fieldNameOf(node));
        const QString text = found == m_table.end() ? QString() : found->second(node);
        return text.isEmpty() ? std::nullopt : std::optional(text);
    }

private:
    std::map<std::string, Summarize, std::less<>> m_table;
};

} // namespace

std::shared_ptr<const Lens> makeSummaryTable(std::map<std::string, Summarize, std::less<>> table) {
    return std::make_shared<const SummaryTable>(std::move(table));
}

QString tensorPreview(const Node& message) {
    constexpr Offset mostBytes = 4096;
    constexpr Count mostValues = 6;
    if (message.size() > mostBytes)
        return {};
    const Result<TensorPtr> opened = openTensor(message, {});
    if (!opened || (*opened)->count() == 0)
        return {};
    const Tensor& tensor = **opened;
    const QString quote = tensor.type().isString() ? "\"" : "";
    QStringList values;
    for (Count i = 0; i < std::min(mostValues, tensor.distinctCount()); ++i)
        values << quote + shortText(tensor.type().format(tensor.element(i))) + quote;
    if (tensor.shape().empty())
        return values.front();
    if (tensor.distinctCount() == 1 && tensor.count() > 1)
        return QObject::tr("all %1").arg(values.front());
    return '[' + values.join(", ") + (tensor.count() > values.size() ? QStringLiteral(", …]") : "]");
}

} // namespace pg
