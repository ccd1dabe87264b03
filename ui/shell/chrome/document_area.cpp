#include "ui/shell/chrome/document_area.h"

#include "ui/common/action_button.h"
#include "ui/common/settings.h"
#include "ui/shell/chrome/document_tabs.h"
#include "ui/shell/chrome/notice_bar.h"
#include "ui/shell/chrome/pane_area.h"
#include "ui/shell/chrome/path_bar.h"
#include "ui/shell/workspace.h"
#include "ui/tree/document_tree.h"

#include <QAction>
#include <QBoxLayout>
#include <QPainter>
#include <QSplitter>
#include <QStackedWidget>
#include <QStyleOption>
#include <QToolButton>

namespace pg {
namespace {

QSplitter* splitterOf(Qt::Orientation orientation, QWidget* first, QWidget* second) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(first);
    splitter->addWidget(second);
    return splitter;
}

constexpr int wholeShare = 1000;

int secondShareOf(const QSplitter& splitter) {
    const QList<int> sizes = splitter.sizes();
    return sizes[1] * wholeShare / std::max(1, sizes[0] + sizes[1]);
}

void giveSecondShare(QSplitter& splitter, int share) {
    constexpr int beyondAnyMinimum = 20; // Sizes count as weights only once each is large enough.
    share = std::clamp(share, 1, wholeShare - 1);
    splitter.setSizes({(wholeShare - share) * beyondAnyMinimum, share * beyondAnyMinimum});
}

/// The share that a splitter's saved state stands for.
int secondShareIn(const QByteArray& state, int otherwise) {
    QSplitter splitter;
    splitter.addWidget(new QWidget);
    splitter.addWidget(new QWidget);
    splitter.resize(wholeShare, wholeShare);
    return splitter.restoreState(state) ? secondShareOf(splitter) : otherwise;
}

/// A button that opens a list, and shows it with an arrow.
class DropDownButton : public QToolButton {
public:
    using QToolButton::QToolButton;

    QSize sizeHint() const override { return QToolButton::sizeHint() + QSize(arrowWidth, 0); }

protected:
    void paintEvent(QPaintEvent* event) override {
        QToolButton::paintEvent(event);
        QStyleOption arrow;
        arrow.initFrom(this);
        arrow.rect = QRect(width() - arrowWidth - 6, 0, arrowWidth, height());
        arrow.state |= QStyle::State_Children | QStyle::State_Open;
        QPainter painter(this);
        style()->drawPrimitive(QStyle::PE_IndicatorBranch, &arrow, &painter, this);
    }

private:
    static constexpr int arrowWidth = 16;
};

QWidget* hairline() {
    auto* line = new QWidget;
    line->setFixedHeight(1);
    line->setBackgroundRole(QPalette::Mid);
    line->setAutoFillBackground(true);
    return line;
}

} // namespace

DocumentArea::DocumentArea(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_tabs(new DocumentTabs), m_toolBar(new QHBoxLayout),
      m_typeButton(new DropDownButton(this)), m_pathBar(new PathBar(workspace, this)),
      m_notices(new NoticeBar), m_trees(new QStackedWidget), m_side(new PaneArea(tr("Side panes"), false)),
      m_bottom(new PaneArea(tr("Bottom panels"), true)),
      m_across(splitterOf(Qt::Horizontal, m_trees, m_side)),
      m_down(splitterOf(Qt::Vertical, m_across, m_bottom)) {
    m_toolBar->setContentsMargins(6, 6, 6, 6);
    m_toolBar->setSpacing(4);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tabs);
    column->addWidget(hairline());
    column->addLayout(m_toolBar);
    column->addWidget(hairline());
    column->addWidget(m_notices);
    column->addWidget(m_down, 1);
    column->addWidget(hairline());
    for (const PaneArea* area : {m_side, m_bottom}) {
        connect(area, &PaneArea::arrangementChanged, this, &DocumentArea::divideSpace);
        connect(area, &PaneArea::left, &workspace, &Workspace::focusTree);
    }
    connect(m_across, &QSplitter::splitterMoved, this, [this] { sideShare() = secondShareOf(*m_across); });
    connect(m_down, &QSplitter::splitterMoved, this, [this] { m_shares.bottom = secondShareOf(*m_down); });
}

void DocumentArea::fillToolBar() {
    for (const auto& [first, second] :
         {std::pair("file.open", "file.save"), {"edit.undo", "edit.redo"}, {"go.back", "go.forward"}}) {
        m_toolBar->addWidget(new ActionButton(m_workspace.action(first)));
        m_toolBar->addWidget(new ActionButton(m_workspace.action(second)));
        m_toolBar->addSpacing(6);
    }
    m_typeButton->setObjectName("typeSelector");
    m_typeButton->setAccessibleName(tr("Message type"));
    m_typeButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_typeButton->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    connect(m_typeButton, &QToolButton::clicked, m_workspace.action("schema.chooseType"), &QAction::trigger);
    m_toolBar->addWidget(m_typeButton);
    m_toolBar->addWidget(m_pathBar, 1);
    for (const auto& create : m_toolBarWidgets)
        m_toolBar->addWidget(create());
    m_toolBar->addWidget(new ActionButton(m_workspace.action("view.commands")));
}

DocumentTree& DocumentArea::addTree(DocumentSession& session) {
    if (!std::exchange(m_isToolBarFilled, true))
        fillToolBar();
    auto* tree = new DocumentTree(session);
    m_trees->addWidget(tree);
    return *tree;
}

DocumentTree* DocumentArea::treeOf(const DocumentSession* session) const {
    for (int i = 0; i < m_trees->count(); ++i) {
        if (auto* tree = qobject_cast<DocumentTree*>(m_trees->widget(i)); &tree->session() == session)
            return tree;
    }
    return nullptr;
}

void DocumentArea::follow(DocumentSession* session, Pane::Changes changes) {
    if (changes.session) {
        m_notices->setSource(session ? &session->notices() : nullptr);
        if (session)
            m_trees->setCurrentWidget(treeOf(session));
    }
    if (session && (changes.session || changes.content))
        showType(*session);
    m_pathBar->showCurrentPath();
    m_side->notify(session, changes);
    m_bottom->notify(session, changes);
}

void DocumentArea::showType(const DocumentSession& session) {
    const MessageType* type = session.interpretation()->type;
    const QString name = type ? QString::fromStdString(type->fullName()) : tr("No schema");
    const int room = fontMetrics().height() * 16;
    const bool dropsPackage = type && fontMetrics().horizontalAdvance(name) > room;
    m_typeButton->setText(fontMetrics().elidedText(dropsPackage ? QString::fromStdString(type->name()) : name,
                                                   Qt::ElideLeft, room));
    m_typeButton->setIcon(glyphIcon(type ? Glyph::Schema : Glyph::Warning));
    m_typeButton->setToolTip(plainToolTip(tr("%1\nClick to read the file as another type.").arg(name)));
}

int& DocumentArea::sideShare() {
    return m_side->showsWidePane() ? m_shares.wideSide : m_shares.side;
}

void DocumentArea::divideSpace() {
    giveSecondShare(*m_across, sideShare());
    giveSecondShare(*m_down, m_bottom->isOpen() ? m_shares.bottom : 0);
    m_down->handle(1)->setEnabled(m_bottom->isOpen());
}

void DocumentArea::restoreLayout() {
    const Settings settings;
    if (settings.contains("layout/across")) { // Stored by 0.1.0.
        m_shares.side = secondShareIn(settings.value("layout/across").toByteArray(), m_shares.side);
        if (!settings.value("layout/bottom").toString().isEmpty())
            m_shares.bottom = secondShareIn(settings.value("layout/down").toByteArray(), m_shares.bottom);
    }
    m_shares = {settings.value("layout/sideShare", m_shares.side).toInt(),
                settings.value("layout/wideSideShare", m_shares.wideSide).toInt(),
                settings.value("layout/bottomShare", m_shares.bottom).toInt()};
    m_side->select(settings.value("layout/side").toString());
    m_side->setOpen(settings.value("layout/showsSide", true).toBool());
    m_bottom->select(settings.value("layout/bottom").toString());
    divideSpace();
}

void DocumentArea::saveLayout() const {
    if (!m_isToolBarFilled)
        return; // It was never laid out.
    Settings settings;
    settings.setValue("layout/side", m_side->currentId());
    settings.setValue("layout/showsSide", m_side->isOpen());
    settings.setValue("layout/bottom", m_bottom->currentId());
    settings.setValue("layout/sideShare", m_shares.side);
    settings.setValue("layout/wideSideShare", m_shares.wideSide);
    settings.setValue("layout/bottomShare", m_shares.bottom);
}

void DocumentArea::resetLayout() {
    m_shares = {};
    m_side->showPane(QStringLiteral("value"));
    m_bottom->setOpen(false);
    divideSpace();
}

} // namespace pg
