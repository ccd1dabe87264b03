#pragma once

#include "proto/document/scan/level.h"

#include <array>

namespace pg {

/// What a lens's check is given, and where its warnings go.
struct LensCheck {
    const QString& file; ///< The document's; may be empty.
    Progress& progress;

    /// About the innermost value around an offset in the level's bytes. Call it on the calling thread.
    std::function<void(Offset at, QString message)> warn;
    /// Checks one of the level's bytes values as a message. To a parser they are only bytes, so whatever is
    /// wrong in them is a warning.
    std::function<void(const Item& bytes, const MessageType& type)> enter;
};

/// A skill: finds what is wrong with a well-formed message. Checking meets millions, so it gets no Node.
class CheckLens {
public:
    virtual ~CheckLens() = default;

    /// `message` is one of its subjects, scanned in full.
    virtual void check(const Level& message, const LensCheck& check) const = 0;
};

/// Finds the lens that checks a message, in a nanosecond or two. Each thread takes a copy.
class CheckLenses {
public:
    /// `registry` may be null.
    CheckLenses(const LensRegistry* registry, const QString& file) : m_registry(registry), m_file(&file) {}

    const QString& file() const { return *m_file; }

    /// Null for most.
    const CheckLens* of(const MessageType* type) {
        if (!m_registry || !type)
            return nullptr;
        Known& known = m_known[std::hash<const void*>()(type) % m_known.size()];
        if (known.type != type) [[unlikely]]
            known = {type, lookUp(*type)};
        return known.lens;
    }

private:
    struct Known {
        const MessageType* type = nullptr;
        const CheckLens* lens = nullptr;
    };

    const CheckLens* lookUp(const MessageType& type) const;

    const LensRegistry* m_registry;
    const QString* m_file;
    std::array<Known, 127> m_known;
};

} // namespace pg
