#pragma once

#include "ui/shell/files/save_target.h"
#include "ui/shell/workspace.h"

#include <map>

namespace pg {

/// Saves documents in the background, with every question that saving or closing one can raise.
class SaveFlow : public QObject {
    Q_OBJECT

public:
    /// Runs once the document has been saved, and not otherwise.
    using Then = std::function<void()>;

    explicit SaveFlow(Workspace& workspace);

    void addHook(Workspace::SaveHook hook) { m_hooks.push_back(std::move(hook)); }
    void addCloseHook(Workspace::CloseHook hook) { m_closeHooks.push_back(std::move(hook)); }

    void save(DocumentSession& session, const Then& then = {});
    void saveAs(DocumentSession& session, const Then& then = {});
    bool isSaving(const DocumentSession& session) const;

    /// Whether sessions may close now, which it asks the user about if there are unsaved edits. When one has
    /// to be saved first, this is false and `retry` runs after the save.
    bool mayClose(const std::vector<DocumentSession*>& sessions, const Then& retry);

    /// The command behind an open dialog or menu still holds its session, so this waits for those to close.
    void retryClosing(const Then& retry);

private:
    struct Attempt {
        SaveTarget target;
        Then then;
        bool allowLoss = false;
        bool allowReformat = false;
        bool allowParserLimits = false;
        bool overwriteOutsideChanges = false;
    };
    struct Slot {
        Job job;
        std::vector<Then> waiting;   ///< For the edit or the save that is running.
        std::optional<Rope> givenUp; ///< What the user chose not to save, in the closing that is under way.
    };

    bool mayClose(DocumentSession& session, const Then& retry);
    bool finishTyping(const DocumentSession& session);
    bool waitsForWork(DocumentSession& session, const Then& retry);
    void stopWaiting(const DocumentSession& session);
    void resume(DocumentSession& session);
    void start(DocumentSession& session, const Attempt& attempt);
    void succeed(DocumentSession& session, const Attempt& attempt, const SaveRequest& request,
                 std::shared_ptr<const Origin> origin);
    void moveToConvertedFile(DocumentSession& session);
    bool askToGoOn(const DocumentSession& session, Attempt& attempt, const Error& loss);
    void fail(DocumentSession& session, Attempt attempt, const Error& error);

    Workspace& m_workspace;
    std::vector<Workspace::SaveHook> m_hooks;
    std::vector<Workspace::CloseHook> m_closeHooks;
    std::map<const DocumentSession*, Slot> m_slots;
    bool m_isRetryingToClose = false;
};

} // namespace pg
