// Every target in one libFuzzer program. Usage: fuzzer --target=NAME --seeds=FOLDER [LIBFUZZER ARGUMENT...]

#include "tests/fuzz/targets/target.h"
#include "tests/support/files.h"

#include <iostream>
#include <span>

namespace {

const pg::fuzz::Target* chosenTarget = nullptr;

/// libFuzzer ignores the arguments that start with two dashes.
std::string valueOf(std::string_view option, std::span<char*> arguments) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(option))
            return std::string(argument.substr(option.size()));
    }
    return {};
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::span arguments(*argv, *argc);
    const auto found = pg::fuzz::targets().find(valueOf("--target=", arguments));
    if (found == pg::fuzz::targets().end()) {
        for (const auto& [name, target] : pg::fuzz::targets())
            std::cout << name << std::endl;
        std::_Exit(0);
    }
    chosenTarget = &found->second;
    if (const std::string folder = valueOf("--seeds=", arguments); !folder.empty()) {
        int index = 0;
        for (const std::string& seed : chosenTarget->seeds())
            pg::test::writeFile(QString::fromStdString(folder + "/seed-" + std::to_string(index++)), seed);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    if (const pg::Status status = chosenTarget->run({data, size}); !status) {
        std::cerr << "FAILED: " << status.error().describe().toStdString() << '\n';
        std::abort();
    }
    return 0;
}
