#pragma once

#include "app/pglass/invocation.h"

#include <map>

namespace pg {

/// One command of pglass. To add one, put a file in commands/ that ends with PG_COMMAND.
class Command {
public:
    virtual ~Command() = default;

    /// Its own arguments. Every command also gets `-o` and the options that say how to read a file.
    virtual void declare(Arguments& arguments) = 0;

    /// A failure is printed, and exits with 2. For 1, call Invocation::noteFinding().
    virtual Status run(Invocation& invocation) = 0;
};

struct CommandEntry {
    const char* summary;
    std::unique_ptr<Command> (*create)();
};

const std::map<std::string, CommandEntry>& commands();
bool registerCommand(const char* name, CommandEntry entry) noexcept;

constexpr const char* fileHelp = "The file to read; - is standard input";

} // namespace pg

#define PG_COMMAND(Class, name, summary)                                                                     \
    [[maybe_unused]] const bool registered##Class = pg::registerCommand(                                     \
        name, {summary, []() -> std::unique_ptr<pg::Command> { return std::make_unique<Class>(); }})
