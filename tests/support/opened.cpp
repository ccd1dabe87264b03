#include "tests/support/opened.h"

#include "proto/document/path/path.h"
#include "proto/io/varint.h"
#include "proto/syntax/framing.h"

#include <QDateTime>

namespace pg::test {

Document openContent(std::string bytes, const OpenOptions& options) {
    return granted(openBytes(Rope(std::move(bytes)), {}, options));
}

void changeAt(Document& document, std::string_view path,
              const std::function<Status(Edit&, const Node&)>& change) {
    const Node node = granted(nodeAt(document.root(), path, true));
    Edit edit(node);
    PG_VERIFY_OK(change(edit, node));
    PG_VERIFY_OK(document.history.apply(granted(edit.commit()), "Change", std::string(path)));
}

void setAt(Document& document, std::string_view path, std::string_view text) {
    changeAt(document, path, [&](Edit& edit, const Node& node) { return edit.setFromText(node, text); });
}

void removeAt(Document& document, std::string_view path) {
    changeAt(document, path, [](Edit& edit, const Node& node) { return edit.remove(node); });
}

std::string savedBytes(const Document& document) {
    StringSink sink;
    const Status saved = saveTo(SaveRequest::of(document), sink);
    return saved ? sink.take() : "not saved: " + saved.error().message.toStdString();
}

Status saveInPlace(Document& document) {
    const auto origin = saveFile(SaveRequest::of(document), document.path);
    PG_TRY(origin);
    document.origin = *origin;
    document.history.markSaved(document.history.current());
    return {};
}

std::string typeNameOf(const Document& document) {
    return document.interpretation->type ? document.interpretation->type->fullName() : "none";
}

std::string wireField(std::uint32_t number, std::string_view payload) {
    std::string bytes;
    appendVarint(bytes, number << 3 | 2);
    appendVarint(bytes, payload.size());
    return bytes += payload;
}

std::string graphOf(std::initializer_list<std::string_view> names, Offset tensorSize) {
    const auto node = [](std::string_view name, std::string_view key, const std::string& value) {
        return wireField(1, wireField(1, name) + wireField(2, "Const") + wireField(3, "x") +
                                wireField(5, wireField(1, key) + wireField(2, value)));
    };
    std::string graph;
    for (const std::string_view name : names)
        graph += node(name, "dtype", fromHex("30 01"));
    if (tensorSize > 0)
        graph += node("weights", "value",
                      wireField(8, fromHex("08 04") + wireField(4, std::string(tensorSize, 'w'))));
    return graph;
}

std::string framed(Syntax framing, const std::vector<std::string>& records) {
    std::string stream;
    for (const std::string& record : records)
        stream += Framing::of(framing).frame(Rope(record).span());
    return stream;
}

void rewriteInPlace(const QString& path, Offset at, std::string_view bytes) {
    QFile file(path);
    const QDateTime before = file.fileTime(QFile::FileModificationTime);
    QVERIFY(file.open(QFile::ReadWrite | QFile::Unbuffered) && file.seek(at));
    QCOMPARE(file.write(bytes.data(), std::ssize(bytes)), std::ssize(bytes));
    // A test is quicker than the clock of some file systems.
    QVERIFY(file.setFileTime(before.addSecs(2), QFile::FileModificationTime));
}

} // namespace pg::test
