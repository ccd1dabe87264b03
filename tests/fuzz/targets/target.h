#pragma once

#include "proto/io/result.h"

#include <map>
#include <vector>

namespace pg::fuzz {

/// One of our parsers, with what must hold for any input to it.
struct Target {
    Status (*run)(std::string_view input);
    std::vector<std::string> (*seeds)();
};

const std::map<std::string, Target>& targets();

extern const Target wire, text, framing, payload, path, recovery, tensor, npy;

inline Status expect(bool holds, const char* what) {
    return holds ? Status() : Error::invalid(what);
}

/// Takes the input's first byte, to choose between some ways to read the rest.
inline std::size_t takeChoice(std::string_view& input, std::size_t choices) {
    if (input.empty())
        return 0;
    const auto byte = static_cast<unsigned char>(input.front());
    input.remove_prefix(1);
    return byte % choices;
}

inline std::string withChoice(std::size_t choice, std::string_view rest) {
    return static_cast<char>(choice) + std::string(rest);
}

} // namespace pg::fuzz
