#include "proto/document/record_count.h"

#include "proto/syntax/framing.h"

namespace pg {

Count countRecords(const Snapshot& stream) {
    const Framing& framing = Framing::of(stream.syntax());
    ByteWindow bytes(stream.bytes().span());
    Count count = 0;
    for (Offset at = 0; at < stream.bytes().size();) {
        const Field record = framing.read(bytes, at);
        count += record.flaw == Flaw::None && (record.bits & trailersFrame) == 0 ? 1 : 0;
        at = record.end;
    }
    return count;
}

} // namespace pg
