#include "ui/links/diagram.h"

#include "ui/common/look.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace pg {
namespace {

constexpr int boxGap = 8;

class DiagramBox final : public QAbstractButton {
public:
    DiagramBox(const Link& link, bool isCentre, QWidget* parent)
        : QAbstractButton(parent), m_link(link), m_isCentre(isCentre) {
        setText(QString(link.label).replace('&', "&&"));
        setAccessibleDescription(link.detail);
        setToolTip(plainToolTip(link.label + '\n' + link.detail));
        setEnabled(!link.path.empty());
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
    }

private:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const bool isLit = m_isCentre || hasFocus() || (underMouse() && isEnabled());
        painter.setPen(QPen(toneColor(isLit ? Tone::Accent : Tone::Muted, palette()), hasFocus() ? 2 : 1,
                            isEnabled() ? Qt::SolidLine : Qt::DashLine));
        painter.setBrush(m_isCentre ? toneBackground(Tone::Accent, palette())
                                    : palette().color(QPalette::Base));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1.5, 1.5, -1.5, -1.5), 5, 5);
        const QRect text = rect().adjusted(6, 6, -6, -6);
        // Names share their beginnings, so it is the end that tells them apart.
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(text, Qt::AlignHCenter | (m_link.detail.isEmpty() ? Qt::AlignVCenter : Qt::AlignTop),
                         fontMetrics().elidedText(m_link.label, Qt::ElideLeft, text.width()));
        painter.setPen(toneColor(Tone::Muted, palette()));
        painter.drawText(text, Qt::AlignHCenter | Qt::AlignBottom,
                         fontMetrics().elidedText(m_link.detail, Qt::ElideRight, text.width()));
    }

    Link m_link;
    bool m_isCentre;
};

void drawArrow(QPainter& painter, const QWidget& from, const QWidget& to) {
    constexpr double head = 6;
    const QPointF start(from.x() + from.width() - 1, from.y() + from.height() / 2.0);
    const QPointF tip(to.x() + 1, to.y() + to.height() / 2.0);
    const double middle = (start.x() + tip.x() - head) / 2;
    QPainterPath curve(start);
    curve.cubicTo({middle, start.y()}, {middle, tip.y()}, tip - QPointF(head, 0));
    painter.strokePath(curve, painter.pen());
    painter.drawPolygon(QPolygonF({tip, tip - QPointF(head, head / 2), tip - QPointF(head, -head / 2)}));
}

} // namespace

Diagram::Diagram() {
    setAccessibleName(tr("Producers and consumers"));
}

void Diagram::clear() {
    for (Column& column : m_columns) {
        // One of them may be in the middle of its click.
        for (QAbstractButton* box : std::exchange(column, {})) {
            box->hide();
            box->deleteLater();
        }
    }
    update();
}

void Diagram::setNeighbourhood(const Neighbourhood& around) {
    const bool hadFocus = isAncestorOf(window()->focusWidget());
    if (hadFocus)
        setFocus();
    clear();
    m_columns = {makeColumn(around.producers), makeColumn({around.centre}, true),
                 makeColumn(around.consumers)};
    arrange();
    if (hadFocus)
        m_columns[1].front()->setFocus();
}

Diagram::Column Diagram::makeColumn(const std::vector<Link>& links, bool isCentre) {
    constexpr std::size_t mostBoxes = 40;
    Column column;
    for (std::size_t i = 0; i < std::min(links.size(), mostBoxes + 1); ++i) {
        const Link link = i < mostBoxes ? links[i] : Link{tr("%L1 more").arg(links.size() - i)};
        auto* box = new DiagramBox(link, isCentre, this);
        connect(box, &QAbstractButton::clicked, this, [this, link] { Q_EMIT chosen(link); });
        box->show();
        column.push_back(box);
    }
    return column;
}

int Diagram::boxHeight() const {
    return 2 * fontMetrics().height() + 14;
}

void Diagram::arrange() {
    constexpr int arrowRoom = 30;
    constexpr int mostBoxesAboveCentre = 7;
    const int step = boxHeight() + boxGap;
    const int boxWidth = std::min((width() - 2 * arrowRoom) / 3, 16 * fontMetrics().height());
    const auto tallest = static_cast<int>(std::max(m_columns[0].size(), m_columns[2].size()));
    int x = (width() - 3 * boxWidth - 2 * arrowRoom) / 2;
    for (const Column& column : m_columns) {
        int y =
            boxGap +
            std::max(0, std::min(tallest, mostBoxesAboveCentre) - static_cast<int>(column.size())) * step / 2;
        for (QAbstractButton* box : column)
            box->setGeometry(x, std::exchange(y, y + step), boxWidth, boxHeight());
        x += boxWidth + arrowRoom;
    }
    setMinimumHeight(boxGap + std::max(tallest, 1) * step);
    update();
}

void Diagram::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void Diagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(toneColor(Tone::Muted, palette()));
    painter.setBrush(painter.pen().color());
    for (std::size_t column = 1; column < m_columns.size(); ++column)
        for (const QAbstractButton* from : m_columns[column - 1])
            for (const QAbstractButton* to : m_columns[column])
                drawArrow(painter, *from, *to);
}

} // namespace pg
