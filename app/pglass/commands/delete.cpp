#include "app/pglass/editing_command.h"

namespace pg {
namespace {

class DeleteCommand final : public EditingCommand {
    void declareChanges(Arguments& arguments) override {
        arguments.rest("PATH", m_paths, true, "The fields, elements, map keys or records to remove");
        arguments.epilogue(
            "Indexes refer to the file as it was. If any path matches nothing, nothing is written.\n\n"
            "Examples:\n"
            "  pglass delete graph.pb '..attr[\"_output_shapes\"]' -o small.pb\n"
            "  pglass delete train.tfrecord '[3]' '[7]' --in-place");
    }

    Status change(Invocation& invocation, const Node& root, Edit& edit) override {
        const auto remove = [&](const Node& node) { return edit.remove(node); };
        for (const std::string& path : m_paths)
            PG_TRY(invocation.forEachTarget(root, path, {.expandLists = false}, remove));
        return {};
    }

    std::vector<std::string> m_paths;
};

PG_COMMAND(DeleteCommand, "delete", "Remove what some paths match");

} // namespace
} // namespace pg
