#pragma once

#include <QString>
#include <QTest>

#include <string>
#include <string_view>
#include <vector>

namespace pg::test {

/// A path inside the project, such as "resources/samples/model.ckpt.meta".
QString projectPath(const QString& relative);

/// A path inside the reference folder that sits beside a maintainer's checkout.
QString sharedPath(const QString& relative = {});
bool hasShared();

struct CorpusFile {
    QString path; ///< Relative to the corpus.
    QString encoding;
    QString container;
    QString type;

    QString absolutePath() const { return sharedPath("corpus/" + path); }
};

/// The rows of the corpus's manifest; empty when the corpus is absent.
std::vector<CorpusFile> corpus();

std::string readFile(const QString& path);
void writeFile(const QString& path, std::string_view bytes);

/// "08 01" to bytes, and back.
std::string fromHex(std::string_view hex);
QString toHex(std::string_view bytes);

} // namespace pg::test

#define PG_REQUIRE_SHARED()                                                                                  \
    if (!pg::test::hasShared())                                                                              \
    QSKIP("../shared is absent")

/// Fails the test with the error's text unless the Result holds a value.
#define PG_VERIFY_OK(result)                                                                                 \
    do {                                                                                                     \
        const auto& checked = (result);                                                                      \
        QVERIFY2(checked.ok(), checked.ok() ? "" : qPrintable(checked.error().describe()));                  \
    } while (false)
