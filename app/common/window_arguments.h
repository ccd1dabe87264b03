#pragma once

#include "app/common/input_options.h"

namespace pg {

/// What `protoglass` was started with.
struct WindowArguments {
    InputOptions input;
    std::vector<std::string> files; ///< Files or folders, in UTF-8; "-" is standard input.
    bool newWindow = false;

    /// Needs no application object, so `--help` works without a display. Gives an exit status when there is
    /// nothing more to do.
    std::optional<int> parse(int argc, char** argv);
};

} // namespace pg
