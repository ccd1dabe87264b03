#include "app/pglass/editing_command.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

class RenameCommand final : public EditingCommand {
    void declareChanges(Arguments& arguments) override {
        arguments.positional("PATH", m_path, "A map's value, such as attr[\"T\"]");
        arguments.positional("KEY", m_key, "The new key, without quotes; one that is taken is refused");
        arguments.epilogue(
            "Example:\n"
            "  pglass rename saved_model.pb 'meta_graphs[0].signature_def[\"serving_default\"]' \\\n"
            "      predict --in-place");
    }

    std::vector<Change> changes() const override {
        return {{m_path, {}, [this](Edit& edit, const Node& node) { return renameOne(edit, node); }}};
    }

    Status renameOne(Edit& edit, const Node& node) const {
        if (!node.key())
            return Error::invalid(
                QObject::tr("Only a map's key can be renamed, so the path must end in one, as "
                            "attr[\"T\"] does. To change a value, use set."));
        const Result<Value> key = parseValue(node.entry().messageType()->keyField(), m_key);
        return key ? edit.rename(node, *key) : key.error();
    }

    std::string m_path;
    std::string m_key;
};

PG_COMMAND(RenameCommand, "rename", "Change a map's key");

} // namespace
} // namespace pg
