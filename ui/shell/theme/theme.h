#pragma once

#include <cstdint>

namespace pg {

enum class Theme : std::uint8_t { System, Light, Dark };

/// Gives the application its style, and the theme and the font size that the user chose. Call it before any
/// widget is made.
void installLook();

Theme chosenTheme();
void chooseTheme(Theme theme);

/// In points, relative to the system's font.
int chosenFontStep();
void chooseFontStep(int step);

} // namespace pg
