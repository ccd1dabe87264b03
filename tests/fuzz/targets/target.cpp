#include "tests/fuzz/targets/target.h"

namespace pg::fuzz {

const std::map<std::string, Target>& targets() {
    static const std::map<std::string, Target> all{
        {"wire", wire}, {"text", text},         {"framing", framing}, {"payload", payload},
        {"path", path}, {"recovery", recovery}, {"tensor", tensor},   {"npy", npy},
    };
    return all;
}

} // namespace pg::fuzz
