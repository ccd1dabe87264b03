#include "ui/hex/hex_pane.h"

#include "ui/hex/hex_view.h"
#include "ui/shell/workspace.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPointer>

namespace pg {
namespace {

class HexPane final : public Pane {
    Q_DECLARE_TR_FUNCTIONS(pg::HexPane)

public:
    explicit HexPane(Workspace& workspace) : m_workspace(workspace) {
        m_view->setObjectName("hexView");
        m_form->setObjectName("hexForm");
        m_form->setMargin(4);
        m_view->setFrameShape(QFrame::NoFrame);
        m_goTo->setObjectName("hexOffset");
        m_goTo->setPlaceholderText(tr("Go to byte"));
        m_goTo->setAccessibleName(tr("Go to byte"));
        m_goTo->setToolTip(tr("An offset from 0, such as 4102 or 0x1006"));
        m_goTo->setMaximumWidth(fontMetrics().averageCharWidth() * 18);
        m_position->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_legend->setTextFormat(Qt::RichText);
        layOut();
        showLegend();

        connect(m_view, &HexView::visibleRangeChanged, this, &HexPane::dissect);
        connect(m_view, &HexView::selectionChanged, this, &HexPane::showPosition);
        connect(m_view, &HexView::copyRefused, &workspace, &Workspace::showStatus);
        connect(m_view, &HexView::cursorMoved, this, &HexPane::leadTree);
        connect(m_goTo, &QLineEdit::returnPressed, this, &HexPane::goToTypedOffset);
        setFocusProxy(m_view);
    }

    void refresh(DocumentSession* session, Changes changes) override {
        m_session = session;
        if (changes.content) {
            m_job.abandon();
            m_dissected = {};
            m_view->setBytes(session ? session->root().snapshot().bytes() : Rope());
        }
        if (!session)
            return;
        showForm(*session);
        if (m_wasProvisional)
            m_dissected = {};
        followTree(changes.content);
        dissect();
    }

private:
    void layOut() {
        auto* footer = new QHBoxLayout;
        footer->setContentsMargins(6, 3, 3, 3);
        footer->setSpacing(10);
        footer->addWidget(m_legend);
        footer->addWidget(m_position, 1);
        footer->addWidget(m_goTo);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins({});
        layout->setSpacing(0);
        layout->addWidget(m_form);
        layout->addWidget(m_view, 1);
        layout->addLayout(footer);
    }

    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange)
            showLegend();
    }

    void showLegend() {
        const auto swatch = [this](BytePart::Role role, const QString& markup) {
            return QStringLiteral("<font color='%1'>%2</font>")
                .arg(colorOfPart(role, palette()).name(), markup);
        };
        m_legend->setText(QStringList{swatch(BytePart::Role::Tag, tr("<b>tag</b>")),
                                      swatch(BytePart::Role::Length, tr("<u>length</u>")),
                                      swatch(BytePart::Role::Payload, tr("payload"))}
                              .join(' '));
    }

    void showForm(const DocumentSession& session) {
        const Encoding held =
            session.root().snapshot().syntax() == Syntax::Text ? Encoding::Text : Encoding::Binary;
        m_form->setText(held == Encoding::Text
                            ? tr("This is the text that the file is converted from on saving.")
                            : tr("This is the binary form, which is converted on saving."));
        m_form->setVisible(held != session.document().format.encoding);
    }

    void showPosition() {
        const Offset at = m_view->cursorOffset();
        m_position->setText(m_view->bytes().empty() ? tr("No bytes")
                                                    : tr("Byte %1 (0x%2) · %3 selected")
                                                          .arg(formatCount(at), QString::number(at, 16),
                                                               formatCount(m_view->selection().size())));
    }

    void followTree(bool hasNewContent) {
        const Node& current = m_session->current();
        const Range range = current.parent() ? current.range() : Range();
        const bool isLeading = m_view->hasFocus() && !hasNewContent;
        if (!isLeading || !m_view->hasOwnSelection())
            m_view->select(range, isLeading);
    }

    void leadTree(Offset at) {
        if (m_session)
            m_session->reveal(Place{{}, at}, DocumentSession::Visit::Follow);
    }

    void goToTypedOffset() {
        const QString text = m_goTo->text().remove(locale().groupSeparator()).trimmed();
        bool isNumber = false;
        const Offset at = text.toLongLong(&isNumber, text.startsWith("0x", Qt::CaseInsensitive) ? 16 : 10);
        if (!isNumber || at < 0 || at >= m_view->bytes().size())
            return m_workspace.showStatus(tr("Type an offset below %1, in decimal or after 0x.")
                                              .arg(formatCount(m_view->bytes().size())));
        m_view->setFocus();
        m_view->select({at, at + 1});
        m_view->moveCursor(at);
    }

    /// Colours a page more on either side, and one window at a time, however fast the user scrolls.
    void dissect() {
        const Range visible = m_view->visibleRange();
        const bool isCovered = m_dissected.begin <= visible.begin && visible.end <= m_dissected.end;
        if (!m_session || m_job.isRunning() || isCovered)
            return;
        const Node root = m_session->root();
        m_dissected = {std::max<Offset>(0, visible.begin - visible.size()), visible.end + visible.size()};
        m_job.start(
            {},
            [root, window = m_dissected](Progress& progress) {
                return std::pair(anatomyOf(root, window, progress), root.locate(window.end).isProvisional());
            },
            [this](std::pair<std::vector<BytePart>, bool> found) {
                m_view->setParts(std::move(found.first));
                m_wasProvisional = found.second;
                dissect();
            });
    }

    Workspace& m_workspace;
    QPointer<DocumentSession> m_session;
    HexView* m_view = new HexView;
    QLabel* m_form = hintLabel({});
    QLabel* m_legend = new QLabel;
    QLabel* m_position = plainLabel();
    QLineEdit* m_goTo = new QLineEdit;
    Range m_dissected;
    bool m_wasProvisional = false;
    Job m_job;
};

} // namespace

void installHexPane(Workspace& workspace) {
    workspace.addPane({.id = "hex", .title = QObject::tr("Hex"), .order = 40, .create = [&workspace] {
                           return new HexPane(workspace);
                       }});
}

} // namespace pg
