#pragma once

#include "app/common/input_options.h"
#include "app/pglass/standard_output.h"
#include "proto/document/file/save.h"
#include "proto/document/path/path.h"

namespace pg {

/// What every command needs while it runs: its input, its output and its exit status.
class Invocation {
public:
    void declare(Arguments& arguments);

    const InputOptions& input() const { return m_input; }

    /// Opens a file as the options say, and warns of its notices.
    Result<Document> open(const std::string& file);
    Result<Document> openQuietly(const std::string& file);
    void allowUntypedJson() { m_allowsUntypedJson = true; }

    /// Visits the matches of a path until `visit` fails. Finding none is not a failure here.
    Status forEachMatch(const Node& root, const std::string& path, const MatchOptions& options,
                        const std::function<Status(const Node&)>& visit);

    /// The failure to return for a path that matches nothing. It exits with 1.
    Error noMatch(const Node& root, const std::string& path);

    /// Writes to standard output, or to the file of `-o`, which is replaced only if `produce` succeeds. Call
    /// it once.
    Status write(const std::function<Status(Sink&)>& produce);

    bool isOutputNamed() const { return m_outputName.has_value(); }

    /// What `-o` names, unless that is standard output.
    std::optional<QString> outputPath() const;

    /// Saves to a file, or to standard output.
    Status save(const SaveRequest& request, const std::optional<QString>& path);

    /// Makes the exit status 1: a problem, a difference or no match.
    void noteFinding() { m_hasFinding = true; }

    /// A line on standard error.
    static void tell(const QString& message);
    static void warn(const Error& warning);

    /// For a command whose answer may lack what the missing part held.
    static void warnIfCutShort(const Node& root);

    /// Completes the output, prints a failure and gives the exit status.
    int finish(const Status& outcome);

private:
    Status verifyInputs() const;

    InputOptions m_input;
    std::optional<OpenOptions> m_openOptions;
    std::vector<Rope> m_opened;
    std::optional<std::string> m_outputName;
    StandardOutput m_standardOutput;
    std::map<std::string, Result<Path>> m_paths; ///< A sweep asks for each many times.
    bool m_allowsUntypedJson = false;
    bool m_hasFinding = false;
    bool m_hasFailedToMatch = false;
};

} // namespace pg
