#include "proto/document/lens/natural_text.h"

#include "proto/document/lens/skills.h"

#include <QRegularExpression>

namespace pg {
namespace {

bool startsWithFieldOf(const MessageType& type, std::string_view text) {
    static const QRegularExpression field(R"(^\s*[{<]?(?:\s|#.*\n)*+(\w+)\s*[:{<])");
    constexpr std::size_t enough = 4096;
    const QString start = QString::fromStdString(std::string(text.substr(0, enough)));
    return type.byTextName(field.match(start).captured(1).toStdString()) != nullptr;
}

} // namespace

std::optional<std::string> naturalTextOf(const Node& node) {
    const auto* lens = node.hasFields() ? lensOf<NaturalTextLens>(node) : nullptr;
    std::optional<std::string> text = lens ? lens->naturalText(node) : std::nullopt;
    return text && naturalReaderOf(node, *text) ? text : std::nullopt;
}

const NaturalTextLens* naturalReaderOf(const Node& node, std::string_view text) {
    const auto* lens = node.hasFields() && node.messageType() ? lensOf<NaturalTextLens>(node) : nullptr;
    return lens && !startsWithFieldOf(*node.messageType(), text) ? lens : nullptr;
}

} // namespace pg
