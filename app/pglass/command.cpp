#include "app/pglass/command.h"

namespace pg {
namespace {

std::map<std::string, CommandEntry>& commandTable() {
    static std::map<std::string, CommandEntry> table;
    return table;
}

} // namespace

const std::map<std::string, CommandEntry>& commands() {
    return commandTable();
}

bool registerCommand(const char* name, CommandEntry entry) noexcept {
    return commandTable().emplace(name, entry).second;
}

} // namespace pg
