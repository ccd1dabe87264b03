#include "tests/fuzz/targets/invariants.h"

#include "proto/document/check.h"
#include "proto/document/convert/convert.h"
#include "proto/document/convert/transcode.h"
#include "proto/document/edit/edit.h"
#include "proto/document/file/save.h"
#include "proto/document/path/path.h"
#include "proto/document/scan/item.h"
#include "proto/document/summary.h"
#include "proto/lenses/registry.h"
#include "tests/support/files.h"
#include "tests/support/oracle.h"

namespace pg::fuzz {
namespace {

constexpr std::size_t mostNodesShown = 200;

/// The first nodes of the tree, breadth first.
std::vector<Node> nodesUnder(const Node& root) {
    std::vector<Node> nodes{root};
    for (std::size_t i = 0; i < nodes.size() && nodes.size() < mostNodesShown; ++i) {
        const Node node = nodes[i];
        std::ranges::copy(node.children(), std::back_inserter(nodes));
        node.forEach([&](const Node& element) {
            nodes.push_back(element);
            return nodes.size() < mostNodesShown;
        });
    }
    return nodes;
}

Status show(const Node& node) {
    summarize(node);
    problemsOf(node);
    node.typeName();
    node.comment();
    node.readings();
    node.path();
    const Range range = node.range();
    return expect(0 <= range.begin && range.begin <= range.end && range.end <= node.snapshot().bytes().size(),
                  "A node lies outside its document.");
}

/// Calls `visit` for a message and then for every message inside it.
void forEachMessage(pb::Message& message, const std::function<void(pb::Message&)>& visit) {
    visit(message);
    const pb::Reflection& reflection = *message.GetReflection();
    std::vector<const pb::FieldDescriptor*> fields;
    reflection.ListFields(message, &fields);
    for (const pb::FieldDescriptor* field : fields) {
        if (field->message_type() && !field->is_repeated())
            forEachMessage(*reflection.MutableMessage(&message, field), visit);
        for (int i = 0;
             field->message_type() && field->is_repeated() && i < reflection.FieldSize(message, field); ++i)
            forEachMessage(*reflection.MutableRepeatedMessage(&message, field, i), visit);
    }
}

/// An Any's payload can be encoded in many ways, so this puts its meaning in its place.
void spellOutAnys(pb::Message& outermost, int depth = 0) {
    forEachMessage(outermost, [depth](pb::Message& message) {
        const pb::Reflection& reflection = *message.GetReflection();
        const pb::Descriptor& type = *message.GetDescriptor();
        if (type.full_name() != "google.protobuf.Any" || depth >= 100)
            return;
        const MessageType* held =
            test::kindSchemas()->findByUrl(reflection.GetString(message, type.field(0)));
        if (const auto payload =
                held ? test::parseMessage(held->descriptor(), reflection.GetString(message, type.field(1)))
                     : nullptr) {
            spellOutAnys(*payload, depth + 1);
            reflection.SetString(&message, type.field(1), test::canonicalWithoutUnknown(*payload));
        }
    });
}

/// Generated code, which we follow, takes such an entry for an unknown field. DynamicMessage keeps its key.
bool hasEntryOutsideItsEnum(pb::Message& outermost) {
    bool has = false;
    forEachMessage(outermost, [&](pb::Message& message) {
        const pb::Descriptor& type = *message.GetDescriptor();
        has = has || (type.options().map_entry() && type.field(1)->enum_type() &&
                      !message.GetReflection()->GetUnknownFields(message).empty());
    });
    return has;
}

/// libprotobuf's text parser goes deeper than its binary one.
bool mayNestTooDeep(std::string_view source) {
    return std::ranges::count(source, '{') + std::ranges::count(source, '<') > 100;
}

/// Nothing when libprotobuf refuses the bytes, or is no judge of them.
std::optional<std::string> meaningOf(const MessageType& type, std::string_view bytes, Syntax syntax) {
    if (syntax == Syntax::Text && mayNestTooDeep(bytes))
        return std::nullopt;
    const test::MessagePtr message = test::parseMessage(type.descriptor(), bytes, syntax);
    if (!message || hasEntryOutsideItsEnum(*message))
        return std::nullopt;
    spellOutAnys(*message);
    return test::canonicalWithoutUnknown(*message);
}

std::optional<std::string> meaningOf(const Node& message) {
    return meaningOf(*message.messageType(), message.bytes().toString(), message.body().syntax);
}

Status checkTree(const Node& message) {
    const std::string bytes = message.bytes().toString();
    const Syntax syntax = message.body().syntax;
    // Text that spells an Any out has no bytes for it to compare.
    if (syntax == Syntax::Text && bytes.find('/') != std::string::npos)
        return {};
    const test::MessagePtr theirs = test::parseMessage(message.messageType()->descriptor(), bytes, syntax);
    return expect(test::canonical(message) == test::canonicalWithoutUnknown(*theirs),
                  "The tree shows other values than libprotobuf reads.");
}

Status checkPrinting(const Node& message, const std::string& meaning) {
    StringSink printed;
    const Result<Losses> losses = writeText(message, printed);
    PG_TRY(losses);
    const std::string source = printed.take();
    const bool isComparable = losses->empty() && !mayNestTooDeep(source);
    return expect(!isComparable || meaningOf(*message.messageType(), source, Syntax::Text) == meaning,
                  "The text that we write means something else.");
}

} // namespace

const char* const everyOpenField = R"(# A comment
i: -0x10 s: "caf\303\251" 'x' m < i: 010; m {} >, r: [1, 2] r: 3
mp { key: "k" value { b { t: true } } } mp: [{ key: "k" }, {}] a: 6
f: -1.5e3f d: -inf t: t e: MINUS y: "\x00\377\u00e9" u: 4294967295
any { [type.googleapis.com/t.M] { z: -9 } } rm [{ i: 1 }, < s: "}#" >] mi { key: 1 value: 2 }
z: 0 fx: [1, 2] rs: ["a", "b"] big: 18446744073709551615 loose: [nan, -0, .5]
sf: -1 mb { key: true value: "t" } l: -9223372036854775808
)";

const char* const everyClosedField = R"(c: X s: "\377" G { v: 1 } rc: [X, 2] mc { key: 1 value: TWO } oc: Y
Row { w: 1 } Row {} loose: -1 set { [u.It] { v: 1 } } [u.more] { a: 1 } [ u . ext ]: 5
)";

std::string sample(const char* name) {
    return test::readFile(test::projectPath(QString("resources/samples/") + name));
}

Result<Document> openInput(std::string_view bytes, std::optional<std::string> type,
                           std::optional<Encoding> encoding, std::optional<Syntax> framing) {
    return openBytes(Rope(std::string(bytes)), {},
                     {test::kindSchemas(), builtinLenses(), std::move(type), encoding, framing});
}

std::string encoded(const char* type, std::string_view source) {
    std::string bytes;
    return writeWire(openInput(source, type, Encoding::Text)->root(), bytes) ? bytes : std::string();
}

Status checkDocument(const Document& document, std::string_view bytes) {
    StringSink saved;
    PG_TRY(saveTo(SaveRequest::of(document), saved));
    PG_TRY(expect(saved.take() == bytes, "An unedited save differs."));
    for (const Node& node : nodesUnder(document.root(Effort::Glance)))
        PG_TRY(show(node));

    const Node root = document.root();
    PG_TRY(check(root));
    root.locate(root.snapshot().bytes().size() / 2);
    textForReading(root);
    for (const Encoding to : {Encoding::Text, Encoding::Json}) {
        StringSink converted;
        const Status status = convert(root, converted, {to});
        PG_TRY(expect(status || status.error().kind != Error::Kind::Loss || converted.take().empty(),
                      "A conversion wrote something before it refused."));
    }
    return {};
}

Status checkAgainstLibprotobuf(const Node& message) {
    const MessageType* type = message.messageType();
    const std::optional<std::string> meaning = type ? meaningOf(message) : std::nullopt;
    if (!meaning)
        return {};
    std::string normal;
    PG_TRY(writeWire(message, normal));
    // libprotobuf's text parser takes strings that its binary parser refuses.
    const std::optional<std::string> ofNormal = meaningOf(*type, normal, Syntax::Wire);
    if (!ofNormal && message.snapshot().syntax() == Syntax::Text)
        return expect(check(message)->errors > 0, "Text that gives unreadable binary passes the check.");
    PG_TRY(expect(ofNormal == meaning, "The binary that we write means something else."));
    PG_TRY(checkTree(message));
    return checkPrinting(message, *meaning);
}

Status checkEditing(const Node& root, std::size_t choice) {
    const std::vector<Node> nodes = nodesUnder(root);
    const Node& node = nodes[choice % nodes.size()];
    const bool sets = choice / nodes.size() % 2 == 0 && node.kind() == Node::Kind::Scalar && node.field() &&
                      !node.isOverridden();
    Edit edit(root);
    if (!(sets ? edit.setFromText(node, "1") : edit.remove(node)))
        return {};
    const Result<Revision> revision = edit.commit();
    if (!revision)
        return {};
    const Node after = Node::root(revision->snapshot, root.interpretation());
    PG_TRY(check(after));
    if (!root.messageType() || !meaningOf(root))
        return {};
    PG_TRY(expect(meaningOf(after).has_value() || check(after)->errors > 0, "An edit broke the message."));
    if (sets) {
        const Result<Node> changed = nodeAt(after, node.path());
        PG_TRY(changed);
        PG_TRY(expect(changed->value() && (changed->string() == "1" || changed->value()->approximate() == 1),
                      "A value that was set reads otherwise."));
    }
    return checkAgainstLibprotobuf(after);
}

} // namespace pg::fuzz
