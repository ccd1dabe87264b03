#include "ui/shell/theme/flat_style.h"

#include "ui/common/look.h"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>
#include <qdrawutil.h>

namespace pg {
namespace {

void drawRoundedBox(QPainter& painter, const QRect& rect, const QColor& fill, const QColor& edge) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.restore();
}

QColor edgeColorOf(const QStyleOption& option) {
    return option.palette.color(option.state.testFlag(QStyle::State_HasFocus) ? QPalette::Link
                                                                              : QPalette::Dark);
}

void drawButtonPanel(QPainter& painter, const QStyleOption& option) {
    const bool isFlat = option.state.testFlag(QStyle::State_AutoRaise);
    QPalette::ColorRole fill = QPalette::Button;
    if (option.state & (QStyle::State_Sunken | QStyle::State_On))
        fill = QPalette::Highlight;
    else if (option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled))
        fill = QPalette::Midlight;
    else if (isFlat)
        return;
    drawRoundedBox(painter, option.rect, option.palette.color(fill),
                   isFlat ? Qt::transparent : edgeColorOf(option));
}

/// Fusion's take their edge from the window's colour, which hides them in the dark.
void drawCheckMark(QPainter& painter, const QStyleOption& option, bool isRound) {
    const bool isOn = option.state.testFlag(QStyle::State_On);
    const bool isEnabled = option.state.testFlag(QStyle::State_Enabled);
    const QColor accent = option.palette.color(isEnabled ? QPalette::Link : QPalette::Dark);
    const QColor edge = option.palette.color(isEnabled ? QPalette::PlaceholderText : QPalette::Dark);
    const qreal side = std::min(option.rect.width(), option.rect.height());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(option.rect).center());
    painter.scale(side / 14, side / 14);
    painter.setPen(isOn || option.state.testFlag(QStyle::State_HasFocus) ? accent : edge);
    painter.setBrush(isOn ? accent : option.palette.base());
    painter.drawRoundedRect(QRectF(-6.5, -6.5, 13, 13), isRound ? 6.5 : 3, isRound ? 6.5 : 3);
    painter.setPen(
        QPen(option.palette.base(), isRound ? 5 : 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (isOn && isRound)
        painter.drawPoint(QPointF());
    else if (isOn)
        painter.drawPolyline(QPolygonF({{-3.2, 0.2}, {-1, 2.6}, {3.2, -2.6}}));
    painter.restore();
}

/// An outline only, so that what has the keyboard keeps its colours.
void drawFocusFrame(QPainter& painter, const QStyleOption& option) {
    if (option.state.testFlag(QStyle::State_KeyboardFocusChange))
        drawRoundedBox(painter, option.rect, Qt::transparent, option.palette.color(QPalette::Link));
}

void drawChevron(QPainter& painter, const QStyleOption& option) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(QRectF(option.rect).center() + QPointF(2, 0));
    painter.rotate(option.state.testFlag(QStyle::State_Open) ? 90 : 0);
    painter.setPen(
        QPen(toneColor(Tone::Muted, option.palette), 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(QPolygonF({{-1.8, -3.6}, {1.8, 0}, {-1.8, 3.6}}));
    painter.restore();
}

void drawTabShape(QPainter& painter, const QStyleOption& option, const QWidget* bar) {
    const QRect& rect = option.rect;
    if (option.state.testFlag(QStyle::State_Selected) && !(bar && bar->property("isIdle").toBool())) {
        painter.fillRect(rect, option.palette.base());
        painter.fillRect(rect.adjusted(0, rect.height() - 2, 0, 0), option.palette.link());
    } else if (option.state.testFlag(QStyle::State_MouseOver)) {
        painter.fillRect(rect, option.palette.midlight());
    }
}

void drawHeaderSection(QPainter& painter, const QStyleOption& option) {
    const QRect& rect = option.rect;
    painter.fillRect(rect, option.palette.window());
    painter.fillRect(rect.adjusted(0, rect.height() - 1, 0, 0), option.palette.mid());
    painter.fillRect(rect.adjusted(rect.width() - 1, 5, 0, -5), option.palette.mid());
}

void drawProgress(QPainter& painter, const QStyleOptionProgressBar& bar) {
    QRect done = bar.rect;
    const qint64 total = qint64{bar.maximum} - bar.minimum;
    if (total > 0)
        done.setWidth(static_cast<int>(done.width() * (qint64{bar.progress} - bar.minimum) / total));
    painter.fillRect(done, total > 0 ? bar.palette.link() : bar.palette.highlight());
}

} // namespace

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    switch (element) {
    case PE_PanelButtonCommand:
    case PE_PanelButtonTool: drawButtonPanel(*painter, *option); return;
    case PE_FrameLineEdit:
        drawRoundedBox(*painter, option->rect, Qt::transparent, edgeColorOf(*option));
        return;
    case PE_IndicatorBranch:
        if (option->state.testFlag(State_Children))
            drawChevron(*painter, *option);
        return;
    case PE_IndicatorTabClose:
        if (option->state.testFlag(State_MouseOver))
            drawRoundedBox(*painter, option->rect.adjusted(1, 1, -1, -1),
                           option->palette.color(QPalette::Mid), Qt::transparent);
        glyphIcon(Glyph::Close).paint(painter, option->rect.adjusted(3, 3, -3, -3));
        return;
    case PE_PanelItemViewItem:
        if (!option->state.testFlag(State_Selected))
            break;
        painter->fillRect(option->rect, option->palette.highlight());
        return;
    case PE_Frame:
    case PE_FrameMenu:
        qDrawPlainRect(painter, option->rect,
                       option->palette.color(widget && widget->isWindow() ? QPalette::Dark : QPalette::Mid));
        return;
    case PE_PanelMenu:
        qDrawPlainRect(painter, option->rect, option->palette.color(QPalette::Dark), 1,
                       &option->palette.base());
        return;
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck: drawCheckMark(*painter, *option, false); return;
    case PE_IndicatorRadioButton: drawCheckMark(*painter, *option, true); return;
    case PE_FrameFocusRect: drawFocusFrame(*painter, *option); return;
    case PE_PanelScrollAreaCorner: painter->fillRect(option->rect, option->palette.base()); return;
    case PE_FrameStatusBarItem: return;
    default: break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
        element == CE_MenuItem && item && item->menuItemType == QStyleOptionMenuItem::Separator) {
        const QRect& rect = option->rect;
        painter->fillRect(rect.left() + 6, rect.center().y(), rect.width() - 12, 1, option->palette.mid());
        return;
    }
    switch (element) {
    case CE_TabBarTabShape: drawTabShape(*painter, *option, widget); return;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea: drawHeaderSection(*painter, *option); return;
    case CE_Splitter:
    case CE_ProgressBarGroove: painter->fillRect(option->rect, option->palette.mid()); return;
    case CE_ProgressBarContents:
        if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option))
            drawProgress(*painter, *bar);
        return;
    default: QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
    if (control != CC_ScrollBar) {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
        return;
    }
    const bool isInUse = option->state & (State_MouseOver | State_Sunken);
    const QRect handle = subControlRect(control, option, SC_ScrollBarSlider, widget);
    painter->fillRect(option->rect, option->palette.base());
    drawRoundedBox(*painter, handle.adjusted(2, 2, -2, -2),
                   option->palette.color(isInUse ? QPalette::PlaceholderText : QPalette::Dark),
                   Qt::transparent);
}

// Fusion's are black in any theme, and searching the desktop's icon theme for one can double the launch time.
QIcon FlatStyle::standardIcon(StandardPixmap icon, const QStyleOption* option, const QWidget* widget) const {
    switch (icon) {
    case SP_ArrowBack: return glyphIcon(Glyph::Back);
    case SP_ArrowForward: return glyphIcon(Glyph::Forward);
    case SP_FileDialogToParent: return glyphIcon(Glyph::Up);
    case SP_FileDialogNewFolder: return glyphIcon(Glyph::Add);
    case SP_FileDialogListView: return glyphIcon(Glyph::List);
    case SP_FileDialogDetailedView: return glyphIcon(Glyph::Table);
    case SP_LineEditClearButton: return glyphIcon(Glyph::Close);
    default: return QProxyStyle::standardIcon(icon, option, widget);
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_SplitterWidth: return 1; // Qt widens the area that can be grabbed.
    case PM_ScrollBarExtent: return 12;
    case PM_HeaderMargin: return 5;
    case PM_ToolTipLabelFrameWidth: return 4;
    case PM_TabBarTabShiftVertical:
    case PM_TabBarTabOverlap: return 0;
    default: return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    const QSize natural = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int controlHeight = option ? option->fontMetrics.height() + 12 : 0;
    switch (type) {
    case CT_PushButton: return {natural.width() + 12, std::max(natural.height(), controlHeight)};
    case CT_LineEdit:
    case CT_ComboBox: return natural.expandedTo({0, controlHeight});
    case CT_TabBarTab: return {natural.width(), controlHeight + 2};
    case CT_ItemViewItem: return natural.expandedTo({0, controlHeight - 6});
    case CT_ToolButton: return natural + QSize(2, 2);
    default: return natural;
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* answer) const {
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_EtchDisabledText: return 0;
    case SH_Table_GridLineColor:
        return option ? static_cast<int>(option->palette.color(QPalette::Midlight).rgba()) : 0;
    default: return QProxyStyle::styleHint(hint, option, widget, answer);
    }
}

} // namespace pg
