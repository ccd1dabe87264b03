#pragma once

#include "proto/document/recovery/journal_file.h"

namespace pg {

/// An edit, an undo or a redo: one way in which a document's bytes changed.
struct Transition {
    std::shared_ptr<const History::Step> step;
    bool isUndo = false;

    const Rope& before() const { return isUndo ? step->after : step->before; }
    const Rope& after() const { return isUndo ? step->before : step->after; }
    OffsetMap changes() const { return isUndo ? step->changes.inverted() : step->changes; }
};

/// What a document's unsaved edits start from.
struct JournalBase {
    Snapshot content;
    QString path; ///< Empty when the content is in no file, and so has to be in the journal.
    QString title;
    Format format;
    std::int64_t fileTime = 0;
};

/// Keeps the steps that lead from a base to the present, in memory and in a journal. Not thread-safe.
class JournalWriter {
public:
    JournalWriter(JournalBase base, QString folder);

    /// `result` is the snapshot after it, if that is at hand with what it has scanned. Once `progress` is
    /// cancelled, the writer is only good for destroying.
    void record(const Transition& transition, const std::optional<Snapshot>& result, Progress& progress);
    void setInterpretation(InterpretationPtr interpretation);

    /// Creates the journal or removes it, as is needed now, and puts it on the disk. The first failure to
    /// write is reported once; the steps are still kept in memory.
    Status settle();

    std::vector<DescribedStep> steps() const;

private:
    struct Standing {
        Transition transition;
        QString label;
        std::optional<journal::Encoded<PathEdit>> edits; ///< Nothing when paths cannot describe it.
    };

    bool isNeeded() const;
    void ensureFile();
    void fail(const Error& error);
    void append(journal::Entry entry);
    void writeSplices(const Standing& standing, const OffsetMap& changes, Progress& progress);
    void describe(Standing& standing, const Snapshot& before, const OffsetMap& changes, Progress& progress);
    std::optional<Range> findInBase(std::string_view bytes);

    JournalBase m_base;
    QString m_folder;
    Snapshot m_current;
    InterpretationPtr m_interpretation;
    std::vector<Standing> m_standing;
    std::map<const char*, Range> m_baseChunks;
    std::unique_ptr<JournalFile> m_file;
    bool m_hasFailed = false;
    Status m_unreported;
};

} // namespace pg
