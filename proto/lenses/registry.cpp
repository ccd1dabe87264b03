#include "proto/lenses/registry.h"

#include "proto/document/lens.h"

namespace pg {

std::shared_ptr<const LensRegistry> builtinLenses() {
    static const auto registry = std::make_shared<const LensRegistry>();
    return registry;
}

} // namespace pg
