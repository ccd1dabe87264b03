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

    std::vector<Change> changes() const override {
        std::vector<Change> all;
        for (const std::string& path : m_paths)
            all.push_back({path, {.expandLists = false}, &Edit::remove, true});
        return all;
    }

    std::vector<std::string> m_paths;
};

PG_COMMAND(DeleteCommand, "delete", "Remove what some paths match");

} // namespace
} // namespace pg
