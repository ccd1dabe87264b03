#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>
#include <QPalette>

class QAbstractItemView;
class QLabel;

namespace pg {

/// What a colour says. Each is readable on the palette's base, in light and in dark.
enum class Tone : std::uint8_t { Muted, Accent, String, Number, Keyword, Good, Warning, Error };

QColor toneColor(Tone tone, const QPalette& palette);

/// The palette's base with a little of a tone in it, as a background for ordinary text.
QColor toneBackground(Tone tone, const QPalette& palette);

/// Behind the text that a search has found.
QColor hitBackground(const QPalette& palette);

/// Fixed pitch. It names no size, so a widget that has it follows the application's.
QFont codeFont();

enum class Glyph : std::uint8_t {
    None,
    New,
    Open,
    Save,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Add,
    Remove,
    Edit,
    Up,
    Down,
    Back,
    Forward,
    Find,
    Filter,
    Close,
    Table,
    Compare,
    Schema,
    Link,
    Export,
    Reload,
    Info,
    Warning,
    Error,
    AddElement,
    Switch,
    Duplicate,
    Command,
    Tick,
    Folder,
    List,
};

/// Drawn at any size, in the colours of the current palette.
QIcon glyphIcon(Glyph glyph);

/// A label that never takes its text for HTML.
QLabel* plainLabel(const QString& text = {}, QWidget* parent = nullptr);

/// A centred, muted and wrapped plain label, for a pane with nothing to show.
QLabel* hintLabel(const QString& text, QWidget* parent = nullptr);

/// Call it from a view's paintEvent(): says why the view is empty, if it is.
void paintHintIfEmpty(QAbstractItemView& view, const QString& hint);

/// Tooltip markup that shows `text` literally and wraps it. Empty for empty text.
QString plainToolTip(const QString& text);

/// "181 B", "28 kB", "1.05 GB".
QString formatSize(std::int64_t bytes);

/// With the locale's group separators: "4,096".
QString formatCount(std::int64_t count);

} // namespace pg
