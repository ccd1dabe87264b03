#include "tests/proto/query/query_samples.h"

#include "proto/document/convert/transcode.h"
#include "proto/lenses/registry.h"
#include "tests/support/oracle.h"

namespace pg::test {

Node querySample(std::string bytes, Syntax syntax, std::string_view typeName) {
    const Interpretation interpretation{kindSchemas(), kindSchemas()->find(typeName), builtinLenses()};
    return Node::root(Snapshot(Rope(std::move(bytes)), syntax),
                      std::make_shared<const Interpretation>(interpretation));
}

Node sampleInWire(std::string text, std::string_view typeName) {
    std::string wire;
    const Result<Losses> losses = writeWire(sampleInText(std::move(text), typeName), wire);
    if (!losses || !losses->empty())
        qFatal("A sample is not valid text format");
    return querySample(std::move(wire), Syntax::Wire, typeName);
}

Node editedSample(const Node& root, const std::function<Status(Edit&)>& fill) {
    Edit edit(root);
    const Status filled = fill(edit);
    const Result<Revision> revision = filled ? edit.commit() : filled.error();
    if (!revision)
        QTest::qFail(qPrintable(revision.error().describe()), __FILE__, __LINE__);
    return revision ? Node::root(revision->snapshot, root.interpretation()) : Node();
}

} // namespace pg::test
