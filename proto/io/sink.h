#pragma once

#include "proto/io/rope.h"

namespace pg {

/// Takes output a piece at a time, so that none of it has to fit in memory.
class Sink {
public:
    Sink() = default;
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;
    virtual ~Sink() = default;

    virtual Status write(std::string_view bytes) = 0;

    /// A sink on a file overrides this to let the kernel copy what comes from another file.
    virtual Status writeSpan(const Span& span) {
        for (Offset at = span.begin; at < span.end;) {
            const std::string_view stretch = span.stretchAt(at);
            PG_TRY(write(stretch));
            at += std::ssize(stretch);
        }
        return {};
    }
};

class StringSink final : public Sink {
public:
    Status write(std::string_view bytes) override {
        m_bytes += bytes;
        return {};
    }
    std::string take() { return std::move(m_bytes); }

private:
    std::string m_bytes;
};

} // namespace pg
