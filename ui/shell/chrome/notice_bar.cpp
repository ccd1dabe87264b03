#include "ui/shell/chrome/notice_bar.h"

#include "ui/common/look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace pg {
namespace {

constexpr std::size_t mostNoticesShown = 3;
constexpr int noticeIconSide = 16;

class NoticeStrip : public QWidget {
public:
    explicit NoticeStrip(Notice::Level level) : m_level(static_cast<std::size_t>(level)) {}

protected:
    void paintEvent(QPaintEvent*) override {
        constexpr std::array tones{Tone::Accent, Tone::Warning, Tone::Error};
        constexpr std::array glyphs{Glyph::Info, Glyph::Warning, Glyph::Error};
        QPainter painter(this);
        painter.fillRect(rect().adjusted(0, 0, 0, -1), toneBackground(tones.at(m_level), palette()));
        glyphIcon(glyphs.at(m_level)).paint(&painter, QRect(12, 0, noticeIconSide, height()));
    }

private:
    std::size_t m_level;
};

} // namespace

NoticeBar::NoticeBar(QWidget* parent) : QWidget(parent) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    hide();
}

void NoticeBar::setSource(Notices* notices) {
    if (m_source)
        m_source->disconnect(this);
    m_source = notices;
    if (notices)
        connect(notices, &Notices::changed, this, &NoticeBar::rebuild);
    rebuild();
}

void NoticeBar::rebuild() {
    for (QWidget* strip : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        strip->hide();
        strip->deleteLater(); // One of its buttons may be what brought us here.
    }
    const std::size_t count = m_source ? m_source->all().size() : 0;
    for (std::size_t i = count - std::min(count, mostNoticesShown); i < count; ++i) {
        QWidget* strip = stripFor(m_source->all()[i]);
        layout()->addWidget(strip);
        strip->show();
    }
    setVisible(count > 0);
}

QWidget* NoticeBar::stripFor(const Notice& notice) {
    auto* strip = new NoticeStrip(notice.level);
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(noticeIconSide + 22, 5, 6, 6);
    row->setSpacing(6);
    QLabel* text = plainLabel(notice.text.left(1500));
    text->setWordWrap(true);
    text->setMinimumWidth(1); // A long path must not widen the window.
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    row->addWidget(text, 1);

    const auto add = [&](QAbstractButton* widget, const Notice::Button& button) {
        widget->setFocusPolicy(Qt::TabFocus);
        row->addWidget(widget);
        connect(widget, &QAbstractButton::clicked, this, [this, key = notice.key, button] {
            if (m_source)
                m_source->press(key, button);
        });
    };
    for (const Notice::Button& button : notice.buttons)
        add(new QPushButton(button.text), button);
    auto* close = new QToolButton;
    close->setIcon(glyphIcon(Glyph::Close));
    close->setAutoRaise(true);
    close->setAccessibleName(tr("Dismiss"));
    close->setToolTip(close->accessibleName());
    add(close, {});
    return strip;
}

} // namespace pg
