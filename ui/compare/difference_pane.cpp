#include "ui/compare/difference_pane.h"

#include "proto/query/diff/ignored_paths.h"
#include "ui/common/elided_label.h"
#include "ui/common/menu_text.h"
#include "ui/common/result_view.h"
#include "ui/text/text_box.h"

#include <QApplication>
#include <QBoxLayout>
#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>

namespace pg {
namespace {

constexpr int nameColumn = 1;
constexpr int nameShare = 3;

QString describeLine(const DifferenceLine& line) {
    const QString values = QString::fromStdString(line.values(" → "));
    switch (line.kind) {
    case Difference::Kind::Added: return QObject::tr("added: %1").arg(values);
    case Difference::Kind::Removed: return QObject::tr("removed: %1").arg(values);
    default: return values;
    }
}

} // namespace

QVariant DifferenceList::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const DifferenceLine& line = row(index.row());
    if (role == Qt::ForegroundRole && index.column() == 2 && line.kind != Difference::Kind::Changed)
        return toneColor(line.kind == Difference::Kind::Added     ? Tone::Good
                         : line.kind == Difference::Kind::Removed ? Tone::Error
                                                                  : Tone::Muted,
                         QApplication::palette());
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    const QString text = index.column() == 2
                             ? describeLine(line)
                             : QString::fromStdString(index.column() == 0 ? line.path : line.element);
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

DifferencePane::DifferencePane(const QString& name)
    : m_differences(new DifferenceList(this)),
      m_list(new ResultView(tr("Differences"), m_differences, {6, nameShare, 6}, this)),
      m_bar(new QHBoxLayout), m_status(plainLabel({}, this)), m_summary(new ElidedLabel),
      m_titles{new ElidedLabel, new ElidedLabel},
      m_sides{new TextBox(tr("Before")), new TextBox(tr("After"))} {
    m_list->setObjectName(name + "List");
    m_status->setObjectName(name + "Status");
    m_sides[0]->setObjectName(name + "Before");
    m_sides[1]->setObjectName(name + "After");
    layOut();
    setFocusProxy(m_list);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &DifferencePane::showSelected);
    connect(m_list, &QAbstractItemView::clicked, this, &DifferencePane::revealSelected);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_list, &QWidget::customContextMenuRequested, this, [this](const QPoint& at) {
        QMenu menu(this);
        listIgnoring(menu);
        menu.exec(m_list->viewport()->mapToGlobal(at));
    });
    for (const int side : {0, 1}) {
        connect(m_sides[side]->verticalScrollBar(), &QScrollBar::valueChanged,
                m_sides[1 - side]->verticalScrollBar(), &QScrollBar::setValue);
        m_sides[side]->setReadOnly(true);
    }
}

void DifferencePane::layOut() {
    for (const int steps : {-1, 1}) {
        auto* button = new QToolButton;
        button->setIcon(glyphIcon(steps < 0 ? Glyph::Up : Glyph::Down));
        button->setText(steps < 0 ? tr("Previous difference") : tr("Next difference"));
        button->setToolTip(button->text());
        button->setAutoRaise(true);
        connect(button, &QToolButton::clicked, this, [this, steps] { step(steps); });
        m_bar->addWidget(button);
    }
    auto* ignoring = new QPushButton(tr("Ignore"));
    ignoring->setMenu(new QMenu(ignoring));
    connect(ignoring->menu(), &QMenu::aboutToShow, this,
            [this, ignoring] { listIgnoring(*ignoring->menu()); });
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_bar->addWidget(m_status, 1);
    m_bar->addWidget(ignoring);
    m_bar->setContentsMargins(0, 0, 6, 0);

    auto* splitter = new QSplitter(this);
    const auto addColumn = [splitter](QLayout* top, QWidget* body, int share) {
        auto* column = new QWidget;
        auto* layout = new QVBoxLayout(column);
        layout->setContentsMargins({});
        layout->setSpacing(4);
        layout->addLayout(top);
        layout->addWidget(body, 1);
        splitter->addWidget(column);
        splitter->setStretchFactor(splitter->count() - 1, share);
    };
    addColumn(m_bar, m_list, 2);
    for (const int side : {0, 1}) {
        auto* top = new QHBoxLayout;
        top->addWidget(m_titles[side]);
        m_titles[side]->setContentsMargins(6, 0, 6, 0);
        m_titles[side]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_titles[side]->setFixedHeight(ignoring->sizeHint().height());
        addColumn(top, m_sides[side], 1);
    }
    splitter->setSizes({2400, 1000, 1000});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(splitter, 1);
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    layout->addWidget(m_summary);
}

void DifferencePane::addButton(QWidget* button) {
    m_bar->addWidget(button);
}

bool DifferencePane::isComparing(const Node& left, const Node& right) const {
    const auto isSame = [](const Node& shown, const Node& root) {
        return shown && shown.snapshot().bytes().isSameAs(root.snapshot().bytes()) &&
               shown.interpretation() == root.interpretation();
    };
    return isSame(m_left.content.root, left) && isSame(m_right.content.root, right);
}

void DifferencePane::compare(DocumentSession& session, Side left, Side right, bool isDocumentOnRight) {
    m_rowToKeep = m_session == &session ? std::max(0, m_list->currentIndex().row()) : 0;
    if (m_session != &session)
        m_options = {};
    m_session = &session;
    m_left = std::move(left);
    m_right = std::move(right);
    m_isDocumentOnRight = isDocumentOnRight;
    restart();
}

void DifferencePane::showNothing(const QString& reason) {
    m_left = m_right = {};
    restart();
    m_status->setText(reason);
}

void DifferencePane::restart() {
    m_job.abandon();
    m_differences->clear();
    m_list->setShare(nameColumn, 0);
    m_titles[0]->setText(m_left.title);
    m_titles[1]->setText(m_right.title);
    showSelected();
    if (!m_left.content.root)
        return;
    m_status->setText(tr("Comparing…"));
    const auto take = [this](std::vector<DifferenceLine> lines) {
        if (std::ranges::any_of(lines, [](const DifferenceLine& line) { return !line.element.empty(); }))
            m_list->setShare(nameColumn, nameShare);
        m_differences->append(std::move(lines));
        if (!selected() && m_rowToKeep < m_differences->rowCount())
            select(m_rowToKeep);
    };
    m_job.start(
        tr("Comparing"),
        [left = m_left.content, right = m_right.content, options = m_options,
         take](Progress& progress, const Job::Post& post) -> Result<bool> {
            DifferenceList::Feed feed(post, take);
            PG_TRY(diffFiles(
                left, right, [&](DifferenceLine line) { return feed.add(std::move(line)); }, options,
                progress));
            return feed.hasOverflowed();
        },
        [this](const Result<bool>& hasMore) { finish(hasMore); });
}

void DifferencePane::finish(const Result<bool>& hasMore) {
    const int count = m_differences->rowCount();
    if (!selected())
        select(count - 1);
    const bool isIgnoring = !m_options.ignoredPaths.empty() || m_options.ignoresOrder;
    const QString found = (hasMore && *hasMore ? tr("The first %1 differences") : tr("Differences: %1"))
                              .arg(formatCount(count));
    m_status->setText(!hasMore     ? hasMore.error().message
                      : isIgnoring ? tr("%1, apart from what is ignored").arg(found)
                      : count == 0 ? describeSameness()
                                   : found);
}

const DifferenceLine* DifferencePane::selected() const {
    return m_list->currentIndex().isValid() ? &m_differences->row(m_list->currentIndex().row()) : nullptr;
}

void DifferencePane::select(int row) {
    const QScopedValueRollback selecting(m_isSelectingItself, true);
    m_list->setCurrentIndex(m_differences->index(row, 0));
}

void DifferencePane::step(int steps) {
    select(m_differences->rowAfter(m_list->currentIndex().row(), steps));
    revealSelected();
}

void DifferencePane::showSelected() {
    selectionChanged();
    // The list has too little room for a long path or a tensor's figures.
    m_summary->setText(selected() ? QString::fromStdString(selected()->path) + QStringLiteral(":  ") +
                                        describeLine(*selected())
                                  : QString());
    if (!selected()) {
        m_sidesJob.abandon();
        return showSides({});
    }
    if (!m_isSelectingItself)
        revealSelected();
    m_sidesJob.start(
        {},
        [line = *selected(), left = m_left.content.root, right = m_right.content.root](Progress&) {
            return SideBySide::of(line, left, right);
        },
        [this](const SideBySide& sides) { showSides(sides); });
}

void DifferencePane::showSides(const SideBySide& sides) {
    for (const int side : {0, 1}) {
        QStringList lines;
        std::vector<std::pair<int, QColor>> marks;
        for (const SideBySide::Row& row : sides.rows) {
            const std::optional<std::string>& text = side == 0 ? row.left : row.right;
            if (row.isChanged() && text)
                marks.emplace_back(lines.size(),
                                   toneBackground(side == 0 ? Tone::Error : Tone::Good, palette()));
            lines << QString::fromStdString(text.value_or(""));
        }
        const bool isAbsent = !lines.isEmpty() && lines.join("").isEmpty();
        m_sides[side]->setPlaceholderText(isAbsent ? tr("Nothing on this side") : QString());
        m_sides[side]->setPlainText(isAbsent ? QString() : lines.join('\n'));
        m_sides[side]->markLines(marks);
    }
    for (TextBox* box : m_sides)
        box->goTo(static_cast<int>(sides.focus));
}

void DifferencePane::revealSelected() {
    const DifferenceLine* line = selected();
    if (const std::string path = !line                 ? ""
                                 : m_isDocumentOnRight ? line->rightPath
                                                       : line->leftPath;
        m_session && !path.empty())
        m_session->revealPath(path);
}

void DifferencePane::ignore(const std::string& path) {
    m_options.ignoredPaths.push_back(path);
    m_rowToKeep = std::max(0, m_list->currentIndex().row());
    restart();
}

void DifferencePane::listIgnoring(QMenu& menu) {
    menu.clear();
    const DifferenceLine* line = selected();
    if (const std::string path = line ? line->nodePath() : ""; !path.empty()) {
        menu.addAction(tr("&Ignore %1").arg(menuText(path)), this, [this, path] { ignore(path); });
        if (const std::string general = withAnyIndex(path); general != path)
            menu.addAction(tr("Ignore &Every %1").arg(menuText(general)), this,
                           [this, general] { ignore(general); });
    }
    menu.addAction(tr("Ignore a &Path…"), this, [this] {
        const QString path =
            QInputDialog::getText(this, tr("Ignore a Path"), tr("Path, such as ..version:")).trimmed();
        if (!path.isEmpty())
            ignore(path.toStdString());
    });
    const auto addTicked = [&](const QString& text, bool isTicked, const std::function<void()>& toggle) {
        QAction* action = menu.addAction(text, this, [this, toggle] {
            toggle();
            restart();
        });
        action->setCheckable(true);
        action->setChecked(isTicked);
    };
    menu.addSeparator();
    addTicked(tr("The &Order of Messages in Lists"), m_options.ignoresOrder,
              [this] { m_options.ignoresOrder = !m_options.ignoresOrder; });
    for (const std::string& path : m_options.ignoredPaths)
        addTicked(menuText(path), true, [this, path] { std::erase(m_options.ignoredPaths, path); });
}

} // namespace pg
