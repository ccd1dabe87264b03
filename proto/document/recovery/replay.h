#pragma once

#include "proto/document/file/document.h"
#include "proto/document/recovery/path_edit.h"

namespace pg {

/// A step that was left out.
struct Conflict {
    QString label;
    std::string path; ///< Of its first edit that did not fit.
    QString reason;
    std::string wanted; ///< The start of what the user had put there.

    QString describe() const;
};

/// Makes steps again, each as an undo step, where the old values and the elements' identifying fields still
/// match. The edits of a step belong together, so it is made whole or not at all. Fails only when cancelled.
Result<std::vector<Conflict>> replay(Document& document, std::span<const DescribedStep> steps,
                                     Progress& progress = Progress::unwatched());

} // namespace pg
