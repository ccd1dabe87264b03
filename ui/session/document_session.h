#pragma once

#include "proto/document/edit/edit.h"
#include "proto/document/file/document.h"
#include "proto/document/place.h"
#include "proto/document/selection.h"
#include "ui/common/job.h"
#include "ui/common/notices.h"

#include <QRegularExpression>

namespace pg {

/// One tab: a document, the user's place in it, and the only way to change it. GUI thread only; jobs take
/// nodes. A session is deleted when its tab closes, so hold it in a QPointer, and make per-document state a
/// child of it.
class DocumentSession : public QObject {
    Q_OBJECT

public:
    /// `title` names a document that has no path yet.
    explicit DocumentSession(Document document, QString title = {}, QObject* parent = nullptr);

    const Document& document() const { return m_document; }
    const QString& path() const { return m_document.path; }
    QString title() const;

    /// Whether closing would lose something.
    bool isModified() const { return m_isUnsaved || m_document.history.isModified(); }

    /// For content that exists nowhere else, such as a recovered document: modified until it is saved.
    void markUnsaved();

    /// Whether a pane holds changes that are typed but not applied, which closing has to ask about.
    bool hasDraft() const { return m_hasDraft; }
    void setHasDraft(bool hasDraft) { m_hasDraft = hasDraft; }

    /// Scans at a glance, as do all nodes that the session gives out. A job takes document().root(), or calls
    /// withFullEffort() on a node.
    const Node& root() const { return m_root; }

    Notices& notices() { return m_notices; }

    // The user's place

    /// The node of the tree's current row, in the current snapshot; the root when there is no such row.
    const Node& current() const { return m_current; }

    /// The current node, or what its row stands for when it shows a oneof's member or a wrapped list.
    Node currentValue() const;

    const Selection& selection() const { return m_selection; }

    enum class Visit : std::uint8_t {
        Jump,   ///< Back returns to where the user was.
        Follow, ///< Keeps the tree in step with another view, and is not remembered.
    };

    /// Expands the tree down to a node and selects it, without taking the focus. Finishes later when a level
    /// has to be scanned first. A path that matches nothing gets a notice.
    void reveal(const Place& place, Visit visit = Visit::Jump, std::function<void()> then = {});
    void reveal(const Node& node, Visit visit = Visit::Jump);
    void revealPath(std::string path, Visit visit = Visit::Jump) { reveal(Place{std::move(path)}, visit); }

    bool canGoBack() const { return !m_back.empty(); }
    bool canGoForward() const { return !m_forward.empty(); }
    void goBack();
    void goForward();

    /// What the tree marks in its cells, for search hits. An empty pattern marks nothing.
    const QRegularExpression& highlight() const { return m_highlight; }
    void setHighlight(const QRegularExpression& pattern);

    // Editing. Each call is one undo step, with a label such as "Set max_to_keep".

    /// Gets the target again, fully scanned, and should reach every other node from it. May run on another
    /// thread, so it captures values only, and may run twice; see Edit::make().
    using Fill = std::function<Status(Edit& edit, const Node& target)>;
    using BulkFill = std::function<Status(Edit& edit, const Node& root, Progress& progress)>;

    /// Edits at or around `target`, a node of the current snapshot, and gives a refusal back for an editor to
    /// show in place. In a large document the edit finishes in the background, after any scan that it needs,
    /// and a refusal becomes a notice. `then` runs once the edit has been applied.
    Status tryEdit(const QString& label, const Node& target, Fill fill, std::function<void()> then = {});

    /// As tryEdit(), with every refusal as a notice.
    void edit(const QString& label, const Node& target, Fill fill, std::function<void()> then = {});

    /// tryEdit() for one scalar.
    Status setValue(const Node& target, Value value);

    /// For bulk edits. `done` is told the outcome; without it, a failure becomes a notice.
    void editInBackground(const QString& label, BulkFill fill, std::function<void(const Status&)> done = {});

    /// While an edit runs in the background, other edits, undo and redo are refused.
    bool isEditing() const { return m_editJob.isRunning(); }

    bool canUndo() const { return !isEditing() && m_document.history.nextUndo() != nullptr; }
    bool canRedo() const { return !isEditing() && m_document.history.nextRedo() != nullptr; }
    void undo();
    void redo();

    // Meaning. These keep the edits and their history.

    const InterpretationPtr& interpretation() const { return m_document.interpretation; }
    void setInterpretation(InterpretationPtr interpretation);

    /// A type from the interpretation's schemas, or null for no schema.
    void setType(const MessageType* type);

    /// Moves to other schemas, keeping the type and the candidates by name.
    void setSchemas(SchemaSetPtr schemas);

    /// Their descriptors come from the interpretation's schemas.
    void setCandidates(std::vector<Candidate> candidates);

    // The file

    /// For a reload: swaps the whole document, history included, and keeps the user's place.
    void replaceDocument(Document document);

    /// Records that `snapshot`, which was current when the save began, is now in the file.
    void markSaved(QString path, Format format, std::shared_ptr<const Origin> origin, Snapshot snapshot);

    // For the tree

    void setPlace(Node current, Selection selection);

    /// Tells that a job has scanned a level, so that a new glance sees more.
    void noteScanned();

    /// Counts the changes that are no edits, after which old nodes should not be compared with new ones.
    int generation() const { return m_generation; }

Q_SIGNALS:
    /// root() is a new node, for whatever reason. The tree follows this, ahead of the signals below, so that
    /// current() is up to date by the time that they come.
    void rootChanged();

    /// The bytes are different: after an edit, undo, redo or replaceDocument().
    void contentChanged();
    void interpretationChanged();

    /// An edit that ran in the background was refused or cancelled. Comes ahead of stateChanged().
    void editFailed();

    /// A level that was provisional has been scanned.
    void scanned();

    /// After replaceDocument(), ahead of contentChanged() and interpretationChanged().
    void documentReplaced();

    /// The current node or the selection is another one, or the same in a new snapshot.
    void currentChanged();

    /// The title, the modified mark, the format or what can be undone.
    void stateChanged();

    void highlightChanged();

    /// For the tree.
    void revealRequested(const pg::Node& node);

private:
    Status checkEditable(const Node& target) const;
    Status apply(Result<Revision> revision, const QString& label, std::string path);
    void startEditJob(const QString& label, std::string path, std::function<Result<Revision>(Progress&)> work,
                      std::function<void(const Status&)> done);
    void announceContent();
    void renewRoot();
    void arrive(const Node& node, Visit visit);
    void travel(std::vector<Place>& from, std::vector<Place>& to);
    void revealStep(const std::string& path);
    void seek(const Place& place, std::function<void(const Node&)> found);
    bool isSmall() const;

    Document m_document;
    QString m_title;
    bool m_isUnsaved = false;
    bool m_hasDraft = false;
    int m_generation = 0;
    Node m_root;
    Node m_current;
    Selection m_selection;
    std::vector<Place> m_back;
    std::vector<Place> m_forward;
    QRegularExpression m_highlight;
    Notices m_notices;
    Job m_editJob;
    Job m_revealJob;
};

} // namespace pg
