#pragma once

#include "proto/schema/library/remembered_type.h"

#include <QStringList>

#include <functional>
#include <vector>

namespace pg {

struct LibrarySource {
    QString path; ///< Absolute.
    QStringList importDirs;

    bool operator==(const LibrarySource&) const = default;
};

/// What is remembered between runs: where the user's schemas are, not the schemas themselves. Each change is
/// applied to what the file holds at that moment, so several windows can share it.
class SchemaLibrary {
public:
    /// Only the latest choices are kept.
    static constexpr std::size_t mostChoices = 2000;

    explicit SchemaLibrary(QString storePath) : m_storePath(std::move(storePath)) {}

    /// A missing file is an empty library. A damaged one is renamed and reported; one from a later release is
    /// reported and never overwritten.
    Status read();

    /// The latest first, which is their order of precedence.
    const std::vector<LibrarySource>& sources() const { return m_sources; }
    std::optional<RememberedType> choiceFor(const QString& file) const;

    // A change that cannot be stored still holds for this object.
    Status add(const LibrarySource& source);
    Status remove(const QString& path);
    Status remember(const RememberedType& choice);

private:
    Status change(const std::function<void()>& apply);
    Status write() const;

    QString m_storePath;
    std::vector<LibrarySource> m_sources;
    std::vector<RememberedType> m_choices;
};

} // namespace pg
