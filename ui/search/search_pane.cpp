#include "ui/search/search_pane.h"

#include "ui/common/result_view.h"
#include "ui/search/searcher.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace pg {
namespace {

class FindBox final : public QLineEdit {
    Q_DECLARE_TR_FUNCTIONS(pg::FindBox)

public:
    FindBox(Workspace& workspace, Searcher& searcher) : m_workspace(workspace), m_searcher(searcher) {
        setObjectName(QStringLiteral("findBox"));
        setAccessibleName(tr("Find"));
        setPlaceholderText(tr("Find"));
        setClearButtonEnabled(true);
        setFixedWidth(fontMetrics().averageCharWidth() * 30);
        addAction(glyphIcon(Glyph::Find), LeadingPosition);
        connect(this, &QLineEdit::textChanged, this, [this](const QString& text) {
            SearchPattern pattern = m_searcher.pattern();
            pattern.text = text.toStdString();
            m_searcher.setPattern(std::move(pattern));
            if (text.isEmpty())
                return;
            m_workspace.updateActions();
            m_hasOpenedPanel = m_hasOpenedPanel || !panelSwitch().isChecked();
            m_workspace.showPane(QStringLiteral("search"));
            setFocus();
        });
    }

private:
    QAction& panelSwitch() const { return *m_workspace.action("view.bottomPanel"); }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
            m_searcher.step(event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
        } else if (QAction* edit = m_workspace.action("edit.value");
                   edit->shortcut() == QKeySequence(event->keyCombination()) &&
                   m_searcher.currentHit() >= 0) {
            m_workspace.focusTree();
            m_workspace.updateActions();
            edit->trigger();
        } else if (event->key() == Qt::Key_Escape) {
            clear();
            m_workspace.focusTree();
            m_workspace.updateActions();
            if (std::exchange(m_hasOpenedPanel, false) && panelSwitch().isChecked())
                panelSwitch().trigger();
        } else {
            QLineEdit::keyPressEvent(event);
        }
    }

    Workspace& m_workspace;
    Searcher& m_searcher;
    bool m_hasOpenedPanel = false;
};

class SearchPane final : public Pane {
    Q_DECLARE_TR_FUNCTIONS(pg::SearchPane)

public:
    explicit SearchPane(Searcher& searcher)
        : m_searcher(searcher), m_list(new ResultView(tr("Search results"), &searcher.hits(), {1, 1}, this)) {
        layOut();
        for (const QCheckBox* option : {m_matchCase, m_regex}) {
            connect(option, &QCheckBox::clicked, this, [this] {
                m_searcher.setPattern(
                    {m_searcher.pattern().text, m_matchCase->isChecked(), m_regex->isChecked()});
            });
        }
        connect(m_scoped, &QCheckBox::clicked, &searcher, &Searcher::setScoped);
        const auto replaceOne = [this] { m_searcher.replaceCurrent(m_replacement->text().toStdString()); };
        connect(m_replace, &QPushButton::clicked, this, replaceOne);
        connect(m_replacement, &QLineEdit::returnPressed, this, replaceOne);
        connect(m_replaceAll, &QPushButton::clicked, this,
                [this] { m_searcher.replaceAll(m_replacement->text().toStdString()); });
        connect(m_list, &QAbstractItemView::clicked, this,
                [this](const QModelIndex& index) { m_searcher.goTo(index.row()); });
        connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
            if (m_list->selectionModel()->hasSelection() &&
                m_list->currentIndex().row() != m_searcher.currentHit())
                m_searcher.goTo(m_list->currentIndex().row());
        });
        connect(&searcher, &Searcher::changed, this, &SearchPane::showState);
        showState();
    }

    void refresh(DocumentSession*, Changes) override {}

private:
    void layOut() {
        m_list->setObjectName(QStringLiteral("searchResults"));
        m_status->setObjectName(QStringLiteral("searchStatus"));
        m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_replacement->setObjectName(QStringLiteral("replacement"));
        m_replacement->setAccessibleName(tr("Replace with"));
        m_replacement->setPlaceholderText(tr("Replace with"));
        m_scoped->setToolTip(tr("Search only under the row that is selected in the tree now"));
        auto* bar = new QHBoxLayout;
        for (QWidget* widget : std::initializer_list<QWidget*>{m_matchCase, m_regex, m_scoped, m_status,
                                                               m_replacement, m_replace, m_replaceAll})
            bar->addWidget(widget, widget == m_status ? 3 : widget == m_replacement ? 2 : 0);
        bar->insertSpacing(3, 12);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(4, 4, 4, 4);
        layout->setSpacing(4);
        layout->addLayout(bar);
        layout->addWidget(m_list);
    }

    void showState() {
        m_status->setText(m_searcher.pattern().text.empty() ? tr("Type in the Find box above.")
                                                            : m_searcher.status());
        m_scoped->setChecked(m_searcher.isScoped());
        m_replace->setEnabled(!m_searcher.pattern().text.empty());
        m_replaceAll->setEnabled(m_replace->isEnabled());
        if (const QModelIndex current = m_searcher.hits().index(m_searcher.currentHit(), 0);
            current.isValid() && current.row() != m_list->currentIndex().row())
            m_list->setCurrentIndex(current);
    }

    Searcher& m_searcher;
    QCheckBox* m_matchCase = new QCheckBox(tr("Match case"), this);
    QCheckBox* m_regex = new QCheckBox(tr("Regex"), this);
    QCheckBox* m_scoped = new QCheckBox(tr("In selection"), this);
    QLabel* m_status = plainLabel({}, this);
    QLineEdit* m_replacement = new QLineEdit(this);
    QPushButton* m_replace = new QPushButton(tr("Replace"), this);
    QPushButton* m_replaceAll = new QPushButton(tr("Replace All"), this);
    ResultView* m_list;
};

void focusLine(QWidget& around, const char* name) {
    if (auto* line = around.findChild<QLineEdit*>(name)) {
        line->setFocus();
        line->selectAll();
    }
}

} // namespace

void installSearch(Workspace& workspace) {
    auto* searcher = new Searcher(workspace);
    workspace.addToolBarWidget([&workspace, searcher] { return new FindBox(workspace, *searcher); });
    workspace.addPane({.id = "search",
                       .title = QObject::tr("Search"),
                       .area = PaneSpec::Area::Bottom,
                       .order = 20,
                       .create = [searcher] { return new SearchPane(*searcher); }});
    workspace.addAction(
        {.id = "edit.find",
         .text = QObject::tr("Fi&nd"),
         .menu = ActionSpec::Menu::Edit,
         .order = 800,
         .shortcut = QKeySequence::Find,
         .icon = Glyph::Find,
         .runOn = [&workspace](DocumentSession&) { focusLine(*workspace.window(), "findBox"); }});
    workspace.addAction({.id = "edit.replace",
                         .text = QObject::tr("Rep&lace"),
                         .menu = ActionSpec::Menu::Edit,
                         .order = 801,
                         .shortcut = Qt::CTRL | Qt::Key_H,
                         .runOn = [&workspace, searcher](DocumentSession&) {
                             workspace.showPane(QStringLiteral("search"));
                             focusLine(*workspace.window(),
                                       searcher->pattern().text.empty() ? "findBox" : "replacement");
                         }});
    workspace.addAction({.id = "go.nextHit",
                         .text = QObject::tr("&Next Hit"),
                         .menu = ActionSpec::Menu::Go,
                         .order = 350,
                         .shortcut = Qt::Key_F3,
                         .runOn = [searcher](DocumentSession&) { searcher->step(1); }});
    workspace.addAction({.id = "go.previousHit",
                         .text = QObject::tr("Pre&vious Hit"),
                         .menu = ActionSpec::Menu::Go,
                         .order = 351,
                         .shortcut = Qt::SHIFT | Qt::Key_F3,
                         .runOn = [searcher](DocumentSession&) { searcher->step(-1); }});
}

} // namespace pg
