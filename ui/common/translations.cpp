#include "ui/common/translations.h"

#include <QGuiApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

namespace pg {
namespace {

bool installTranslation(QObject& owner, const QString& name, const QString& language, const QString& folder) {
    auto* translator = new QTranslator(&owner);
    // It tries de_AT, then de.
    if (translator->load(name + '_' + QString(language).replace('-', '_'), folder))
        return QCoreApplication::installTranslator(translator);
    delete translator;
    return false;
}

} // namespace

QString userTranslationFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/translations";
}

void installTranslations(QObject& owner, const QLocale& locale) {
    QStringList languages = locale.uiLanguages();
    const auto isUntranslated = [](const QString& name) {
        return name == u"C" || name.section('-', 0, 0) == u"en";
    };
    languages.erase(std::ranges::find_if(languages, isUntranslated), languages.end());
    if (languages.isEmpty())
        return;
    const auto ours = std::ranges::find_if(languages, [&](const QString& language) {
        return installTranslation(owner, "protoglass", language, userTranslationFolder()) ||
               installTranslation(owner, "protoglass", language, ":/translations");
    });
    const bool hasOurs = ours != languages.end();
    installTranslation(owner, "qtbase", hasOurs ? *ours : languages.first(),
                       QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    // Qt's Arabic or Hebrew alone would mirror a window that is still in English.
    if (!hasOurs)
        QGuiApplication::setLayoutDirection(Qt::LeftToRight);
}

} // namespace pg
