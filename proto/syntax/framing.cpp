#include "proto/syntax/framing.h"

#include <isa-l/crc.h>

#include <algorithm>
#include <bit>

/// Declares the function that a framing's file defines, and adds the framing that it makes.
#define PG_ADD_FRAMING(make)                                                                                 \
    extern std::unique_ptr<Framing> make();                                                                  \
    framings.push_back(make())

namespace pg {

const std::vector<std::unique_ptr<const Framing>>& Framing::all() {
    static const auto registered = [] {
        // The order gives each its Syntax, which journals store, so a new one goes last.
        std::vector<std::unique_ptr<const Framing>> framings;
        PG_ADD_FRAMING(makeTfRecordFraming);
        PG_ADD_FRAMING(makeDelimitedFraming);
        PG_ADD_FRAMING(makeGrpcFraming);
        return framings;
    }();
    return registered;
}

const Framing& Framing::of(Syntax syntax) {
    return *all()[static_cast<std::size_t>(syntax) - static_cast<std::size_t>(Syntax::TfRecord)];
}

Syntax Framing::syntax() const {
    const auto own =
        std::ranges::find_if(all(), [this](const auto& framing) { return framing.get() == this; });
    return static_cast<Syntax>(static_cast<int>(Syntax::TfRecord) + (own - all().begin()));
}

Field Framing::record(ByteWindow& bytes, Range header, std::uint64_t length, Offset footerSize) {
    const Offset left = bytes.span().end - header.end;
    const Offset size = static_cast<Offset>(std::min<std::uint64_t>(length, left));
    const bool cut = std::cmp_greater(length, left - footerSize);
    return {.begin = header.begin,
            .end = header.end + (cut ? left : size + footerSize),
            .value = bytes.sub(header.end, header.end + size),
            .form = Form::Record,
            .flaw = cut ? Flaw::Cut : Flaw::None};
}

Field Framing::damage(const ByteWindow& bytes, Range range, Flaw flaw) {
    return {.begin = range.begin, .end = range.end, .value = bytes.sub(range.begin, range.end), .flaw = flaw};
}

std::uint32_t maskedCrc32c(const Span& bytes) {
    constexpr Offset mostPerCall = 1 << 30;
    std::uint32_t crc = ~0U;
    for (Offset at = bytes.begin; at < bytes.end;) {
        const std::string_view part = bytes.stretchAt(at).substr(0, mostPerCall);
        crc = crc32_iscsi(reinterpret_cast<unsigned char*>(const_cast<char*>(part.data())),
                          static_cast<int>(part.size()), crc);
        at += std::ssize(part);
    }
    return std::rotr(~crc, 15) + 0xa282ead8U;
}

} // namespace pg
