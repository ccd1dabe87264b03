#pragma once

#include "proto/document/file/document.h"
#include "proto/io/sink.h"

namespace pg {

/// Everything that a save needs, so that it can run in a job while the document is edited further.
struct SaveRequest {
    Node root; ///< The document's root, or any message to save on its own.
    std::shared_ptr<const Origin> origin;
    Format format; ///< To write. Converts when it is not the root's.

    /// Without these, a save that needs them writes nothing and fails with Error::Kind::Loss and
    /// Error::Kind::Refused respectively; ask the user and try again.
    bool allowLoss = false;
    bool overwriteOutsideChanges = false;

    /// Lets edited JSON be written in a new layout, which otherwise counts as loss.
    bool allowReformat = false;

    /// Fail with Error::Kind::Limit, to ask the user, when warnOfParserLimits() has something to say.
    bool stopAtParserLimits = false;

    /// A plain save of the document, in its own format.
    static SaveRequest of(const Document& document);
};

/// Replaces the file atomically. Gives the origin that the document has from then on.
Result<std::shared_ptr<const Origin>> saveFile(const SaveRequest& request, const QString& path,
                                               Progress& progress = Progress::unwatched());

/// For standard output. A refusal comes before the first byte.
Status saveTo(const SaveRequest& request, Sink& sink, Progress& progress = Progress::unwatched());

/// A root, for a SaveRequest with no origin, that holds the exact bytes of some of a stream's records.
/// Each range is of indexes.
Node selectRecords(const Node& stream, std::span<const Range> indexes);

} // namespace pg
