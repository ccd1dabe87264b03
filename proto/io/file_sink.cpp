#include "proto/io/file_sink.h"

#include "proto/io/system.h"

namespace pg {
namespace {

constexpr std::size_t mostGathered = 256 << 10;
constexpr Offset copyStep = 8 << 20;

} // namespace

FileSink::FileSink(QFileDevice& file, Purpose purpose, std::function<Error(const QString&)> failure)
    : m_file(file), m_purpose(purpose), m_failure(std::move(failure)) {}

Status FileSink::write(std::string_view bytes) {
    for (; bytes.size() >= mostGathered && !os::Mapping::suitsSystemCalls();
         bytes.remove_prefix(mostGathered)) {
        m_gathered += bytes.substr(0, mostGathered);
        PG_TRY(flush());
    }
    if (m_gathered.size() + bytes.size() >= mostGathered)
        PG_TRY(flush());
    if (bytes.size() >= mostGathered)
        return writeThrough(bytes);
    m_gathered += bytes;
    return {};
}

Status FileSink::writeSpan(const Span& span) {
    if (!span.rope)
        return Sink::writeSpan(span);
    for (Offset at = span.begin; at < span.end;) {
        const Chunk chunk = span.rope->chunkAt(at);
        std::string_view bytes = chunk.view().substr(at - chunk.range.begin, span.end - at);
        at += std::ssize(bytes);
        const Source& source = **chunk.source;
        if (bytes.size() >= mostGathered && source.fileDescriptor() >= 0) {
            PG_TRY(flush());
            const Offset from = bytes.data() - source.bytes().data();
            const Offset copied =
                os::copyRange(source.fileDescriptor(), {from, from + std::ssize(bytes)}, m_file.handle());
            bytes.remove_prefix(copied);
            noteWritten(copied);
        }
        PG_TRY(write(bytes));
    }
    return {};
}

Status FileSink::flush() {
    Status status = writeThrough(m_gathered);
    m_gathered.clear();
    return status;
}

Status FileSink::writeThrough(std::string_view bytes) {
    // A short write carries no reason; the one after it does.
    while (!bytes.empty()) {
        const qint64 written = m_file.write(bytes.data(), std::ssize(bytes));
        if (written <= 0)
            return m_failure(m_file.errorString());
        bytes.remove_prefix(written);
        noteWritten(written);
    }
    return {};
}

void FileSink::noteWritten(Offset size) {
    m_sinceWriteBack += size;
    if (m_purpose == Purpose::Lasting && m_sinceWriteBack >= copyStep) {
        os::startWriteBack(m_file.handle());
        m_sinceWriteBack = 0;
    }
}

Status copyInSteps(const Span& span, Sink& sink, Progress& progress) {
    progress.start(span.size());
    for (Offset at = span.begin; at < span.end; at += copyStep) {
        if (progress.isCancelled())
            return Error::cancelled();
        const Span step = span.sub(at, std::min(span.end, at + copyStep));
        PG_TRY(sink.writeSpan(step));
        progress.advance(step.size());
    }
    return {};
}

} // namespace pg
