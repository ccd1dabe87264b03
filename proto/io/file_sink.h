#pragma once

#include "proto/io/progress.h"
#include "proto/io/sink.h"

#include <functional>

class QFileDevice;

namespace pg {

/// Writes to an open, unbuffered file. Small writes are gathered, and the kernel copies what lies in other
/// files.
class FileSink final : public Sink {
public:
    enum class Purpose : std::uint8_t {
        Scratch,
        Lasting, ///< The disk is kept busy meanwhile, so that the flush at the end is short.
    };

    /// `failure` makes an error of the system's reason.
    FileSink(QFileDevice& file, Purpose purpose, std::function<Error(const QString& reason)> failure);

    Status write(std::string_view bytes) override;
    Status writeSpan(const Span& span) override;

    /// Hands what was gathered to the system.
    Status flush();

private:
    Status writeThrough(std::string_view bytes);
    void noteWritten(Offset size);

    QFileDevice& m_file;
    Purpose m_purpose;
    std::function<Error(const QString&)> m_failure;
    std::string m_gathered;
    Offset m_sinceWriteBack = 0;
};

/// Writes a span in steps, between which it advances `progress` and can be cancelled.
Status copyInSteps(const Span& span, Sink& sink, Progress& progress);

} // namespace pg
