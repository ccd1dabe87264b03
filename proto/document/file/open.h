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

    /// For describing a file, never for saving it: JSON that no type fits opens with none instead of failing.
    bool allowUntypedJson = false;
};

/// Quick at any size, except for wrapped files, JSON and pipes, which are read through.
Result<Document> openFile(const QString& path, const OpenOptions& options,
                          Progress& progress = Progress::unwatched());

/// For readStandardInput() and pasted payloads. `nameHint` may be empty.
Result<Document> openBytes(Rope bytes, const QString& nameHint, const OpenOptions& options,
                           Progress& progress = Progress::unwatched());

/// An empty message of the type that the options name, in their encoding.
Result<Document> newDocument(const OpenOptions& options);

/// Opens a document's file again, as it is now, with the type and the readings that the document has.
Result<Document> reopen(const Document& document, Progress& progress = Progress::unwatched());

/// Ranks the types for some content again, as when the schemas have changed. Quick at any size.
/// `nameHint` is the file's path, or empty.
Ranking rankTypes(const Snapshot& content, const QString& nameHint, const SchemaSet& schemas);

} // namespace pg
