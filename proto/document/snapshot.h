#pragma once

#include "proto/io/offset_map.h"
#include "proto/syntax/field.h"

namespace pg {

class ScanCache;

/// A document's bytes at one moment. Immutable, cheap to copy and thread-safe, so a job keeps its own.
class Snapshot {
public:
    explicit Snapshot(Rope bytes = {}, Syntax syntax = Syntax::Wire);

    const Rope& bytes() const { return m_bytes; }
    Syntax syntax() const { return m_syntax; }

    /// What scanning has learnt so far; the copies of a snapshot share it.
    ScanCache& cache() const { return *m_cache; }

    /// The snapshot that an edit led to. It keeps all that was learnt about the untouched bytes.
    Snapshot after(const OffsetMap& edit, Rope bytes) const;

private:
    Rope m_bytes;
    Syntax m_syntax;
    std::shared_ptr<ScanCache> m_cache;
};

/// The outcome of an edit.
struct Revision {
    Rope base; ///< The bytes that it was made against.
    Snapshot snapshot;
    OffsetMap changes; ///< Empty when nothing changed.
    QString remark;    ///< Why more changed than the user would expect; mostly empty.
};

} // namespace pg
