#pragma once

#include "proto/schema/schema_set.h"

namespace pg {

/// The type that the user chose for a file, in a form that outlives the schemas.
struct RememberedType {
    QString file;     ///< Absolute.
    QString typeName; ///< A full name; empty for no schema.
    QString origin;   ///< Names the source only when another version of the type would otherwise win.

    /// `type` is from `schemas`, or null.
    static RememberedType of(const MessageType* type, const SchemaSet& schemas);

    /// The chosen version while its source is loaded, or else the one that wins; null when there is none.
    const MessageType* findIn(const SchemaSet& schemas) const;

    bool operator==(const RememberedType&) const = default;
};

} // namespace pg
