#pragma once

#include <QSettings>

namespace pg {

/// What the window remembers. The keys sit under their format's version, so releases that disagree about a
/// key never read or overwrite each other's.
class Settings : public QSettings {
public:
    Settings() : QSettings(IniFormat, UserScope, "protoglass", "protoglass") { beginGroup("v1"); }

    /// Writes only a value that differs. Writing waits for the disk, which is slow just after a large save.
    template <typename Value>
    void update(const QString& key, const Value& wanted) {
        if (value(key).value<Value>() != wanted)
            setValue(key, wanted);
    }
};

} // namespace pg
