#include "proto/document/file/framing_guess.h"

#include "proto/io/compression.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/wire_reader.h"

#include <set>

namespace pg {
namespace {

/// How the start of some bytes reads as one message.
struct MessageTrial {
    int fields = 0;
    Flaw flaw = Flaw::None;
    std::set<std::uint32_t> numbers;
};

MessageTrial tryAsMessage(const Span& bytes, int most) {
    MessageTrial trial;
    WireReader reader(bytes);
    for (Field field; trial.fields < most && reader.next(field); ++trial.fields) {
        trial.flaw = field.flaw;
        if (field.flaw != Flaw::None)
            break;
        trial.numbers.insert(field.number);
    }
    return trial;
}

/// How the start of some bytes reads as a stream. Empty records say nothing either way.
struct StreamTrial {
    int good = 0;
    int bad = 0;
    bool isCut = false;
    bool startsWithLongRecord = false; ///< As a tag, its length would name a field above 15, which is rare.
    int fieldsBeforeCut = 0;
    std::set<std::uint32_t> numbers;

    bool isSound() const { return bad == 0 && !isCut; }
};

void tryRecord(const Field& record, StreamTrial& trial) {
    if (record.form != Form::Record) {
        trial.isCut = record.flaw == Flaw::Cut;
        trial.bad += trial.isCut ? 0 : 1;
        return;
    }
    const MessageTrial payload = tryAsMessage(record.value, 24);
    if (record.flaw == Flaw::Cut) {
        trial.isCut = true;
        trial.fieldsBeforeCut = payload.flaw == Flaw::None || payload.flaw == Flaw::Cut ? payload.fields : -1;
    } else if (record.bits != 0 || (payload.flaw == Flaw::None && payload.fields > 0)) {
        ++trial.good;
        trial.numbers.insert(payload.numbers.begin(), payload.numbers.end());
    } else if (payload.flaw != Flaw::None) {
        ++trial.bad;
    }
}

StreamTrial tryAsStream(const Span& bytes, Syntax syntax) {
    StreamTrial trial;
    ByteWindow window(bytes);
    Offset at = bytes.begin;
    for (int tries = 0; tries < 1024 && at < bytes.end && trial.good < 16 && trial.bad < 4; ++tries) {
        const Field record = Framing::of(syntax).read(window, at);
        tryRecord(record, trial);
        trial.startsWithLongRecord |= tries == 0 && trial.good == 1 && record.value.size() >= 128;
        at = record.end;
    }
    return trial;
}

/// A damaged length still has most of its high zeros, and then the next header is worth a long search.
bool isTfRecordWithDamagedStart(const Span& bytes) {
    const bool looksLikeLength = std::ranges::count(bytes.prefix(8).toString(), '\0') >= 3;
    const Span start = bytes.prefix(looksLikeLength ? 8 << 20 : 64 << 10);
    ByteWindow window(start);
    return Framing::of(Syntax::TfRecord).read(window, start.begin).end < start.end;
}

std::optional<FramingGuess> guessGrpc(const Span& bytes) {
    ByteWindow window(bytes);
    const Field first = Framing::of(Syntax::Grpc).read(window, bytes.begin);
    if (first.form != Form::Record)
        return std::nullopt;
    const std::string start = first.value.prefix(5).toString();
    if ((first.bits & trailersFrame) != 0 && QByteArray::fromStdString(start).toLower() != "grpc-")
        return std::nullopt;
    const StreamTrial trial = tryAsStream(bytes, Syntax::Grpc);
    const bool isOnlyEmptyFrames = trial.isSound() && bytes.size() <= 50;
    const bool isCutShort = trial.bad == 0 && first.flaw == Flaw::Cut && bytes.byteAt(bytes.begin + 1) == 0 &&
                            (codecOf(start) || (trial.fieldsBeforeCut >= 0 && !start.empty()));
    const bool isFramedExactly = first.flaw == Flaw::None && first.end == bytes.end;
    if (trial.good > 0 || isOnlyEmptyFrames || isCutShort || isFramedExactly)
        return FramingGuess{Syntax::Grpc, trial.isSound()};
    return std::nullopt;
}

/// Neither layout has a signature, so this weighs which of the two readings is the less likely to be chance.
bool favoursDelimited(const StreamTrial& stream, const MessageTrial& message) {
    if (message.flaw == Flaw::None) {
        // A misreading can fall back into step, but it shows in its jumble of field numbers.
        const int records = stream.good + (stream.fieldsBeforeCut >= 2 ? 1 : 0);
        if (stream.startsWithLongRecord)
            return stream.bad == 0 && (records >= 2 || stream.isSound());
        return stream.bad == 0 && stream.good >= 2 && stream.numbers.size() < message.numbers.size();
    }
    if (stream.good >= 2)
        return stream.good >= 2 * stream.bad;
    if (stream.isSound())
        return stream.good == 1;
    const bool messageIsJustCut =
        message.flaw == Flaw::Cut && (message.numbers.empty() || *message.numbers.rbegin() < 16);
    return stream.bad == 0 && stream.fieldsBeforeCut >= 0 &&
           2 * stream.good + stream.fieldsBeforeCut >= (messageIsJustCut ? 3 + message.fields : 2);
}

} // namespace

FramingGuess guessFraming(const Span& bytes) {
    if (bytes.empty())
        return {Syntax::Wire, true};
    for (const auto& framing : Framing::all())
        if (framing->isSignedAtStart(bytes))
            return {framing->syntax(), true, true};
    const std::optional<FramingGuess> grpc = guessGrpc(bytes);
    if (grpc && grpc->isSound)
        return *grpc;

    const MessageTrial message = tryAsMessage(bytes, 48);
    const StreamTrial stream = tryAsStream(bytes, Syntax::Delimited);
    const bool isDelimited = favoursDelimited(stream, message);
    if (isDelimited ? stream.isSound() : message.flaw == Flaw::None)
        return {isDelimited ? Syntax::Delimited : Syntax::Wire, true};
    if (isTfRecordWithDamagedStart(bytes))
        return {Syntax::TfRecord, false};
    return grpc.value_or(FramingGuess{isDelimited ? Syntax::Delimited : Syntax::Wire, false});
}

} // namespace pg
