#include "ui/commands/commands.h"
#include "ui/commands/type_picker.h"
#include "ui/common/dialogs.h"
#include "ui/common/picker.h"
#include "ui/shell/chrome/document_area.h"
#include "ui/shell/chrome/document_tabs.h"
#include "ui/shell/files/recent_files.h"
#include "ui/shell/files/samples.h"
#include "ui/shell/window_workspace.h"

#include <QAction>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QMenu>

namespace pg {
namespace {

void createDocument(Workspace& workspace) {
    OpenOptions options = workspace.openOptions();
    const std::optional<const MessageType*> type = pickType(workspace.window(), *options.schemas, {}, true);
    if (!type)
        return;
    options.typeName = *type ? (*type)->fullName() : "none";
    Result<Document> document = newDocument(options);
    if (!document) {
        workspace.notices().postError(document.error());
        return;
    }
    const QString title = *type ? QString::fromStdString((*type)->name()) : QString();
    workspace.adopt(std::move(*document), title).notices().dismiss(noTypeNoticeKey);
}

void openRecentFile(Workspace& workspace) {
    const QStringList paths = recentFiles();
    std::vector<PickerItem> items;
    for (const QString& path : paths)
        items.push_back({QFileInfo(path).fileName(), QDir::toNativeSeparators(QFileInfo(path).path())});
    items.push_back({QObject::tr("Clear this list")});
    const std::optional<int> choice =
        pick(workspace.window(), QObject::tr("Search recent files"), std::move(items));
    if (choice == paths.size())
        clearRecentFiles();
    else if (choice)
        workspace.open({paths.at(*choice)});
}

void pickSample(Workspace& workspace) {
    std::vector<PickerItem> items;
    for (const Sample& sample : samples())
        items.push_back({sample.title, sample.description});
    if (const std::optional<int> choice =
            pick(workspace.window(), QObject::tr("Search samples"), std::move(items)))
        openSample(workspace, samples().at(*choice));
}

void addOpeningCommands(Workspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::File;
    workspace.addAction({.id = "file.new",
                         .text = QObject::tr("&New…"),
                         .menu = menu,
                         .order = 100,
                         .shortcut = QKeySequence::New,
                         .icon = Glyph::New,
                         .run = [&workspace] { createDocument(workspace); }});
    workspace.addAction(
        {.id = "file.open",
         .text = QObject::tr("&Open…"),
         .menu = menu,
         .order = 110,
         .shortcut = QKeySequence::Open,
         .icon = Glyph::Open,
         .run = [&workspace] { workspace.open(askOpenPaths(workspace.window(), QObject::tr("Open"))); }});
    workspace.addAction({.id = "file.openFolder",
                         .text = QObject::tr("Open &Folder…"),
                         .menu = menu,
                         .order = 111,
                         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_O,
                         .icon = Glyph::Folder,
                         .run = [&workspace] {
                             const QString folder =
                                 askFolder(workspace.window(), QObject::tr("Open a Model or Schema Folder"));
                             if (!folder.isEmpty())
                                 workspace.open({folder});
                         }});
    workspace.addAction({.id = "file.openRecent",
                         .text = QObject::tr("Open &Recent…"),
                         .menu = menu,
                         .order = 112,
                         .shortcut = Qt::CTRL | Qt::Key_R,
                         .run = [&workspace] { openRecentFile(workspace); }});
    workspace.addAction({.id = "file.openSample",
                         .text = QObject::tr("Open Sa&mple…"),
                         .menu = menu,
                         .order = 113,
                         .run = [&workspace] { pickSample(workspace); }});
}

void closeOtherTabs(WindowWorkspace& workspace, DocumentSession& kept) {
    for (DocumentSession* session : workspace.sessions()) {
        if (session != &kept)
            workspace.close(*session);
    }
    workspace.setCurrent(&kept);
}

void addTabMenu(WindowWorkspace& workspace) {
    workspace.addAction({.id = "file.closeOthers",
                         .text = QObject::tr("Close Other Tabs"),
                         .menu = ActionSpec::Menu::File,
                         .order = 801,
                         .runOn = std::bind_front(closeOtherTabs, std::ref(workspace))});
    workspace.addAction(
        {.id = "file.copyPath",
         .text = QObject::tr("Copy File Path"),
         .runOn =
             [](DocumentSession& session) {
                 QGuiApplication::clipboard()->setText(QDir::toNativeSeparators(session.path()));
             },
         .enabledWhen = [](const DocumentSession& session) { return !session.path().isEmpty(); }});
    QTabBar* tabs = &workspace.documentArea().tabs();
    tabs->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(tabs, &QWidget::customContextMenuRequested, tabs, [&workspace, tabs](const QPoint& at) {
        tabs->setCurrentIndex(tabs->tabAt(at));
        QMenu menu(workspace.window());
        for (const char* id : {"file.save", "file.saveAs", "file.copyPath", "file.close", "file.closeOthers"})
            menu.addAction(workspace.action(id));
        menu.exec(tabs->mapToGlobal(at));
    });
}

} // namespace

void installFileCommands(WindowWorkspace& workspace) {
    constexpr auto menu = ActionSpec::Menu::File;
    addOpeningCommands(workspace);
    addTabMenu(workspace);
    workspace.addAction({.id = "file.save",
                         .text = QObject::tr("&Save"),
                         .menu = menu,
                         .order = 200,
                         .shortcut = QKeySequence::Save,
                         .icon = Glyph::Save,
                         .runOn = std::bind_front(&Workspace::save, &workspace)});
    workspace.addAction({.id = "file.saveAs",
                         .text = QObject::tr("Save &As…"),
                         .menu = menu,
                         .order = 201,
                         .shortcut = Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                         .runOn = std::bind_front(&Workspace::saveAs, &workspace)});
    workspace.addAction({.id = "file.close",
                         .text = QObject::tr("&Close Tab"),
                         .menu = menu,
                         .order = 800,
                         .shortcut = Qt::CTRL | Qt::Key_W,
                         .icon = Glyph::Close,
                         .runOn = std::bind_front(&WindowWorkspace::close, &workspace)});
    QAction* quit = workspace.addAction({.id = "file.quit",
                                         .text = QObject::tr("&Quit"),
                                         .menu = menu,
                                         .order = 900,
                                         .shortcut = Qt::CTRL | Qt::Key_Q,
                                         .run = [&workspace] { workspace.window()->close(); }});
    quit->setMenuRole(QAction::QuitRole);
}

} // namespace pg
