#pragma once

#include "proto/document/recovery/journal_writer.h"
#include "proto/io/serial_thread.h"

#include <future>

namespace pg {

/// Follows one document and keeps its unsaved edits, on a thread of its own: in a journal against a crash,
/// and by path against a change to the file. Destroying it removes the journal. Use it from one thread.
class EditKeeper {
public:
    /// `onFailure` is told, on the keeper's thread, when the journal cannot be written.
    EditKeeper(QString folder, std::function<void(const Error&)> onFailure);
    EditKeeper(const EditKeeper&) = delete;
    EditKeeper& operator=(const EditKeeper&) = delete;
    ~EditKeeper();

    /// Call it after every edit, undo, redo, save and change of type; it returns at once. Without `hasFile`,
    /// as for a pasted document or after the file was deleted, the content itself is kept too.
    void follow(const Document& document, const QString& title, bool hasFile);

    /// The steps from the saved state to the one that was followed last. Wait for them in a job.
    std::shared_future<std::vector<DescribedStep>> unsavedSteps();

    /// Runs on the keeper's thread once everything so far is safely in the journal; never if that fails.
    void whenWritten(std::function<void()> then);

private:
    std::vector<Transition> transitionsTo(const History& history);
    void restart(const Document& document, const QString& title, const QString& path);
    void post(std::function<void()> task);
    void settle();

    QString m_folder;
    std::function<void(const Error&)> m_onFailure;

    std::vector<std::shared_ptr<const History::Step>> m_applied;
    std::vector<Transition> m_sinceBase;
    std::optional<Rope> m_base;
    QString m_basePath;
    std::shared_ptr<const Origin> m_origin;
    InterpretationPtr m_interpretation;

    // For the keeper's thread
    std::unique_ptr<JournalWriter> m_writer;
    std::unique_ptr<JournalWriter> m_superseded;
    bool m_isSound = true;

    std::atomic<int> m_pending = 0;
    Progress m_progress;
    SerialThread m_thread; ///< Last, so that it ends before what its tasks use.
};

} // namespace pg
