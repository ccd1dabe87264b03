#pragma once

#include <QLocale>
#include <QObject>

namespace pg {

/// Installs Qt's translation and ours for the first of the locale's languages that we have, for as long as
/// `owner` lives. Ours is `protoglass_<language>.qm`, in the folder below or built into the program. For
/// English, no file is looked for.
void installTranslations(QObject& owner, const QLocale& locale = {});

/// Where a translator can try a file without building the program.
QString userTranslationFolder();

} // namespace pg
