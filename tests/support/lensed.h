#pragma once

#include "proto/document/check.h"
#include "proto/document/lens/tensor.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace pg::test {

/// A document under the built-in lenses, which takes edits by path.
class Lensed {
public:
    /// From text format, kept as text or encoded.
    Lensed(const std::string& type, const std::string& text, Syntax syntax = Syntax::Wire);

    static Lensed open(const QString& path);
    static Lensed sample(const QString& name) { return open(projectPath("resources/samples/" + name)); }

    static Lensed model(const QString& name) { return open(projectPath("tests/data/models/" + name)); }

    const Node& root() const { return m_root; }
    const QString& file() const { return m_file; }
    std::string bytes() const { return m_root.snapshot().bytes().toString(); }

    /// The first match, present or not. A path with none fails the test and gives the root.
    Node at(const std::string& path) const;

    /// Every match's summary, with `|` between.
    QString read(const std::string& path) const;

    /// Every element of a tensor with spaces between, or the reason why it does not open.
    QString values(const std::string& path) const;

    /// The lenses' warnings, each as "path: message".
    QStringList warnings() const;

    Status edit(const std::function<Status(Edit&)>& fill);
    Status set(const std::string& path, const std::string& text);
    Status rename(const std::string& path, const std::string& key);
    Status setElement(const std::string& path, Count index, const std::string& text);

private:
    Lensed(Node root, QString file) : m_root(std::move(root)), m_file(std::move(file)) {}

    Node m_root;
    QString m_file;
};

QString valuesOf(const Result<TensorPtr>& tensor);

/// The message of a failure, or "no refusal".
QString refusalOf(const Status& status);

/// Gives every test of a suite a row for each syntax: call it in initTestCase_data(), and then
/// testedSyntax().
void addSyntaxRows();
Syntax testedSyntax();

} // namespace pg::test

#define PG_VERIFY_CONTAINS(text, part)                                                                       \
    do {                                                                                                     \
        const QString whole = QStringView(text).toString();                                                  \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                   \
    } while (false)
