#pragma once

#include "proto/document/file/document.h"

namespace pg {

struct OpenOptions {
    SchemaSetPtr schemas = SchemaSet::builtin();
    std::shared_ptr<const LensRegistry> lenses;

    // Whatever is left empty is detected from the content.
    std::optional<std::string> typeName; ///< "none" for no schema.
    std::optional<Encoding> encoding;
    std::optional<Syntax> framing; ///< Syntax::Wire for none.

    /// Go on past the limit on inflation, which otherwise fails with Error::Kind::Limit.
    bool inflateWithoutLimit = false;
};

/// Quick at any size, except for compressed files and JSON, which are read through.
Result<Document> openFile(const QString& path, const OpenOptions& options,
                          Progress& progress = Progress::unwatched());

/// For standard input and pasted payloads. `nameHint` may be empty.
Result<Document> openBytes(Rope bytes, const QString& nameHint, const OpenOptions& options,
                           Progress& progress = Progress::unwatched());

/// An empty message of the type that the options name, in their encoding.
Result<Document> newDocument(const OpenOptions& options);

} // namespace pg
