#pragma once

#include "app/pglass/command.h"
#include "proto/query/sweep.h"

namespace pg {

/// A command that makes one edit to a file and saves it in the same encoding.
class EditingCommand : public Command {
public:
    void declare(Arguments& arguments) final;
    Status run(Invocation& invocation) final;

protected:
    /// The arguments after FILE.
    virtual void declareChanges(Arguments& arguments) = 0;

    /// Checks them, and reads what they name.
    virtual Status completeArguments() { return {}; }

    /// What to do to the matches of one path.
    struct Change {
        std::string path;
        MatchOptions options;
        std::function<Status(Edit&, const Node&)> make; ///< Thread-safe.
        bool isRemoval = false;
    };

    /// Every path is resolved against the file as it was. Of two changes to one value, the later wins.
    virtual std::vector<Change> changes() const = 0;

    const std::string& file() const { return m_file; }

private:
    Status checkDestination(const Invocation& invocation) const;
    Result<Revision> edit(Invocation& invocation, const Node& root) const;

    std::string m_file;
    bool m_isInPlace = false;
    bool m_allowsLoss = false;
};

} // namespace pg
