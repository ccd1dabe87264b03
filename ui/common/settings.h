#pragma once

#include <QVariant>

#include <functional>
#include <vector>

class QSettings;

namespace pg {

/// What the window remembers. Changes count at once, and are written on another thread when this object goes,
/// since writing waits for the disk. For the GUI thread only.
class Settings {
public:
    Settings();
    Settings(const Settings&) = delete;
    Settings& operator=(const Settings&) = delete;
    ~Settings();

    bool contains(const QString& key) const { return m_values.contains(key); }
    QVariant value(const QString& key, const QVariant& otherwise = {}) const {
        return m_values.value(key, otherwise);
    }

    void setValue(const QString& key, const QVariant& value);

    /// With the keys under it. An empty key removes everything.
    void remove(const QString& key);

    /// Waits until the changes of every object that has gone are in the file.
    static void flush();

    static QString fileName();

private:
    QVariantMap& m_values;
    std::vector<std::function<void(QSettings&)>> m_changes;
};

} // namespace pg
