#include "proto/syntax/framing.h"
#include "tests/fuzz/targets/invariants.h"
#include "tests/support/files.h"

namespace pg::fuzz {
namespace {

constexpr std::array messageTypes{"t.M", "u.N", "none", "tensorflow.MetaGraphDef"};

constexpr const char* smallMetaGraph = R"(graph_def {
  node { name: "a" op: "Const" attr { key: "value" value { tensor { dtype: DT_FLOAT tensor_shape { dim { size: 2 } } float_val: 1 } } } }
  node { name: "b" op: "Identity" input: "a:0" input: "^c" }
}
collection_def { key: "variables" value { bytes_list { value: "\n\003a:0" } } }
signature_def { key: "s" value { outputs { key: "o" value { name: "b:0" } } } })";

Status runMessage(std::string_view input, Encoding encoding) {
    const char* type = messageTypes[takeChoice(input, messageTypes.size())];
    const Result<Document> document = openInput(input, type, encoding, Syntax::Wire);
    if (!document)
        return {};
    PG_TRY(checkDocument(*document, input));
    PG_TRY(checkAgainstLibprotobuf(document->root()));
    return checkEditing(document->root(), qHash(QByteArrayView(input), 0));
}

std::vector<std::string> textSeeds() {
    return {withChoice(0, everyOpenField), withChoice(1, everyClosedField), withChoice(2, everyOpenField),
            withChoice(2, sample("projector_config.pbtxt")), withChoice(3, smallMetaGraph)};
}

std::vector<std::string> wireSeeds() {
    const std::string open = encoded("t.M", everyOpenField);
    return {
        withChoice(0, open),
        withChoice(0, open + open),
        withChoice(2, open),
        withChoice(0, test::fromHex("3a 02 08 01 30 01 3a 03 12 01 78 88 00 81 00 20 01 22 02 02 03 22 00")),
        withChoice(1, encoded("u.N", everyClosedField) + test::fromHex("08 09 38 09 22 02 01 09")),
        withChoice(3, encoded("tensorflow.MetaGraphDef", smallMetaGraph))};
}

Status runFraming(std::string_view input) {
    const Framing& chosen = *Framing::all()[takeChoice(input, Framing::all().size())];
    const Result<Document> document = openInput(input, "t.M", Encoding::Binary, chosen.syntax());
    if (!document)
        return {};
    PG_TRY(checkDocument(*document, input));
    const Node stream = document->root();
    Offset covered = 0;
    for (Count i = 0; i < stream.count(); ++i) {
        const Node record = stream.at(i);
        PG_TRY(expect(record.range().begin == covered && !record.range().empty(),
                      "Records overlap or leave a gap."));
        covered = record.range().end;
        if (i < 4)
            PG_TRY(checkAgainstLibprotobuf(record));
    }
    PG_TRY(expect(covered == stream.snapshot().bytes().size(), "The end of the stream is in no record."));
    return checkEditing(stream, qHash(QByteArrayView(input), 0));
}

std::vector<std::string> framingSeeds() {
    std::vector<std::string> seeds;
    for (const auto& each : Framing::all()) {
        std::string stream;
        for (const std::string& record :
             {test::fromHex("08 01"), std::string(), encoded("t.M", everyOpenField)})
            stream += each->frame(Rope(record).span());
        seeds.push_back(withChoice(seeds.size(), stream));
    }
    seeds.push_back(seeds.back() + test::fromHex("80 00 00 00 0d") + "grpc-status:0");
    return seeds;
}

} // namespace

const Target wire{[](std::string_view input) { return runMessage(input, Encoding::Binary); }, wireSeeds};
const Target text{[](std::string_view input) { return runMessage(input, Encoding::Text); }, textSeeds};
const Target framing{runFraming, framingSeeds};

} // namespace pg::fuzz
