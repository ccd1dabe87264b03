#pragma once

#include <memory>

namespace pg {

class LensRegistry;

/// Every lens that comes with the program.
std::shared_ptr<const LensRegistry> builtinLenses();

} // namespace pg
