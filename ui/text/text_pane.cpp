#include "ui/text/text_pane.h"

#include "proto/query/text/message_text.h"
#include "ui/common/toned_label.h"
#include "ui/shell/workspace.h"
#include "ui/text/text_box.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPointer>
#include <QPushButton>
#include <QShortcut>

namespace pg {
namespace {

/// A message's text, and what the user has made of it.
struct TextDraft {
    Place place;
    MessageText shown;
    std::optional<std::string> edited; ///< Set while the draft waits in a tab that is not the current one.
};

Node messageAround(Node node) {
    while (node && (!node.hasFields() || (!node.isPresent() && node.parent())))
        node = node.parent();
    return node;
}

class TextPane final : public Pane {
    Q_DECLARE_TR_FUNCTIONS(pg::TextPane)

public:
    explicit TextPane(Workspace& workspace) {
        layOut();
        setFocusProxy(m_box);
        connect(m_form, &QComboBox::activated, this, &TextPane::load);
        connect(m_box, &TextBox::edited, this, [this] { setDirty(true); });
        connect(m_apply, &QPushButton::clicked, this, &TextPane::apply);
        connect(m_discard, &QPushButton::clicked, this, [this] {
            setDirty(false);
            m_draft.shown.text.clear();
            load();
        });
        new QShortcut(Qt::CTRL | Qt::Key_Return, this, this, &TextPane::apply,
                      Qt::WidgetWithChildrenShortcut);
        connect(&workspace, &Workspace::sessionClosing, this, [this](DocumentSession* session) {
            m_waiting.erase(session);
            if (session == m_session)
                setDirty(false);
        });
        workspace.addSaveHook(
            [pane = QPointer(this)](DocumentSession& session, SaveRequest&, const QString&) {
                return !pane || pane->allowsSaving(session);
            });
    }

    void refresh(DocumentSession* session, Changes changes) override {
        if (changes.session && session != m_session)
            switchTo(session);
        if (!m_isDirty)
            load();
    }

private:
    void layOut() {
        m_form->setObjectName(QStringLiteral("textForm"));
        m_form->setAccessibleName(tr("Notation"));
        m_form->addItems({tr("Text format"), tr("JSON")});
        m_box->setObjectName(QStringLiteral("messageText"));
        m_path->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_status->setObjectName(QStringLiteral("textStatus"));
        m_apply->setToolTip(QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText));
        auto* bar = new QHBoxLayout;
        bar->addWidget(m_form);
        bar->addWidget(m_path, 1);
        bar->addWidget(m_apply);
        bar->addWidget(m_discard);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 4);
        layout->setSpacing(4);
        layout->addLayout(bar);
        layout->addWidget(m_box, 1);
        layout->addWidget(m_status);
        setDirty(false);
    }

    /// A file without the text that is on screen is not what the user means to save.
    bool allowsSaving(DocumentSession& session) const {
        const bool isUnapplied = (m_isDirty && m_session == &session) || m_waiting.contains(&session);
        if (isUnapplied)
            session.notices().post(
                {Notice::Level::Warning,
                 tr("Not saved yet: the Text pane has changes. Apply or discard them, then save.")});
        return !isUnapplied;
    }

    void switchTo(DocumentSession* session) {
        m_job.abandon();
        if (m_isDirty && m_session)
            m_waiting[m_session] = {m_draft.place, m_draft.shown, m_box->exactText()};
        m_session = session;
        const auto waiting = m_waiting.extract(session);
        m_draft = waiting ? waiting.mapped() : TextDraft();
        m_form->setCurrentIndex(waiting ? static_cast<int>(m_draft.shown.form) : m_form->currentIndex());
        m_path->setText(QString::fromStdString(m_draft.place.path));
        m_box->load(QString::fromStdString(m_draft.edited.value_or("")), !waiting.empty());
        setDirty(!waiting.empty());
    }

    void setDirty(bool isDirty) {
        m_isDirty = isDirty;
        if (m_session)
            m_session->setHasDraft(isDirty);
        m_apply->setEnabled(isDirty);
        m_discard->setEnabled(isDirty);
        m_form->setEnabled(!isDirty);
        m_box->markLines({});
        say(isDirty ? tr("Not applied yet. Until it is, this pane stays on this message.") : QString(),
            Tone::Muted);
    }

    void say(const QString& text, Tone tone) {
        m_status->setTone(tone);
        m_status->setText(text);
        m_status->setVisible(!text.isEmpty());
    }

    void load() {
        const Node message = m_session ? messageAround(m_session->current()) : Node();
        if (!message) {
            m_job.abandon();
            return showText({}, Error::invalid(tr("Select a record or a message in the tree.")));
        }
        m_job.start(
            tr("Writing text"),
            [message, form = static_cast<TextForm>(m_form->currentIndex())](Progress& progress) {
                const Node whole = withFullEffort(message, progress);
                return whole ? textOf(whole, form) : Error::cancelled();
            },
            [this, place = Place::of(message)](const Result<MessageText>& text) {
                if (!m_isDirty)
                    showText(place, text);
            });
    }

    void showText(const Place& place, const Result<MessageText>& text) {
        const bool isSamePlace = place == m_draft.place;
        const MessageText shown = text ? *text : MessageText{.isComplete = false};
        if (!isSamePlace || shown.text != m_draft.shown.text || shown.text.empty() ||
            m_box->document()->isModified())
            m_box->load(QString::fromStdString(shown.text), shown.isComplete, isSamePlace);
        m_draft = {place, shown, {}};
        m_path->setText(place.path == "." ? tr("The whole document") : QString::fromStdString(place.path));
        say(!text ? text.error().message
            : shown.isComplete
                ? QString()
                : tr("Too large to edit here, so only the start is shown. Select a part of it."),
            Tone::Muted);
    }

    void apply() {
        if (!m_isDirty || !m_session || m_box->isReadOnly())
            return;
        const auto fill = [draft = m_draft, edited = m_box->exactText()](Edit& edit, const Node& root,
                                                                         Progress&) {
            return applyText(edit, draft.place.find(root), draft.shown, edited);
        };
        m_box->setReadOnly(true); // What was typed from now on would be replaced by the result.
        m_session->editInBackground(tr("Edit as text"), fill,
                                    [pane = QPointer(this), session = m_session](const Status& status) {
                                        if (pane && pane->m_session == session)
                                            pane->finishApplying(status);
                                        else if (pane && status)
                                            pane->dropWaitingDraft(*session);
                                    });
    }

    void dropWaitingDraft(DocumentSession& session) {
        m_waiting.erase(&session);
        session.setHasDraft(false);
    }

    void finishApplying(const Status& status) {
        if (status) {
            setDirty(false);
            m_box->document()->setModified(true);
            return load();
        }
        m_box->setReadOnly(false);
        const Location& where = status.error().where;
        if (where.line == 0)
            return say(status.error().describe(), Tone::Error);
        say(tr("Line %1: %2").arg(where.line).arg(status.error().message), Tone::Error);
        m_box->markLines({{static_cast<int>(where.line - 1), toneBackground(Tone::Error, palette())}});
        m_box->goTo(static_cast<int>(where.line - 1), static_cast<int>(where.column - 1));
        m_box->setFocus();
    }

    QPointer<DocumentSession> m_session;
    TextDraft m_draft;
    std::map<DocumentSession*, TextDraft> m_waiting;
    bool m_isDirty = false;
    QComboBox* m_form = new QComboBox(this);
    QLabel* m_path = plainLabel({}, this);
    TextBox* m_box = new TextBox(tr("Message as text"), this);
    QPushButton* m_apply = new QPushButton(tr("Apply"), this);
    QPushButton* m_discard = new QPushButton(tr("Discard"), this);
    TonedLabel* m_status = new TonedLabel(Tone::Muted);
    Job m_job;
};

} // namespace

void installTextPane(Workspace& workspace) {
    workspace.addPane({.id = "text", .title = QObject::tr("Text"), .order = 30, .create = [&workspace] {
                           return new TextPane(workspace);
                       }});
}

} // namespace pg
