#pragma once

#include "app/pglass/command.h"
#include "proto/document/edit/edit.h"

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

    /// Every path is resolved against `root`, which the edit leaves as it is. It may be called twice.
    virtual Status change(Invocation& invocation, const Node& root, Edit& edit) = 0;

    const std::string& file() const { return m_file; }

private:
    Status checkDestination(const Invocation& invocation) const;

    std::string m_file;
    bool m_isInPlace = false;
    bool m_allowsLoss = false;
};

} // namespace pg
