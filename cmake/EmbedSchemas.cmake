# Script: writes bare.binpb and commented.binpb of the current folder to OUTPUT, as functions in C++.
set(code "#include <string_view>\n\nnamespace pg::embedded {\n")
foreach(name IN ITEMS bare commented)
    file(READ "${name}.binpb" bytes HEX)
    string(REPEAT "." 64 line)
    string(REGEX REPLACE "(${line})" "\\1\n" bytes "${bytes}")
    string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
    string(APPEND code "\nstd::string_view ${name}Schemas() {\n"
        "    static const unsigned char bytes[] = {\n${bytes}};\n"
        "    return {reinterpret_cast<const char*>(bytes), sizeof bytes};\n}\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}\n} // namespace pg::embedded\n")
