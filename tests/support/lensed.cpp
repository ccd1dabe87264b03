#include "tests/support/lensed.h"

#include "proto/document/convert/transcode.h"
#include "proto/document/file/open.h"
#include "proto/document/path/path.h"
#include "proto/document/summary.h"
#include "proto/lenses/registry.h"

namespace pg::test {

Lensed::Lensed(const std::string& type, const std::string& text, Syntax syntax) {
    const SchemaSetPtr schemas = SchemaSet::builtin();
    const auto meaning = std::make_shared<const Interpretation>(
        Interpretation{schemas, schemas->find(type), builtinLenses(), {}});
    m_root = Node::root(Snapshot(Rope(text), Syntax::Text), meaning);
    if (syntax == Syntax::Text)
        return;
    std::string wire;
    const Result<Losses> losses = writeWire(m_root, wire);
    QVERIFY(losses && losses->empty());
    m_root = Node::root(Snapshot(Rope(std::move(wire))), meaning);
}

Lensed Lensed::open(const QString& path) {
    const Result<Document> document = openFile(path, {.lenses = builtinLenses()});
    if (!document)
        qFatal("%s", qPrintable(document.error().describe()));
    return {document->root(), path};
}

Node Lensed::at(const std::string& path) const {
    const Result<Node> node = nodeAt(m_root, path, true);
    [&] { PG_VERIFY_OK(node); }();
    return node ? *node : m_root;
}

QString Lensed::read(const std::string& path) const {
    const Result<Path> parsed = Path::parse(path);
    const Result<std::vector<Node>> nodes = parsed ? parsed->matches(m_root) : parsed.error();
    if (!nodes)
        return nodes.error().message;
    QStringList summaries;
    for (const Node& node : *nodes)
        summaries << summarize(node);
    return summaries.join('|');
}

QString Lensed::values(const std::string& path) const {
    return valuesOf(openTensor(at(path), m_file));
}

QStringList Lensed::warnings() const {
    QStringList lines;
    const Result<CheckReport> report = check(m_root, {.file = m_file});
    for (const Problem& problem : report->problems)
        if (problem.kind == Problem::Kind::Lens && problem.severity == Problem::Severity::Warning)
            lines << problem.where.path + ": " + problem.message;
    return lines;
}

Status Lensed::edit(const std::function<Status(Edit&)>& fill) {
    Edit edit(m_root);
    PG_TRY(fill(edit));
    const Result<Revision> revision = edit.commit();
    PG_TRY(revision);
    m_root = Node::root(revision->snapshot, m_root.interpretation());
    return {};
}

Status Lensed::set(const std::string& path, const std::string& text) {
    return edit([&](Edit& edit) { return edit.setFromText(at(path), text); });
}

Status Lensed::rename(const std::string& path, const std::string& key) {
    return edit([&](Edit& edit) { return edit.rename(at(path), Value::ofString(key)); });
}

Status Lensed::setElement(const std::string& path, Count index, const std::string& text) {
    const Result<TensorPtr> tensor = openTensor(at(path), m_file);
    PG_TRY(tensor);
    const Result<std::string> element = (*tensor)->type().parse(text);
    PG_TRY(element);
    return edit([&](Edit& edit) { return (*tensor)->set(edit, index, *element); });
}

QString valuesOf(const Result<TensorPtr>& tensor) {
    if (!tensor)
        return tensor.error().message;
    QStringList values;
    for (Count i = 0; i < (*tensor)->count(); ++i)
        values << QString::fromStdString((*tensor)->type().format((*tensor)->element(i)));
    return values.join(' ');
}

QString refusalOf(const Status& status) {
    return status ? QStringLiteral("no refusal") : status.error().message;
}

void addSyntaxRows() {
    QTest::addColumn<bool>("isText");
    QTest::newRow("binary") << false;
    QTest::newRow("text") << true;
}

Syntax testedSyntax() {
    QFETCH_GLOBAL(bool, isText);
    return isText ? Syntax::Text : Syntax::Wire;
}

} // namespace pg::test
