#include "ui/shell/chrome/document_area.h"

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
    m_across->setSizes({6200, 3800});
    m_down->setStretchFactor(0, 1);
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
    connect(m_bottom, &PaneArea::opened, this, &DocumentArea::makeRoomForPanel);
}

void DocumentArea::fillToolBar() {
    for (const char* id : {"file.open", "file.save", "edit.undo", "edit.redo", "go.back", "go.forward"}) {
        auto* button = new QToolButton;
        button->setDefaultAction(m_workspace.action(id));
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        m_toolBar->addWidget(button);
    }
    m_typeButton->setObjectName("typeSelector");
    m_typeButton->setAccessibleName(tr("Message type"));
    m_typeButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_typeButton->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    connect(m_typeButton, &QToolButton::clicked, m_workspace.action("schema.chooseType"), &QAction::trigger);
    m_toolBar->addSpacing(4);
    m_toolBar->addWidget(m_typeButton);
    m_toolBar->addWidget(m_pathBar, 1);
    for (const auto& create : m_toolBarWidgets)
        m_toolBar->addWidget(create());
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
    m_typeButton->setText(fontMetrics().elidedText(name, Qt::ElideLeft, fontMetrics().height() * 16));
    m_typeButton->setIcon(glyphIcon(type ? Glyph::Schema : Glyph::Warning));
    m_typeButton->setToolTip(plainToolTip(tr("%1\nClick to read the file as another type.").arg(name)));
}

void DocumentArea::makeRoomForPanel() {
    const int height = std::max(m_down->height(), 500);
    m_down->setSizes({height * 70 / 100, height * 30 / 100});
}

void DocumentArea::restoreLayout() {
    const Settings settings;
    m_side->select(settings.value("layout/side").toString());
    m_bottom->select(settings.value("layout/bottom").toString());
    m_across->restoreState(settings.value("layout/across").toByteArray());
    m_down->restoreState(settings.value("layout/down").toByteArray());
}

void DocumentArea::saveLayout() const {
    if (!m_isToolBarFilled)
        return; // It was never laid out.
    Settings settings;
    settings.setValue("layout/side", m_side->currentId());
    settings.setValue("layout/bottom", m_bottom->currentId());
    settings.setValue("layout/across", m_across->saveState());
    settings.setValue("layout/down", m_down->saveState());
}

} // namespace pg
