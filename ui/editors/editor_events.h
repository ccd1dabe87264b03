#pragma once

#include <QApplication>
#include <QKeyEvent>
#include <QMenuBar>

#include <algorithm>

namespace pg {

/// A shortcut is about to act on the document, which should have what is being typed.
inline bool isAboutToSaveOrClose(const QEvent& event) {
    if (event.type() != QEvent::ShortcutOverride)
        return false;
    const auto& key = static_cast<const QKeyEvent&>(event);
    const auto letters = {Qt::Key_S, Qt::Key_W, Qt::Key_Q, Qt::Key_F4};
    return key.modifiers().testFlag(Qt::ControlModifier) && !key.modifiers().testFlag(Qt::AltModifier) &&
           std::ranges::find(letters, key.key()) != letters.end();
}

/// The focus goes elsewhere for good, not to the editor's own menu or list or to another program, from which
/// the user may be fetching a value.
inline bool isLeavingEditor(const QEvent& event) {
    if (event.type() != QEvent::FocusOut)
        return false;
    const Qt::FocusReason reason = static_cast<const QFocusEvent&>(event).reason();
    const QWidget* popup = QApplication::activePopupWidget();
    if (reason == Qt::PopupFocusReason)
        return popup && qobject_cast<const QMenuBar*>(popup->parentWidget());
    return reason != Qt::ActiveWindowFocusReason || QApplication::activeWindow() != nullptr;
}

} // namespace pg
