#include "proto/document/lens.h"
#include "proto/document/lens/natural_text.h"
#include "proto/document/summary.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

/// Int32Value and its kin read as the value that they wrap.
class WrapperLens final : public Lens, public NaturalTextLens {
public:
    std::vector<std::string> subjects() const override {
        std::vector<std::string> names;
        for (const char* kind :
             {"Double", "Float", "Int64", "UInt64", "Int32", "UInt32", "Bool", "String", "Bytes"})
            names.push_back(std::string("google.protobuf.") + kind + "Value");
        return names;
    }

    std::optional<QString> summary(const Node& node) const override {
        const Node value = wrapped(node);
        return value ? std::optional(summarize(value)) : std::nullopt;
    }

    std::optional<std::string> naturalText(const Node& message) const override {
        constexpr Offset longest = 4096;
        const Node node = wrapped(message);
        if (!node || message.size() > longest)
            return std::nullopt;
        const Result<Value> value = node.value();
        if (!value || !isValidUtf8(value->bytes))
            return std::nullopt;
        return isStringOrBytes(value->type) ? value->bytes : formatValue(node.valueType(), *value);
    }

    Status setFromNaturalText(Edit& edit, const Node& message, std::string_view text) const override {
        const Node value = wrapped(message);
        if (!value)
            return Error::invalid(QObject::tr("This schema's wrapper has no single value."));
        if (text == "{}")
            return value.isPresent() ? edit.remove(value) : edit.create(message);
        return edit.setFromText(value, text);
    }

private:
    static Node wrapped(const Node& message) {
        const Node value = message.child("value");
        return value && value.kind() == Node::Kind::Scalar ? value : Node();
    }
};

} // namespace

std::shared_ptr<const Lens> makeWrapperLens() {
    return std::make_shared<const WrapperLens>();
}

} // namespace pg
