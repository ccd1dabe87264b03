#include "proto/document/lens/check_lens.h"

#include "proto/document/lens/skills.h"

namespace pg {

const CheckLens* CheckLenses::lookUp(const MessageType& type) const {
    return lensAbout<CheckLens>(*m_registry, type);
}

} // namespace pg
