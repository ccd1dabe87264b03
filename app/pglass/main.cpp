#include "app/pglass/command.h"

#include <QCoreApplication>

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace pg {
namespace {

/// Skips the options that come before the command, with their values.
std::vector<std::string>::iterator findCommandName(std::vector<std::string>& arguments) {
    auto word = arguments.begin();
    for (; word != arguments.end() && word->starts_with('-'); ++word) {
        const bool holdsItsValue =
            word->starts_with("--") ? word->find('=') != std::string::npos : word->size() > 2;
        const bool takesNone =
            *word == "--help" || *word == "-h" || *word == "--version" || *word == "--inflate-all";
        if (!holdsItsValue && !takesNone && word + 1 != arguments.end())
            ++word;
    }
    return word;
}

std::string commandList() {
    constexpr std::size_t nameWidth = 10;
    std::string list = "Commands:\n";
    for (const auto& [name, entry] : commands())
        list += "  " + name + std::string(nameWidth - std::min(nameWidth - 1, name.size()), ' ') +
                entry.summary + '\n';
    return list;
}

int runWithoutCommand(const std::vector<std::string>& words) {
    Arguments arguments("pglass", "Read, edit, convert and check Protocol Buffers files.");
    std::string name;
    arguments.positional("COMMAND", name, "One of the commands below; `pglass COMMAND --help` explains it");
    Invocation invocation;
    invocation.declare(arguments);
    arguments.epilogue(commandList() +
                       "\nExit status: 0 done; 1 a problem, a difference or no match; 2 could not run.");
    if (words.empty()) {
        Invocation::tell(
            QObject::tr("Name a command, or ask for --help.\n%1").arg(commandList().c_str()).trimmed());
        return exitFailure;
    }
    return arguments.parse(words).value_or(exitFailure);
}

int runCommand(std::vector<std::string> words) {
    if (!words.empty() && words.front() == "help")
        words.front() = "--help";
    const auto name = findCommandName(words);
    if (name == words.end())
        return runWithoutCommand(words);
    const auto found = commands().find(*name);
    if (found == commands().end()) {
        Invocation::tell(QObject::tr("There is no command \"%1\".\n%2")
                             .arg(name->c_str(), commandList().c_str())
                             .trimmed());
        return exitFailure;
    }
    words.erase(name);

    const std::unique_ptr<Command> command = found->second.create();
    Arguments arguments("pglass " + found->first, found->second.summary + std::string("."));
    Invocation invocation;
    command->declare(arguments);
    invocation.declare(arguments);
    if (const std::optional<int> status = arguments.parse(words))
        return *status;
    return invocation.finish(command->run(invocation));
}

} // namespace
} // namespace pg

// There is no application object: nothing here needs events, and it would adopt the user's locale.
int main(int argc, char** argv) try {
    QCoreApplication::setApplicationName(QStringLiteral("Protoglass"));
    pg::StandardOutput::prepare();
    spdlog::set_default_logger(spdlog::stderr_logger_mt("pglass"));
    spdlog::set_level(spdlog::level::off);
    spdlog::cfg::load_env_levels();
    return pg::runCommand(pg::programArguments(argc, argv));
} catch (const std::exception& exception) {
    std::fprintf(stderr, "pglass: could not go on: %s\n", exception.what());
    return pg::exitFailure;
}
