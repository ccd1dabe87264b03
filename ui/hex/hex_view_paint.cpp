#include "ui/common/look.h"
#include "ui/hex/hex_view.h"

#include <QPainter>

namespace pg {
namespace {

std::optional<BytePart::Role> roleOfByte(const std::vector<BytePart>& parts, Offset at) {
    const auto part = std::ranges::upper_bound(parts, at, {}, [](const BytePart& p) { return p.range.end; });
    return part != parts.end() && part->range.contains(at) ? std::optional(part->role) : std::nullopt;
}

} // namespace

QColor colorOfPart(BytePart::Role role, const QPalette& palette) {
    switch (role) {
    case BytePart::Role::Tag: return toneColor(Tone::Keyword, palette);
    case BytePart::Role::Length: return toneColor(Tone::Warning, palette);
    case BytePart::Role::Checksum: return toneColor(Tone::Muted, palette);
    case BytePart::Role::Damage: return toneColor(Tone::Error, palette);
    default: return palette.color(QPalette::Text);
    }
}

void HexView::paintByte(QPainter& painter, Offset at, char byte) const {
    const int cell = static_cast<int>(at - visibleRange().begin);
    const int row = cell / m_layout.bytesPerRow;
    const int column = cell % m_layout.bytesPerRow;
    const BytePart::Role role = roleOfByte(m_parts, at).value_or(BytePart::Role::Payload);
    const QColor color = colorOfPart(role, palette());
    QColor selected = toneColor(Tone::Accent, palette());
    selected.setAlphaF(0.2F);

    // Weight and underlining tell the parts apart for those who cannot see the colours.
    QFont font = painter.font();
    font.setBold(role == BytePart::Role::Tag || role == BytePart::Role::Damage);
    font.setUnderline(role == BytePart::Role::Length || role == BytePart::Role::Damage);
    painter.setFont(font);

    const auto paintCell = [&](const QRectF& rect, const QString& text, const QColor& pen) {
        if (m_selection.contains(at))
            painter.fillRect(rect, selected);
        painter.setPen(pen);
        painter.drawText(rect, Qt::AlignCenter | Qt::TextDontClip, text);
        painter.setPen(palette().color(QPalette::Text));
        if (at == m_cursor && hasFocus())
            painter.drawRect(rect.adjusted(0, 0, -1, -1));
    };
    const bool isPrintable = byte >= ' ' && byte <= '~';
    paintCell(m_layout.digitCell(row, column), QString::fromLatin1(QByteArray(1, byte).toHex()), color);
    paintCell(m_layout.characterCell(row, column), QChar::fromLatin1(isPrintable ? byte : '.'),
              isPrintable ? color : toneColor(Tone::Muted, palette()));
}

void HexView::paintEvent(QPaintEvent*) {
    QPainter painter(viewport());
    const QFont font = codeFont();
    const Range visible = visibleRange();
    const std::string bytes = m_bytes.slice(visible).toString();
    for (Offset at = visible.begin; at < visible.end; ++at) {
        const int cell = static_cast<int>(at - visible.begin);
        if (cell % m_layout.bytesPerRow == 0) {
            painter.setFont(font);
            painter.setPen(toneColor(Tone::Muted, palette()));
            painter.drawText(m_layout.offsetCell(cell / m_layout.bytesPerRow),
                             Qt::AlignCenter | Qt::TextDontClip,
                             QString::number(at, 16).rightJustified(m_layout.offsetDigits, '0'));
        }
        paintByte(painter, at, bytes[cell]);
    }
}

} // namespace pg
