#pragma once

#include "proto/io/result.h"

#include <memory>
#include <string>
#include <string_view>

namespace pg {

/// Owns a block of bytes that stays at one address for as long as the source lives.
class Source {
public:
    Source() = default;
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    virtual ~Source() = default;

    virtual std::string_view bytes() const = 0;

    /// An open file that holds the same bytes at the same offsets, for kernel copies; otherwise -1.
    virtual int fileDescriptor() const { return -1; }

    /// Fails once the bytes can no longer be trusted, as when another program rewrote a mapped file.
    virtual Status verify() const { return {}; }
};

using SourcePtr = std::shared_ptr<const Source>;

class MemorySource final : public Source {
public:
    explicit MemorySource(std::string bytes) : m_bytes(std::move(bytes)) {}
    std::string_view bytes() const override { return m_bytes; }

private:
    std::string m_bytes;
};

} // namespace pg
