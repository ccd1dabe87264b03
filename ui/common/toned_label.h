#pragma once

#include "ui/common/look.h"

#include <QApplication>
#include <QEvent>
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

private:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange && m_tone &&
            palette().color(QPalette::WindowText) != toneColor(*m_tone, QApplication::palette()))
            setTone(m_tone);
        QLabel::changeEvent(event);
    }

    std::optional<Tone> m_tone;
};

} // namespace pg
