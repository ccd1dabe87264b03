#include "ui/problems/problems_pane.h"

#include "ui/common/look.h"
#include "ui/problems/damage_edits.h"
#include "ui/problems/problem_model.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTreeView>

namespace pg {

ProblemsPane::ProblemsPane()
    : m_model(new ProblemModel(this)), m_list(new QTreeView), m_summary(plainLabel()),
      m_repair(new QPushButton(tr("Repair"))), m_delete(new QPushButton(tr("Delete Damage"))),
      m_check(new QPushButton) {
    m_list->setObjectName("problemList");
    m_list->setAccessibleName(tr("Problems"));
    m_list->setModel(m_model);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_list->setTextElideMode(Qt::ElideMiddle);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    m_list->setColumnWidth(ProblemModel::PathColumn, fontMetrics().averageCharWidth() * 60);
    m_list->setColumnWidth(ProblemModel::PositionColumn, fontMetrics().averageCharWidth() * 24);
    m_summary->setObjectName("problemSummary");
    m_repair->setToolTip(tr("Accept what can still be read of the selected damage, or of all of it"));
    m_delete->setToolTip(tr("Delete the selected damage, or all of it. A damaged record goes whole."));
    setFocusProxy(m_list);
    layOut();

    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                // Taking the focus makes the first row current, which is no reason to leave the user's place.
                if (m_list->selectionModel()->hasSelection())
                    goTo(index);
            });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ProblemsPane::enableButtons);
    connect(m_list, &QTreeView::clicked, this, &ProblemsPane::goTo);
    connect(m_list, &QTreeView::activated, this, &ProblemsPane::goTo);
    connect(m_repair, &QPushButton::clicked, this, [this] { repairDamage(*m_session, chosenDamage()); });
    connect(m_delete, &QPushButton::clicked, this, [this] { deleteDamage(*m_session, chosenDamage()); });
    connect(m_list, &QWidget::customContextMenuRequested, this, &ProblemsPane::showMenu);
    connect(m_check, &QPushButton::clicked, this, &ProblemsPane::checkOrStop);
}

void ProblemsPane::layOut() {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 3, 3, 3);
    bar->setSpacing(4);
    bar->addWidget(m_summary, 1);
    for (QPushButton* button : {m_repair, m_delete, m_check})
        bar->addWidget(button);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(m_list);
}

void ProblemsPane::refresh(DocumentSession* session, Changes changes) {
    if (!changes.session)
        return;
    if (m_watch)
        m_watch->disconnect(this);
    m_session = session;
    m_watch = session ? &ProblemWatch::of(*session) : nullptr;
    if (m_watch)
        connect(m_watch, &ProblemWatch::changed, this, &ProblemsPane::showReport);
    showReport();
}

bool ProblemsPane::isUpToDate() const {
    return m_watch && m_watch->state() == ProblemWatch::State::Done;
}

QString ProblemsPane::summary() const {
    if (!isUpToDate())
        return m_watch->state() == ProblemWatch::State::Checking ? tr("Checking…") : tr("Not checked yet.");
    const CheckReport& report = *m_watch->report();
    if (report.problems.empty())
        return tr("No problems.");
    const QString counts =
        tr("Errors: %1 · Warnings: %2").arg(formatCount(report.errors), formatCount(report.warnings));
    const Count listed = std::ssize(report.problems);
    return listed < report.errors + report.warnings ? tr("%1 · %2 listed").arg(counts, formatCount(listed))
                                                    : counts;
}

void ProblemsPane::showReport() {
    m_model->setReport(m_watch ? m_watch->report() : nullptr);
    m_summary->setText(m_watch ? summary() : QString());
    m_check->setText(m_watch && m_watch->state() == ProblemWatch::State::Checking ? tr("Stop")
                                                                                  : tr("Check Now"));
    m_check->setVisible(m_watch && !isUpToDate());
    enableButtons();
}

void ProblemsPane::enableButtons() {
    const bool hasDamage = isUpToDate() && !chosenDamage().empty();
    m_repair->setEnabled(hasDamage);
    m_delete->setEnabled(hasDamage);
}

std::vector<Place> ProblemsPane::chosenDamage() const {
    const QItemSelection selection = m_list->selectionModel()->selection();
    std::vector<Place> places;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        const Problem& problem = m_model->problemAt(row);
        if (problem.kind == Problem::Kind::Damage &&
            (selection.empty() || selection.contains(m_model->index(row, 0))))
            places.push_back(placeOf(problem));
    }
    return places;
}

void ProblemsPane::goTo(const QModelIndex& index) {
    if (m_session && index.isValid())
        m_session->reveal(placeOf(m_model->problemAt(index.row()), isUpToDate()));
}

void ProblemsPane::showMenu(const QPoint& at) {
    QStringList lines;
    for (const QModelIndex& index : m_list->selectionModel()->selectedRows()) {
        const Problem& problem = m_model->problemAt(index.row());
        lines << problem.where.describe() + ": " + problem.message;
    }
    QMenu menu(this);
    menu.addAction(glyphIcon(Glyph::Copy), tr("&Copy"),
                   [&lines] { QGuiApplication::clipboard()->setText(lines.join('\n')); })
        ->setEnabled(!lines.isEmpty());
    menu.addSeparator();
    for (QPushButton* button : {m_repair, m_delete})
        menu.addAction(button->text(), button, &QPushButton::click)->setEnabled(button->isEnabled());
    menu.exec(m_list->viewport()->mapToGlobal(at));
}

void ProblemsPane::checkOrStop() {
    if (m_watch->state() == ProblemWatch::State::Checking)
        m_watch->cancel();
    else
        m_watch->checkNow();
}

} // namespace pg
