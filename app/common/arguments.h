#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace pg {

/// Exit statuses.
constexpr int exitDone = 0;
constexpr int exitFinding = 1; ///< A problem, a difference or no match.
constexpr int exitFailure = 2; ///< Could not run.

/// The program's arguments after its own name: their very bytes on Unix, and UTF-8 on Windows.
std::vector<std::string> programArguments(int argc, char** argv);

/// Declares and parses the arguments of a program or of one command. Targets must outlive parse().
/// Values arrive untouched, also `-1`, `-inf`, `[1, 2]` and the empty one.
class Arguments {
public:
    Arguments(const std::string& program, const std::string& description);
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    ~Arguments();

    /// A required argument, such as "FILE".
    void positional(const std::string& name, std::string& target, const std::string& help);

    /// All the arguments that remain.
    void rest(const std::string& name, std::vector<std::string>& target, bool isRequired,
              const std::string& help);

    /// `names` is such as "--raw" or "-o,--output".
    void flag(const std::string& names, bool& target, const std::string& help);
    void option(const std::string& names, const std::string& valueName, std::optional<std::string>& target,
                const std::string& help);
    void repeatable(const std::string& names, const std::string& valueName, std::vector<std::string>& target,
                    const std::string& help);

    /// An option that takes one of some words, each of which stands for a value.
    template <typename T, typename Target>
    void choice(const std::string& names, const std::vector<std::pair<std::string, T>>& choices,
                Target& target, bool isRequired, const std::string& help) {
        std::vector<std::string> words;
        words.reserve(choices.size());
        for (const auto& [word, value] : choices)
            words.push_back(word);
        addChoice(
            names, words, [choices, &target](std::size_t i) { target = choices[i].second; }, isRequired,
            help);
    }

    /// Ends the help, as it is written.
    void epilogue(const std::string& text);

    /// Gives an exit status when the program is finished: it has printed the help, the version or a
    /// complaint.
    std::optional<int> parse(const std::vector<std::string>& arguments);

private:
    void addChoice(const std::string& names, const std::vector<std::string>& words,
                   const std::function<void(std::size_t)>& choose, bool isRequired, const std::string& help);

    std::unique_ptr<CLI::App> m_app;
    std::string m_epilogue;
};

} // namespace pg
