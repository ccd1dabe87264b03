#include "ui/common/settings.h"

#include "proto/io/serial_thread.h"

#include <QCoreApplication>
#include <QSettings>

#include <atomic>
#include <optional>
#include <utility>

namespace pg {
namespace {

/// The keys sit under their format's version, so releases that disagree about a key never read or overwrite
/// each other's.
class SettingsFile : public QSettings {
public:
    SettingsFile() : QSettings(IniFormat, UserScope, "protoglass", "protoglass") { beginGroup("v1"); }
};

struct SettingsStore {
    SettingsStore() { qAddPostRoutine(Settings::flush); }

    QVariantMap values;
    int objects = 0;
    std::atomic<int> unwritten = 0;
    std::optional<SerialThread> writer;
};

SettingsStore& settingsStore() {
    static SettingsStore store;
    return store;
}

} // namespace

Settings::Settings() : m_values(settingsStore().values) {
    // Another window may have changed the file, but reading it during a write would wait for that.
    if (settingsStore().objects++ > 0 || settingsStore().unwritten > 0)
        return;
    const SettingsFile file;
    m_values.clear();
    for (const QString& key : file.allKeys())
        m_values.insert(key, file.value(key));
}

Settings::~Settings() {
    SettingsStore& store = settingsStore();
    --store.objects;
    if (m_changes.empty())
        return;
    ++store.unwritten;
    if (!store.writer)
        store.writer.emplace();
    store.writer->start([&store, changes = std::move(m_changes)] {
        SettingsFile file;
        for (const auto& change : changes)
            change(file);
        file.sync();
        --store.unwritten;
    });
}

void Settings::setValue(const QString& key, const QVariant& value) {
    if (std::exchange(m_values[key], value) != value)
        m_changes.emplace_back([key, value](QSettings& file) { file.setValue(key, value); });
}

void Settings::remove(const QString& key) {
    const auto goes = [&](QVariantMap::iterator entry) {
        return key.isEmpty() || entry.key() == key || entry.key().startsWith(key + '/');
    };
    if (m_values.removeIf(goes) > 0)
        m_changes.emplace_back([key](QSettings& file) { file.remove(key); });
}

void Settings::flush() {
    settingsStore().writer.reset();
}

QString Settings::fileName() {
    return SettingsFile().fileName();
}

} // namespace pg
