#include "proto/document/path/path.h"
#include "tests/fuzz/targets/invariants.h"

namespace pg::fuzz {
namespace {

std::vector<Node> pathSubjects() {
    const std::string binary = encoded("t.M", everyOpenField);
    return {openInput(binary, "t.M")->root(), openInput(binary, "none")->root(),
            openInput(everyOpenField, "t.M")->root(), openInput(everyOpenField, "none")->root(),
            openInput(everyClosedField, "u.N")->root()};
}

Status checkMatches(const Path& parsed, const Node& root) {
    const Result<std::vector<Node>> matches = parsed.matches(root, {.includeAbsent = true});
    if (!matches)
        return expect(!matches.error().message.isEmpty(), "A path fails without a reason.");
    for (const Node& match : *matches) {
        if (!match.isPresent())
            continue;
        const Result<Node> again = nodeAt(root, match.path());
        PG_TRY(again);
        PG_TRY(expect(again->range() == match.range(), "A node's own path leads elsewhere."));
    }
    return {};
}

Status runPath(std::string_view input) {
    static const std::vector<Node> roots = pathSubjects();
    const Result<Path> parsed = Path::parse(input);
    const Result<Path> test = Path::parseTest(input);
    for (const Node& root : roots) {
        if (parsed)
            PG_TRY(checkMatches(*parsed, root));
        if (test)
            static_cast<void>(test->passes(root));
    }
    return expect(parsed || parsed.error().where.column > 0, "A malformed path's error has no position.");
}

std::vector<std::string> pathSeeds() {
    return {".",
            "m.m",
            "r[-1]",
            "r[+]",
            "rm[*].i",
            R"(mp["k"].b.t)",
            "mi[1]",
            "mi[key>0 and value!=3]",
            "..i",
            R"(rm[(i=1 or s~"^\}") and m])",
            "any.z",
            "(u.more).a",
            "15[0].1",
            "4[0][1]",
            "loose[.<=0.5]",
            "e=MINUS"};
}

} // namespace

const Target path{runPath, pathSeeds};

} // namespace pg::fuzz
