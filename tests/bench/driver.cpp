// Does to a GraphDef, with the calls that the window makes, what the command line has no command for.
// Usage: bench_driver edits|sort|replace|rename|follow FILE OUT

#include "proto/document/file/open.h"
#include "proto/document/file/save.h"
#include "proto/lenses/registry.h"
#include "proto/query/search/search.h"
#include "proto/query/table/table.h"

#include <iostream>

namespace pg {
namespace {

Status change(Document& document, const std::function<Status(Edit&)>& fill) {
    Result<Revision> revision = Edit::make(document.root(), fill);
    return revision ? document.history.apply(*std::move(revision), {}) : revision.error();
}

/// Each is an undo step of its own, at a scattered place.
Status makeManyEdits(Document& document) {
    for (Count i = 0; i < 10000; ++i) {
        const Node nodes = document.root().child("node");
        const Node op = nodes.at(i * 104729 % nodes.count()).child("op");
        PG_TRY(change(document, [&](Edit& edit) {
            return edit.set(op, Value::ofString("edit_" + std::to_string(i)));
        }));
    }
    return {};
}

Status replaceEverywhere(Document& document, const std::string& text, std::string_view replacement) {
    const Result<Matcher> matcher = Matcher::compile({text});
    PG_TRY(matcher);
    const Node root = document.root();
    return change(document, [&](Edit& edit) -> Status {
        PG_TRY(replaceAll(root, *matcher, replacement, &edit));
        return {};
    });
}

/// Changes nothing but the names, so a lens has to change every reference.
Status renameEveryNode(Document& document) {
    const Node root = document.root();
    const Result<Path> names = Path::parse("node.name");
    return change(document, [&](Edit& edit) -> Status {
        Status status;
        PG_TRY(names->forEach(root, [&](const Node& name) {
            return (status = edit.set(name, Value::ofString("model/" + name.string()))).ok();
        }));
        return status;
    });
}

Status drive(std::string_view job, const QString& file, const QString& out) {
    Result<Document> document =
        openFile(file, {.lenses = builtinLenses(), .typeName = "tensorflow.GraphDef"});
    PG_TRY(document);
    if (job == "sort") {
        PG_TRY(buildTable(document->root(), {.path = "node", .sortedBy = "name", .isDescending = true},
                          {.samples = 1000}));
        return {};
    }
    // One replaces a value in every node. The other renames them all, which a lens has to check.
    PG_TRY(job == "edits"     ? makeManyEdits(*document)
           : job == "replace" ? replaceEverywhere(*document, "NHWC", "NCHW")
           : job == "rename"  ? replaceEverywhere(*document, "/unit_", "/layer_")
                              : renameEveryNode(*document));
    PG_TRY(saveFile(SaveRequest::of(*document), out));
    return {};
}

} // namespace
} // namespace pg

int main(int argc, char** argv) {
    const pg::Status status =
        argc == 4 ? pg::drive(argv[1], argv[2], argv[3])
                  : pg::Error::invalid("Usage: bench_driver edits|sort|replace|rename|follow FILE OUT");
    if (!status)
        std::cerr << status.error().describe().toStdString() << '\n';
    return status ? 0 : 2;
}
