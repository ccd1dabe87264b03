#include "app/common/window_arguments.h"
#include "proto/io/file_source.h"
#include "proto/schema/builtin.h"
#include "ui/common/log.h"
#include "ui/common/translations.h"
#include "ui/shell/main_window.h"
#include "ui/shell/single_instance.h"
#include "ui/shell/theme/theme.h"

#include <QApplication>
#include <QFileInfo>

#include <future>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace pg {
namespace {

QStringList absolutePaths(const std::vector<std::string>& names) {
    QStringList paths;
    for (const std::string& name : names) {
        if (name != "-")
            paths << QFileInfo(QString::fromStdString(name)).absoluteFilePath();
    }
    return paths;
}

bool readsStandardInput(const WindowArguments& arguments) {
    return std::ranges::count(arguments.files, "-") > 0;
}

/// Only plain file names can be handed to another window: options and standard input belong to this process.
bool needsOwnWindow(const WindowArguments& arguments) {
    const InputOptions& input = arguments.input;
    return arguments.newWindow || arguments.files.empty() || readsStandardInput(arguments) ||
           input.typeName || input.encoding || input.framing || !input.schemaSources.empty() ||
           !input.importFolders.empty() || input.inflateWithoutLimit;
}

/// Schemas that fail to load are reported in the window, which then opens without them.
Launch launchFor(const WindowArguments& arguments, std::vector<Error>& notices) {
    Result<OpenOptions> options = arguments.input.load(notices);
    if (!options) {
        notices.push_back(options.error());
        options = InputOptions().load(notices);
    }
    return {*options, absolutePaths(arguments.files), absolutePaths(arguments.input.schemaSources),
            absolutePaths(arguments.input.importFolders)};
}

void openStandardInput(Workspace& workspace, Job& job) {
    // A read from a pipe cannot be cancelled, and a job that never ended would keep the program from exiting.
    const Result<Rope> bytes = readStandardInput();
    job.start(
        QObject::tr("Opening standard input"),
        [bytes, options = workspace.launch().options](Progress& progress) {
            return bytes ? openBytes(*bytes, {}, options, progress) : bytes.error();
        },
        [&workspace](Result<Document> document) {
            if (document)
                workspace.adopt(std::move(*document), QObject::tr("Standard input"));
            else
                workspace.notices().postError(document.error());
        });
}

int runWindow(const WindowArguments& arguments) {
#ifdef Q_OS_WIN
    AllowSetForegroundWindow(ASFW_ANY); // Otherwise the window that takes the files stays behind others.
#endif
    SingleInstance instance(SingleInstance::defaultName());
    if (!needsOwnWindow(arguments) && instance.handOver(absolutePaths(arguments.files)))
        return exitDone;

    QObject translations;
    installTranslations(translations);
    installLook();
    std::vector<Error> notices;
    MainWindow window(launchFor(arguments, notices));
    Workspace& workspace = window.workspace();
    for (const Error& notice : notices)
        workspace.notices().post({Notice::Level::Warning, notice.describe(), {}, notice.describe()});
    Job inputJob;
    if (readsStandardInput(arguments))
        openStandardInput(workspace, inputJob);

    QObject::connect(&instance, &SingleInstance::received, &window, &MainWindow::receive);
    workspace.afterStartUp([&] {
        startLogFile();
        QApplication::setWindowIcon(QIcon(":/icons/protoglass.png"));
        if (!arguments.newWindow)
            instance.listen();
    });
    window.show();
    return QApplication::exec();
}

} // namespace
} // namespace pg

int main(int argc, char** argv) {
    pg::WindowArguments arguments;
    if (const std::optional<int> status = arguments.parse(argc, argv))
        return *status;

    pg::startLogging();
    // Another core builds these while Qt starts.
    [[maybe_unused]] const std::future<void> schemas = std::async(std::launch::async, [] {
        pg::builtinSchemas();
        pg::commentedBuiltinSchemas();
    });
    int qtArguments = 1; // Ours are parsed already, and a file may be named like one of Qt's options.
    const QApplication application(qtArguments, argv);
    QApplication::setApplicationName("protoglass");
    QApplication::setDesktopFileName("protoglass");
    return pg::runWindow(arguments);
}
