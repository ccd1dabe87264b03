#include "proto/io/splice_log.h"

#include "proto/io/offset_map.h"
#include "proto/io/runs.h"

namespace pg {

Status SpliceLog::append(const Rope& space, std::vector<Splice> splices) {
    // Copying a gap takes time and keeping a splice takes memory, which matters once there are many.
    constexpr std::size_t manySplices = 20'000;
    constexpr Offset longestCopied = 4 << 10;
    const Offset widestGap = m_splices.size() < manySplices ? 128 : longestCopied;
    const auto staysApart = [&](const Splice& one, const Splice& next) {
        const auto isBulky = [](const Splice& s) {
            return s.shared.size() > longestCopied || !s.parts.empty();
        };
        return next.range.begin - one.range.end > widestGap || isBulky(one) || isBulky(next);
    };
    for (const std::span<Splice> run : runsOf(std::span(splices), staysApart)) {
        if (run.size() == 1)
            m_splices.push_back(std::move(run.front()));
        else
            PG_TRY(join(space, run));
    }
    return {};
}

Status SpliceLog::join(const Rope& space, std::span<const Splice> splices) {
    const Range range{splices.front().range.begin, splices.back().range.end};
    const Offset start = m_spool.size();
    Offset copied = range.begin;
    for (const Splice& splice : splices) {
        PG_TRY(
            m_spool.writeSpan(space.span().sub(std::exchange(copied, splice.range.end), splice.range.begin)));
        PG_TRY(m_spool.write(splice.text));
        PG_TRY(m_spool.writeSpan(splice.shared.span()));
    }
    const std::string parts = OffsetMap::partsFor(splices);
    m_joined.push_back({m_splices.size(), {start, m_spool.size()}, std::ssize(parts)});
    m_splices.push_back({range});
    return m_spool.write(parts);
}

Status SpliceLog::moveTo(std::vector<Splice>& out) {
    const Result<Rope> spooled = m_spool.finish();
    PG_TRY(spooled);
    for (const auto& [index, content, partsSize] : m_joined) {
        m_splices[index].shared = spooled->slice(content);
        m_splices[index].parts = spooled->slice({content.end, content.end + partsSize});
    }
    out.insert(out.end(), std::make_move_iterator(m_splices.begin()),
               std::make_move_iterator(m_splices.end()));
    return {};
}

} // namespace pg
