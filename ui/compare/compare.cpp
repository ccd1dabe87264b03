#include "ui/compare/compare.h"

#include "ui/common/dialogs.h"
#include "ui/common/picker.h"
#include "ui/compare/difference_pane.h"

#include <QDir>
#include <QFileInfo>
#include <QPushButton>

namespace pg {
namespace {

/// The document against what was last opened or saved.
class ChangesPane final : public DifferencePane {
    Q_DECLARE_TR_FUNCTIONS(pg::ChangesPane)

public:
    explicit ChangesPane(Workspace& workspace) : DifferencePane(QStringLiteral("changes")) {
        m_revert->setToolTip(tr("Put this back as it is in the saved file"));
        addButton(m_revert);
        connect(m_revert, &QPushButton::clicked, this, &ChangesPane::revertSelected);
        connect(&workspace, &Workspace::saved, this, [this](DocumentSession* saved) {
            if (saved == session())
                refresh(saved, {});
        });
    }

    void refresh(DocumentSession* session, Changes) override {
        if (!session)
            return showNothing({});
        const Node saved = Node::root(session->document().history.saved(), session->interpretation());
        const Node now = session->document().root();
        if (!isComparing(saved, now))
            compare(*session, {{saved, {}}, tr("Saved")}, {{now, {}}, tr("Now")}, true);
    }

private:
    QString describeSameness() const override {
        if (!session() || !session()->document().history.isModified())
            return tr("Nothing has changed since the file was opened or saved.");
        return session()->root().snapshot().syntax() == Syntax::Text
                   ? tr("Nothing has changed in meaning, at most comments or layout.")
                   : tr("Every value is as it is in the saved file.");
    }

    void selectionChanged() override { m_revert->setEnabled(selected() != nullptr); }

    void revertSelected() {
        if (!selected() || !session())
            return;
        session()->editInBackground(tr("Revert a change"),
                                    [saved = left().content.root,
                                     line = *selected()](Edit& edit, const Node& root, Progress& progress) {
                                        return revertLine(edit, saved, root, line, progress);
                                    });
    }

    QPushButton* m_revert = new QPushButton(tr("Revert"));
};

bool isOfAnotherType(const DocumentSession& one, const DocumentSession& other) {
    const MessageType* first = one.interpretation()->type;
    const MessageType* second = other.interpretation()->type;
    return first && second && first->fullName() != second->fullName();
}

/// The document against another file or tab.
class ComparePane final : public DifferencePane {
    Q_DECLARE_TR_FUNCTIONS(pg::ComparePane)

public:
    explicit ComparePane(Workspace& workspace)
        : DifferencePane(QStringLiteral("compare")), m_workspace(workspace) {
        auto* choose = new QPushButton(tr("Compare With…"));
        addButton(m_swap);
        addButton(choose);
        connect(choose, &QPushButton::clicked, this, &ComparePane::choose);
        connect(m_swap, &QPushButton::clicked, this, [this] {
            if (const auto other = m_others.find(session()); other != m_others.end()) {
                other->second.isOnLeft = !other->second.isOnLeft;
                refresh(session(), {});
            }
        });
        connect(&workspace, &Workspace::sessionClosing, this,
                [this](DocumentSession* closing) { m_others.erase(closing); });
    }

    void refresh(DocumentSession* session, Changes) override {
        const auto found = m_others.find(session);
        m_swap->setEnabled(found != m_others.end());
        if (found == m_others.end())
            return showNothing(tr("Choose a file to compare this one with."));
        const Other& other = found->second;
        Side before{{session->document().root(), session->path()}, session->title()};
        Side after{ComparedFile::of(other.document, session->interpretation()), other.title};
        if (before.title == after.title && !before.content.file.isEmpty() && !after.content.file.isEmpty()) {
            for (Side* side : {&before, &after})
                side->title = QFileInfo(side->content.file).dir().dirName() + '/' + side->title;
        }
        if (other.isOnLeft)
            std::swap(before, after);
        if (!isComparing(before.content.root, after.content.root))
            compare(*session, before, after, other.isOnLeft);
    }

    void choose() {
        const QPointer<DocumentSession> session = m_workspace.current();
        std::vector<QPointer<DocumentSession>> tabs;
        std::vector<PickerItem> items;
        for (DocumentSession* tab : m_workspace.sessions()) {
            // The other files of one model are open too, and have nothing in common with it.
            if (tab != session && !isOfAnotherType(*tab, *session)) {
                tabs.emplace_back(tab);
                items.push_back({tab->title(), tr("open tab"), QDir::toNativeSeparators(tab->path())});
            }
        }
        items.push_back({tr("Another file…")});
        const std::optional<int> choice =
            tabs.empty() ? 0 : pick(m_workspace.window(), tr("Compare with"), std::move(items));
        if (!choice || !session)
            return;
        if (*choice == std::ssize(tabs))
            chooseFile(session);
        else if (const DocumentSession* tab = tabs[*choice])
            take(*session, {tab->document(), tab->title()});
    }

private:
    struct Other {
        Document document;
        QString title;
        bool isOnLeft = false;
    };

    QString describeSameness() const override { return tr("The two mean the same."); }

    void chooseFile(const QPointer<DocumentSession>& session) {
        const QString path = askOpenPath(m_workspace.window(), tr("Compare With"));
        if (path.isEmpty() || !session)
            return;
        OpenOptions options = m_workspace.openOptions();
        options.schemas = session->interpretation()->schemas;
        // JSON cannot be read without a type, and no schema on one side would make every field differ.
        if (const MessageType* type = session->interpretation()->type;
            !type || session->document().format.encoding == Encoding::Json || path.endsWith(u".json"))
            options.typeName = type ? type->fullName() : "none";
        m_opening.start(
            tr("Opening"), [path, options](Progress& progress) { return openFile(path, options, progress); },
            [this, session, path](Result<Document> document) {
                if (session && document)
                    take(*session, {*std::move(document), QFileInfo(path).fileName()});
                else if (session)
                    session->notices().postError(document.error());
            });
    }

    void take(DocumentSession& session, Other other) {
        m_others.insert_or_assign(&session, std::move(other));
        refresh(m_workspace.current(), {});
    }

    Workspace& m_workspace;
    std::map<DocumentSession*, Other> m_others;
    QPushButton* m_swap = new QPushButton(tr("Swap"));
    Job m_opening;
};

void stepThroughDifferences(Workspace& workspace, int steps) {
    for (QWidget* widget : workspace.window()->findChildren<QWidget*>()) {
        if (auto* pane = dynamic_cast<DifferencePane*>(widget); pane && pane->isVisible())
            return pane->step(steps);
    }
    workspace.showPane(QStringLiteral("changes"));
}

} // namespace

void installCompare(Workspace& workspace) {
    workspace.addPane({.id = "changes",
                       .title = QObject::tr("Changes"),
                       .area = PaneSpec::Area::Bottom,
                       .order = 30,
                       .create = [&workspace] { return new ChangesPane(workspace); }});
    workspace.addPane({.id = "compare",
                       .title = QObject::tr("Compare"),
                       .area = PaneSpec::Area::Bottom,
                       .order = 31,
                       .create = [&workspace] { return new ComparePane(workspace); }});
    workspace.addAction(
        {.id = "file.compare",
         .text = QObject::tr("Co&mpare With…"),
         .menu = ActionSpec::Menu::File,
         .order = 350,
         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_D,
         .icon = Glyph::Compare,
         .runOn = [&workspace](DocumentSession&) {
             static_cast<ComparePane*>(workspace.showPane(QStringLiteral("compare")))->choose();
         }});
    workspace.addAction({.id = "go.nextDifference",
                         .text = QObject::tr("Next &Difference"),
                         .menu = ActionSpec::Menu::Go,
                         .order = 360,
                         .shortcut = Qt::Key_F7,
                         .runOn = [&workspace](DocumentSession&) { stepThroughDifferences(workspace, 1); }});
    workspace.addAction({.id = "go.previousDifference",
                         .text = QObject::tr("Previous D&ifference"),
                         .menu = ActionSpec::Menu::Go,
                         .order = 361,
                         .shortcut = Qt::SHIFT | Qt::Key_F7,
                         .runOn = [&workspace](DocumentSession&) { stepThroughDifferences(workspace, -1); }});
}

} // namespace pg
