#include "proto/document/snapshot.h"

#include "proto/document/scan/scan_cache.h"

namespace pg {

Snapshot::Snapshot(Rope bytes, Syntax syntax)
    : m_bytes(std::move(bytes)), m_syntax(syntax), m_cache(std::make_shared<ScanCache>()) {}

Snapshot Snapshot::after(const OffsetMap& edit, Rope bytes) const {
    Snapshot next(std::move(bytes), m_syntax);
    next.cache().inherit(cache(), edit);
    return next;
}

} // namespace pg
