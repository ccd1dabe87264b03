#include "app/common/arguments.h"

#include <QString>

#include <CLI/CLI.hpp>

#include <iostream>

#ifdef Q_OS_WIN
#include <qt_windows.h>
// Needs the types of windows.h.
#include <shellapi.h>
#endif

namespace pg {
namespace {

// CLI11 gives meanings of its own to values such as "[0]", "{}", "++" and "-inf". It leaves alone whatever
// starts with this character.
constexpr char shield = '\x01';

bool isNegativeFloatWord(const std::string& argument) {
    const std::string lower = CLI::detail::to_lower(argument);
    return lower == "-inf" || lower == "-infinity" || lower == "-nan";
}

bool looksLikeOption(const std::string& argument) {
    const std::size_t dashes = argument.find_first_not_of('-');
    return (dashes == 1 || dashes == 2) && std::isalpha(static_cast<unsigned char>(argument[dashes])) != 0 &&
           !isNegativeFloatWord(argument);
}

/// In reverse, as CLI11 takes them.
std::vector<std::string> shielded(const std::vector<std::string>& arguments) {
    std::vector<std::string> result;
    bool optionsEnded = false;
    for (const std::string& argument : arguments) {
        if (!optionsEnded && argument == "--")
            optionsEnded = true;
        else
            result.push_back(!optionsEnded && looksLikeOption(argument) ? argument : shield + argument);
    }
    std::reverse(result.begin(), result.end());
    return result;
}

std::string unshielded(const std::string& value) {
    return value.starts_with(shield) ? value.substr(1) : value;
}

CLI::Option* addValue(CLI::App& app, const std::string& names, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
    const auto takeAll = [take](const CLI::results_t& values) {
        for (const std::string& value : values)
            take(unshielded(value));
        return true;
    };
    return app.add_option(names, CLI::callback_t(takeAll), help);
}

} // namespace

std::vector<std::string> programArguments([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
#ifdef Q_OS_WIN
    std::vector<std::string> arguments;
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 1; i < count; ++i)
        arguments.push_back(QString::fromWCharArray(wide[i]).toStdString());
    LocalFree(wide);
    return arguments;
#else
    return {argv + std::min(argc, 1), argv + argc};
#endif
}

Arguments::Arguments(const std::string& program, const std::string& description)
    : m_app(std::make_unique<CLI::App>(description, program)) {
    m_app->allow_windows_style_options(false);
    m_app->set_help_flag("-h,--help", "Print this help");
    m_app->set_version_flag("--version", program.substr(0, program.find(' ')) + " " PROTOGLASS_VERSION,
                            "Print the version");
}

Arguments::~Arguments() = default;

void Arguments::positional(const std::string& name, std::string& target, const std::string& help) {
    addValue(*m_app, name, help, [&target](const std::string& value) { target = value; })->required();
}

void Arguments::rest(const std::string& name, std::vector<std::string>& target, bool isRequired,
                     const std::string& help) {
    addValue(*m_app, name, help, [&target](const std::string& value) { target.push_back(value); })
        ->expected(1, -1)
        ->allow_extra_args()
        ->required(isRequired);
}

void Arguments::flag(const std::string& names, bool& target, const std::string& help) {
    m_app->add_flag(names, target, help);
}

void Arguments::option(const std::string& names, const std::string& valueName,
                       std::optional<std::string>& target, const std::string& help) {
    addValue(*m_app, names, help, [&target](const std::string& value) {
        target = value;
    })->type_name(valueName);
}

void Arguments::repeatable(const std::string& names, const std::string& valueName,
                           std::vector<std::string>& target, const std::string& help) {
    addValue(*m_app, names, help, [&target](const std::string& value) { target.push_back(value); })
        ->type_name(valueName)
        ->take_all();
}

void Arguments::addChoice(const std::string& names, const std::vector<std::string>& words,
                          const std::function<void(std::size_t)>& choose, bool isRequired,
                          const std::string& help) {
    const std::string listed = CLI::detail::join(words, "|");
    const auto take = [=](const std::string& value) {
        const auto found = std::find(words.begin(), words.end(), value);
        if (found == words.end())
            throw CLI::ValidationError(names + " takes " + listed + ", not \"" + value + "\"");
        choose(static_cast<std::size_t>(found - words.begin()));
    };
    addValue(*m_app, names, help, take)->type_name(listed)->required(isRequired);
}

void Arguments::epilogue(const std::string& text) {
    m_epilogue = '\n' + text + '\n';
}

std::optional<int> Arguments::parse(const std::vector<std::string>& arguments) {
    try {
        m_app->parse(shielded(arguments));
        return std::nullopt;
    } catch (const CLI::CallForHelp&) {
        const std::string help = m_app->help();
        std::cout << help.substr(0, help.find_last_not_of('\n') + 1) << '\n' << m_epilogue;
        return exitDone;
    } catch (const CLI::CallForVersion& version) {
        std::cout << version.what() << '\n';
        return exitDone;
    } catch (const CLI::ParseError& error) {
        std::string message = error.what();
        std::erase(message, shield);
        if (const std::string prefix = m_app->get_name() + ": "; message.starts_with(prefix))
            message.erase(0, prefix.size());
        std::cerr
            << m_app->get_name() << ": " << message << "\nRun `" << m_app->get_name()
            << " --help` for the arguments. A value that starts with a dash and a letter goes after `--`.\n";
        return exitFailure;
    }
}

} // namespace pg
