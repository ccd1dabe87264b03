#include "ui/commands/commands.h"
#include "ui/common/dialogs.h"
#include "ui/common/log.h"
#include "ui/shell/workspace.h"

#include <QAction>
#include <QDir>
#include <QLabel>
#include <QMessageBox>
#include <QPlainTextEdit>

namespace pg {
namespace {

void showLog(Workspace& workspace) {
    QFile file(logFilePath());
    auto* text = new QPlainTextEdit(file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll())
                                                               : file.errorString());
    text->setReadOnly(true);
    text->setFont(codeFont());
    text->moveCursor(QTextCursor::End);
    QLabel* place = plainLabel(QDir::toNativeSeparators(file.fileName()));
    place->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setAccessibleName(QObject::tr("Log"));
    showSheet(workspace.window(), QObject::tr("Log"), {text, place});
}

void showAbout(Workspace& workspace) {
    QMessageBox::about(workspace.window(), QObject::tr("About Protoglass"),
                       QObject::tr("<h3>Protoglass %1</h3><p>A viewer and editor for Protocol Buffers.</p>"
                                   "<p>Apache License 2.0. Uses Qt %2 under the LGPL; the NOTICE file names "
                                   "the other libraries.</p>")
                           .arg(PROTOGLASS_VERSION, qVersion()));
}

} // namespace

void installHelpCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::Help;
    workspace.addAction(
        {.id = "help.log", .text = QObject::tr("Show &Log"), .menu = menu, .order = 110, .run = [&workspace] {
             showLog(workspace);
         }});
    QAction* about = workspace.addAction({.id = "help.about",
                                          .text = QObject::tr("&About Protoglass"),
                                          .menu = menu,
                                          .order = 900,
                                          .icon = Glyph::Info,
                                          .run = [&workspace] { showAbout(workspace); }});
    about->setMenuRole(QAction::AboutRole);
}

} // namespace pg
