#include "app/common/window_arguments.h"

namespace pg {

std::optional<int> WindowArguments::parse(int argc, char** argv) {
    Arguments arguments("protoglass", "View and edit Protocol Buffers files.");
    arguments.rest("FILE", files, false, "Files or model folders to open; - is standard input");
    input.declare(arguments);
    arguments.flag("--new-window", newWindow, "Do not hand the files to a window that is already running");
    arguments.epilogue("pglass does the same work in scripts, without a display.");
    return arguments.parse(programArguments(argc, argv));
}

} // namespace pg
