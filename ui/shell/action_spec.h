#pragma once

#include "ui/common/look.h"

#include <QKeySequence>

#include <functional>

namespace pg {

class DocumentSession;

/// One command. The menus, the tree's context menu, the command palette and the list of shortcuts are all
/// built from these. Write one with designated initializers, in this order.
struct ActionSpec {
    enum class Menu : std::uint8_t { None, File, Edit, View, Go, Schema, Tools, Help };

    /// Where the shortcut works. Keys that mean something else in other widgets, such as Delete, are Tree.
    enum class Scope : std::uint8_t { Window, Tree };

    QString id; ///< Such as "edit.copy"; also the QAction's object name.
    QString text;
    Menu menu = Menu::None;
    QString submenu; ///< The title of a submenu to go in, such as "Copy As".

    /// Lowest first, with a separator wherever the hundreds differ.
    /// File: 100 new and open, 200 save, 300 export and compare, 800 close, 900 quit.
    /// Edit: 100 undo, 200 clipboard, 300 value, 400 add and remove, 500 move, 600 readings and lenses,
    /// 700 files, 800 find and bulk edits. View: 100 palette, 200 tree, 300 and 400 panes, 800 looks.
    /// Go: 100 back and forward, 200 paths, 300 links and hits, 800 tabs.
    int order = 600;

    QKeySequence shortcut;
    Scope scope = Scope::Window;
    Glyph icon = Glyph::None;

    /// Also in the tree's context menu, whenever it is enabled.
    bool inContextMenu = false;

    /// Give one of these two. `runOn` needs an open document, and is disabled without one.
    std::function<void()> run;
    std::function<void(DocumentSession&)> runOn;

    /// Narrows when `runOn` is enabled. Asked after every change of place or content, so it must be quick.
    std::function<bool(const DocumentSession&)> enabledWhen;

    /// Makes it checkable. Asked at the same times, and after it has run.
    std::function<bool()> isChecked;

    /// Replaces `text` while the action is enabled, as in "Undo Set name".
    std::function<QString(const DocumentSession&)> textFor;
};

} // namespace pg
