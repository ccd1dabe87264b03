#include "ui/bulk/bulk_edits.h"

#include "proto/query/bulk.h"
#include "proto/query/diff/ignored_paths.h"
#include "ui/shell/workspace.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>

namespace pg {
namespace {

/// Asks for a path and what to do to its matches, which it counts as the user types.
class ChangeMatchesDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(pg::ChangeMatchesDialog)

public:
    ChangeMatchesDialog(Node root, const std::string& path, QWidget* parent)
        : QDialog(parent), m_root(std::move(root)) {
        setWindowTitle(tr("Change Matches"));
        layOut();
        m_path->setText(QString::fromStdString(path));
        connect(m_path, &QLineEdit::textEdited, this, &ChangeMatchesDialog::count);
        connect(m_createsAbsent, &QCheckBox::clicked, this, &ChangeMatchesDialog::showCount);
        connect(m_set, &QPushButton::clicked, this, &QDialog::accept);
        connect(m_delete, &QPushButton::clicked, this, [this] {
            m_deletes = true;
            accept();
        });
        count();
    }

    BulkChange change() const {
        return {m_path->text().trimmed().toStdString(),
                m_deletes ? std::nullopt : std::optional(m_value->text().toStdString()),
                m_createsAbsent->isChecked()};
    }

private:
    void layOut() {
        m_path->setObjectName(QStringLiteral("matchPath"));
        m_path->setPlaceholderText(tr("Such as items[kind=\"old\"].price"));
        m_path->setMinimumWidth(fontMetrics().averageCharWidth() * 64);
        m_value->setObjectName(QStringLiteral("matchValue"));
        m_value->setPlaceholderText(tr("The text itself for a string, and text format for anything else"));
        m_count->setObjectName(QStringLiteral("matchCount"));
        m_count->setWordWrap(true);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->addButton(m_set, QDialogButtonBox::AcceptRole);
        buttons->addButton(m_delete, QDialogButtonBox::DestructiveRole);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        auto* layout = new QFormLayout(this);
        layout->addRow(tr("&Path:"), m_path);
        layout->addRow(tr("&Value:"), m_value);
        layout->addRow({}, m_createsAbsent);
        layout->addRow({}, m_count);
        layout->addRow(buttons);
        m_set->setDefault(true);
    }

    void count() {
        m_matches.reset();
        showCount();
        m_job.start(
            tr("Counting"),
            [root = m_root, asked = BulkChange{change().path, "", true}](Progress& progress) {
                return changeMatches(root, asked, nullptr, progress);
            },
            [this](const Result<MatchCount>& matches) {
                m_matches = matches ? *matches : MatchCount();
                showCount();
                if (!matches)
                    m_count->setText(matches.error().message);
            });
    }

    void showCount() {
        const auto [present, absent] = m_matches.value_or(MatchCount());
        m_set->setEnabled(present + (m_createsAbsent->isChecked() ? absent : 0) > 0);
        m_delete->setEnabled(present > 0);
        m_count->setText(
            !m_matches ? tr("Counting…")
            : absent == 0
                ? tr("Matches: %1").arg(formatCount(present))
                : tr("Matches: %1, and %2 that are not set").arg(formatCount(present), formatCount(absent)));
    }

    Node m_root;
    std::optional<MatchCount> m_matches;
    bool m_deletes = false;
    QLineEdit* m_path = new QLineEdit(this);
    QLineEdit* m_value = new QLineEdit(this);
    QCheckBox* m_createsAbsent = new QCheckBox(tr("Also set it where it is &not set"), this);
    QLabel* m_count = plainLabel({}, this);
    QPushButton* m_set = new QPushButton(tr("&Set All"), this);
    QPushButton* m_delete = new QPushButton(tr("&Delete All"), this);
    Job m_job;
};

void askAndChangeMatches(Workspace& workspace, const QPointer<DocumentSession>& session) {
    const Node current = session->currentValue();
    ChangeMatchesDialog dialog(session->document().root(),
                               current.parent() ? withAnyIndex(current.path()) : "", workspace.window());
    if (dialog.exec() != QDialog::Accepted || !session)
        return;
    const BulkChange change = dialog.change();
    session->editInBackground(change.value ? QObject::tr("Set matches") : QObject::tr("Delete matches"),
                              [change](Edit& edit, const Node& root, Progress& progress) -> Status {
                                  PG_TRY(changeMatches(root, change, &edit, progress));
                                  return {};
                              });
}

void askAndSetSelection(Workspace& workspace, const QPointer<DocumentSession>& session) {
    bool isAccepted = false;
    const QString prompt =
        QObject::tr("New value for the %1 selected:").arg(formatCount(session->selection().count()));
    const QString text = QInputDialog::getText(workspace.window(), QObject::tr("Set Selected Values"), prompt,
                                               QLineEdit::Normal, {}, &isAccepted);
    if (!isAccepted || !session)
        return;
    session->editInBackground(QObject::tr("Set values"),
                              [selection = session->selection(),
                               value = text.toStdString()](Edit& edit, const Node& root, Progress& progress) {
                                  return setNodes(edit, selection.under(root).nodes(), value, progress);
                              });
}

} // namespace

void installBulkEdits(Workspace& workspace) {
    workspace.addAction(
        {.id = "edit.changeMatches",
         .text = QObject::tr("Change &Matches…"),
         .menu = ActionSpec::Menu::Edit,
         .order = 810,
         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_M,
         .runOn = [&workspace](DocumentSession& session) { askAndChangeMatches(workspace, &session); }});
    workspace.addAction(
        {.id = "edit.setSelected",
         .text = QObject::tr("Set Selected &Values…"),
         .menu = ActionSpec::Menu::Edit,
         .order = 811,
         .inContextMenu = true,
         .runOn = [&workspace](DocumentSession& session) { askAndSetSelection(workspace, &session); },
         .enabledWhen = [](const DocumentSession& session) { return session.selection().count() > 1; }});
}

} // namespace pg
