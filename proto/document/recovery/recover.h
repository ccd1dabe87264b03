#pragma once

#include "proto/document/file/open.h"
#include "proto/document/recovery/replay.h"

#include <QDateTime>

class QLockFile;

namespace pg {

/// A journal whose program has gone. While a copy of this lives, no other program is offered it.
struct AbandonedJournal {
    QString path;
    QString title; ///< Of the document.
    QDateTime lastEdit;
    std::shared_ptr<QLockFile> lock;

    void discard() const;
};

/// Newest first.
std::vector<AbandonedJournal> findAbandonedJournals(const QString& folder);

/// A document with edits made again, each as an undo step.
struct Restored {
    Document document;
    std::vector<Conflict> conflicts;
};

/// Byte for byte if the file is as it was, and otherwise by path. Takes only the schemas and lenses of
/// `options`. The journal stays until it is discarded.
Result<Restored> recover(const AbandonedJournal& journal, OpenOptions options,
                         Progress& progress = Progress::unwatched());

/// Opens a document's file as it is now, and makes the steps again by path.
Result<Restored> reloadWithEdits(const Document& document, std::span<const DescribedStep> steps,
                                 Progress& progress = Progress::unwatched());

} // namespace pg
