#include "ui/shell/theme/theme.h"

#include "ui/common/settings.h"
#include "ui/shell/theme/flat_style.h"

#include <QApplication>
#include <QPixmapCache>
#include <QStyleHints>
#include <QToolTip>

#include <array>

namespace pg {
namespace {

struct ThemeColor {
    QPalette::ColorRole role;
    QRgb light;
    QRgb dark;
};

// Selections are a tint under ordinary text, so that coloured values stay readable in them.
constexpr auto themeColors = std::to_array<ThemeColor>({
    {QPalette::Window, 0xf4f5f7, 0x25282e},
    {QPalette::Base, 0xffffff, 0x1b1d22},
    {QPalette::AlternateBase, 0xf7f8fa, 0x202329},
    {QPalette::Button, 0xffffff, 0x32363e},
    {QPalette::ToolTipBase, 0xffffff, 0x32363e},
    {QPalette::WindowText, 0x1f2329, 0xe2e5ea},
    {QPalette::Text, 0x1f2329, 0xe2e5ea},
    {QPalette::ButtonText, 0x1f2329, 0xe2e5ea},
    {QPalette::ToolTipText, 0x1f2329, 0xe2e5ea},
    {QPalette::PlaceholderText, 0x646c78, 0x969eab},
    {QPalette::Highlight, 0xd0e2fd, 0x284670},
    {QPalette::HighlightedText, 0x14181d, 0xf4f6f9},
    {QPalette::Link, 0x1f63d1, 0x6ea8fe},
    {QPalette::Light, 0xffffff, 0x434852},
    {QPalette::Midlight, 0xe7e9ed, 0x353942},
    {QPalette::Mid, 0xd9dce2, 0x3a3e47},
    {QPalette::Dark, 0xbcc2cb, 0x555b67},
    {QPalette::Shadow, 0x8b929d, 0x101114},
});

QPalette paletteOf(bool isDark) {
    QPalette palette;
    for (const ThemeColor& color : themeColors)
        palette.setColor(color.role, isDark ? color.dark : color.light);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, QColor(isDark ? 0x6b727e : 0xa6acb6));
    palette.setColor(QPalette::Inactive, QPalette::Highlight, QColor(isDark ? 0x303c50 : 0xdfe7f4));
    return palette;
}

bool isSystemDark() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const Qt::ColorScheme scheme = QApplication::styleHints()->colorScheme();
        scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    // The first call comes before our palette replaces the system's.
    static const bool startedDark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    return startedDark;
}

void applyTheme() {
    const bool systemIsDark = isSystemDark();
    const Theme theme = chosenTheme();
    QPixmapCache::clear();
    QApplication::setPalette(paletteOf(theme == Theme::System ? systemIsDark : theme == Theme::Dark));
    QToolTip::setPalette(QApplication::palette());
}

void applyFontStep() {
    static const QFont systemFont = QApplication::font();
    QFont font = systemFont;
    font.setPointSizeF(systemFont.pointSizeF() + chosenFontStep());
    if (font != QApplication::font())
        QApplication::setFont(font);
}

} // namespace

void installLook() {
    applyTheme();
    QApplication::setStyle(new FlatStyle);
    applyFontStep();
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp, applyTheme);
#endif
}

Theme chosenTheme() {
    const QString name = Settings().value("theme").toString();
    if (name == "dark")
        return Theme::Dark;
    return name == "light" ? Theme::Light : Theme::System;
}

void chooseTheme(Theme theme) {
    constexpr std::array names{"system", "light", "dark"};
    Settings().setValue("theme", names.at(static_cast<std::size_t>(theme)));
    applyTheme();
}

int chosenFontStep() {
    return std::clamp(Settings().value("fontStep").toInt(), -3, 16);
}

void chooseFontStep(int step) {
    Settings().setValue("fontStep", step);
    applyFontStep();
}

} // namespace pg
