#pragma once

#include "proto/io/file_source.h"

namespace pg {

/// Holds any number of splices in little memory. Those that lie close together become one, which has the
/// bytes between them too and lists them as its parts. Their bytes go to a Spool.
class SpliceLog {
public:
    /// Splices of `space` that are in order, and follow all earlier ones.
    Status append(const Rope& space, std::vector<Splice> splices);

    /// Uses the log up.
    Status moveTo(std::vector<Splice>& out);

private:
    /// A splice whose content is in the spool, followed by its parts.
    struct Joined {
        std::size_t index = 0;
        Range content;
        Offset partsSize = 0;
    };

    Status join(const Rope& space, std::span<const Splice> splices);

    std::vector<Splice> m_splices;
    std::vector<Joined> m_joined;
    Spool m_spool{Spool::littleMemory};
};

} // namespace pg
