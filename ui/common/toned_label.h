#pragma once

#include "ui/common/look.h"

#include <QApplication>
#include <QEvent>
#include <QHash>
#include <QLabel>

#include <optional>

namespace pg {

/// Wrapped plain text that can be copied, never widens its pane, and keeps its tone when the theme changes.
class TonedLabel final : public QLabel {
public:
    explicit TonedLabel(std::optional<Tone> tone) {
        setTextFormat(Qt::PlainText);
        setWordWrap(true);
        setTextInteractionFlags(Qt::TextSelectableByMouse);
        setMinimumWidth(1);
        setTone(tone);
    }

    void setTone(std::optional<Tone> tone) {
        m_tone = tone;
        QPalette toned;
        if (tone)
            toned.setColor(QPalette::WindowText, toneColor(*tone, QApplication::palette()));
        setPalette(toned);
    }

    /// Layouts ask about the same few widths again and again, and QLabel lays its text out anew each time.
    int heightForWidth(int width) const override {
        constexpr qsizetype mostWidths = 16;
        if (std::exchange(m_measuredText, text()) != text() || m_heights.size() > mostWidths)
            m_heights.clear();
        if (!m_heights.contains(width))
            m_heights.insert(width, QLabel::heightForWidth(width));
        return m_heights.value(width);
    }

private:
    void changeEvent(QEvent* event) override {
        m_heights.clear();
        if (event->type() == QEvent::PaletteChange && m_tone &&
            palette().color(QPalette::WindowText) != toneColor(*m_tone, QApplication::palette()))
            setTone(m_tone);
        QLabel::changeEvent(event);
    }

    std::optional<Tone> m_tone;
    mutable QString m_measuredText;
    mutable QHash<int, int> m_heights;
};

} // namespace pg
