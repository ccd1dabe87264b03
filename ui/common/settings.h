#pragma once

#include <QSettings>

namespace pg {

/// What the window remembers. The keys sit under their format's version, so releases that disagree about a
/// key never read or overwrite each other's.
class Settings : public QSettings {
public:
    Settings() : QSettings(IniFormat, UserScope, "protoglass", "protoglass") { beginGroup("v1"); }
};

} // namespace pg
