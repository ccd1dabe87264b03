#include "proto/document/file/payload_text.h"
#include "tests/fuzz/targets/invariants.h"

namespace pg::fuzz {
namespace {

/// Anything that is pasted or dropped: nothing is known about it, so every kind of detection runs.
Status runPayload(std::string_view input) {
    for (const auto decode : {decodeHexDump, decodeHex, decodeBase64, decodeEscaped}) {
        const std::optional<Payload> decoded = decode(input);
        if (!decoded || decoded->bytes.empty())
            continue;
        const std::optional<Payload> again = decode(encodePayload(decoded->bytes, decoded->style));
        PG_TRY(expect(!again || again->bytes == decoded->bytes,
                      "A payload that we spell reads back as other bytes."));
    }
    const Result<Document> document = openInput(input, std::nullopt);
    return document ? checkDocument(*document, input) : Status();
}

std::vector<std::string> payloadSeeds() {
    const std::string bytes = encoded("t.M", everyOpenField);
    return {toHexText(bytes),
            toBase64Text(bytes),
            "{0x08, 0x01, 0x12, 0x01, 0x78}",
            "[8, 1, 18, 1, -120]",
            "00000000: 0801 1201 78                             ....x\n",
            "00000000  08 01 12 01 78                                    |....x|\n00000005\n",
            R"(b'\x08\x01\x12\x01x')",
            R"("\010\001" "\022\001x")",
            R"({"node": [{"name": "a", "op": "NoOp", "attr": {"T": {"type": "DT_FLOAT"}}}]})",
            std::string("\xff\xfei\0:\0 \0"
                        "1\0",
                        10),
            qCompress(QByteArray::fromStdString(bytes)).mid(4).toStdString(),
            sample("projector_config.pbtxt"),
            sample("train.tfrecord").substr(0, 1500)};
}

} // namespace

const Target payload{runPayload, payloadSeeds};

} // namespace pg::fuzz
