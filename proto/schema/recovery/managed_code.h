#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pg {

// Java and .NET keep descriptors as text, which has to be put back into bytes before they can be carved.

bool isJavaClass(std::string_view bytes);

/// The string constants of a class file, one after another, with one byte for each character.
std::string stringsOfJavaClass(std::string_view bytes);

/// The strings that a .NET assembly's code loads in a row, each row joined. None for any other program.
std::vector<std::string> stringRowsOfAssembly(std::string_view bytes);

} // namespace pg
