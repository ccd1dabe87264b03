// Does to a file, with the calls that the window makes, what the command line has no command for.
// Usage: bench_driver JOB FILE OUT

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

/// Each step adds a key to a map, changes a value or removes a key.
Status changeManyKeys(Document& document) {
    for (Count i = 0; i < 1000; ++i) {
        const Node map = document.root().child("feature");
        const Node entry = i % 3 == 0 ? map.find(Value::ofString("new_" + std::to_string(i)))
                                      : map.at(i * 104729 % map.count());
        PG_TRY(change(document, [&](Edit& edit) {
            return i % 3 == 2 ? edit.remove(entry) : edit.setFromText(entry, "float_list {}");
        }));
    }
    return {};
}

Status sortByName(const Document& document) {
    PG_TRY(buildTable(document.root(), {.path = "node", .sortedBy = "name", .isDescending = true},
                      {.samples = 1000}));
    return {};
}

Status drive(const std::string& name, const QString& file, const QString& out) {
    struct Job {
        const char* type;
        std::function<Status(Document&)> run;
    };
    const auto replacing = [](const char* text, const char* replacement) {
        return [=](Document& document) { return replaceEverywhere(document, text, replacement); };
    };
    const std::map<std::string, Job> jobs = {
        {"edits", {"tensorflow.GraphDef", makeManyEdits}},
        {"sort", {"tensorflow.GraphDef", sortByName}},
        {"replace", {"tensorflow.GraphDef", replacing("NHWC", "NCHW")}},
        {"rename", {"tensorflow.GraphDef", replacing("/unit_", "/layer_")}},
        {"follow", {"tensorflow.GraphDef", renameEveryNode}},
        {"keys", {"tensorflow.Features", changeManyKeys}},
        {"rekey", {"tensorflow.Features", replacing("feature_", "column_")}},
    };
    const auto job = jobs.find(name);
    if (job == jobs.end())
        return Error::invalid("There is no such job.");
    Result<Document> document = openFile(file, {.lenses = builtinLenses(), .typeName = job->second.type});
    PG_TRY(document);
    PG_TRY(job->second.run(*document));
    if (document->history.isModified())
        PG_TRY(saveFile(SaveRequest::of(*document), out));
    return {};
}

} // namespace
} // namespace pg

int main(int argc, char** argv) {
    const pg::Status status = argc == 4 ? pg::drive(argv[1], argv[2], argv[3])
                                        : pg::Error::invalid("Usage: bench_driver JOB FILE OUT");
    if (!status)
        std::cerr << status.error().describe().toStdString() << '\n';
    return status ? 0 : 2;
}
