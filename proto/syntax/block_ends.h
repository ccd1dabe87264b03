#pragma once

#include "proto/io/offset_map.h"

#include <map>
#include <mutex>

namespace pg {

/// Remembers where the large braced blocks of one text end. Text has no lengths, so without this every
/// level, and every edit, would read through all that it contains again. Thread-safe.
class BlockEnds {
public:
    static constexpr Offset smallestKept = 32 << 10;

    std::optional<Offset> closerOf(Offset opener) const {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_closers.find(opener);
        return found == m_closers.end() ? std::nullopt : std::optional(found->second);
    }

    void remember(Offset opener, Offset closer) {
        const std::scoped_lock lock(m_mutex);
        m_closers.emplace(opener, closer);
    }

    /// Takes over the blocks whose braces an edit left alone. Edits keep braces balanced.
    void inherit(const BlockEnds& earlier, const OffsetMap& edit) {
        const std::scoped_lock lock(m_mutex, earlier.m_mutex);
        for (const auto& [opener, closer] : earlier.m_closers) {
            const auto newOpener = edit.map(opener);
            const auto newCloser = edit.map(closer);
            if (newOpener && newCloser)
                m_closers.emplace_hint(m_closers.end(), *newOpener, *newCloser);
        }
    }

private:
    mutable std::mutex m_mutex;
    std::map<Offset, Offset> m_closers;
};

} // namespace pg
