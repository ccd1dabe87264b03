#include "proto/syntax/byte_window.h"

#include <algorithm>

namespace pg {

std::string_view ByteWindow::slide(Offset offset) {
    const std::string_view stretch = m_span.stretchAt(offset);
    m_stretch = {m_span.rope, offset, offset + std::ssize(stretch), stretch.data()};
    if (std::ssize(stretch) >= width || m_stretch.end == m_span.end)
        return stretch;
    char* end = m_joined.data();
    m_span.sub(offset, m_span.end).prefix(width).forEachStretch([&](std::string_view part) {
        end = std::ranges::copy(part, end).out;
    });
    return {m_joined.data(), end};
}

} // namespace pg
