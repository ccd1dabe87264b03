#pragma once

#include "proto/io/sink.h"

namespace pg {

/// Buffered, and binary on every system.
class StandardOutput final : public Sink {
public:
    /// Call it once, before anything is printed.
    static void prepare();

    Status write(std::string_view bytes) override;
    Status flush();

    /// Whether writing failed because the reader has gone, as `head` does. That is no fault.
    bool hasLostItsReader() const { return m_hasLostItsReader; }

private:
    Error failure();

    bool m_hasLostItsReader = false;
};

} // namespace pg
