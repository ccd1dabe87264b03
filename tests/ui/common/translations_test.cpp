#include "tests/ui/support/window_fixture.h"
#include "ui/common/translations.h"

#include <QLineEdit>

namespace pg {

class TranslationsTest : public QObject {
    Q_OBJECT

    /// Puts the compiled form of a German translation where a translator would. It has one message: "Find",
    /// in the context that lupdate gives the Find box, is "Suchen".
    static void provideGerman() {
        QDir().mkpath(userTranslationFolder());
        test::writeFile(
            userTranslationFolder() + "/protoglass_de.qm",
            test::fromHex("3c b8 64 18 ca ef 9c 95 cd 21 1c bf 60 a1 bd dd a7 00 00 00 02 64 65 42 00 00 00 "
                          "08 00 04 d0 44 00 00 00 00 69 00 00 00 30 03 00 00 00 0c 00 53 00 75 00 63 00 68 "
                          "00 65 00 6e 08 00 00 00 00 06 00 00 00 04 46 69 6e 64 07 00 00 00 0b 70 67 3a 3a "
                          "46 69 6e 64 42 6f 78 01 88 00 00 00 02 01 01"));
    }

    static QString findPromptIn(const QLocale& locale) {
        QObject owner;
        test::WindowFixture ui;
        provideGerman();
        installTranslations(owner, locale);
        ui.openSample("projector_config.pbtxt");
        return ui.find<QLineEdit>("findBox")->placeholderText();
    }

private Q_SLOTS:
    void followsTheLocale() {
        QCOMPARE(findPromptIn(QLocale("de_AT")), "Suchen");
        QCOMPARE(findPromptIn(QLocale("en_GB")), "Find");
        QCOMPARE(findPromptIn(QLocale("fr_FR")), "Find");
    }

    void doesNotMirrorAnEnglishWindow() {
        QObject owner;
        installTranslations(owner, QLocale("ar_EG"));
        const test::WindowFixture ui;
        QVERIFY(ui.window().isLeftToRight());
    }
};

PG_TEST_SUITE(TranslationsTest)

} // namespace pg

#include "translations_test.moc"
