#pragma once

#include "proto/document/convert/json_codec.h"

#include <map>

namespace pg {

/// What JSON cannot hold although the binary format can.
struct JsonLosses {
    enum Kind : std::uint8_t { NanPayload, BadUtf8, UnknownAny, InsideAny, Unsupported };
    struct Tally {
        Count count = 0;
        const FieldType* first = nullptr;
    };
    std::map<Kind, Tally> tallies;

    void add(Kind kind, const FieldType& field, Count count = 1);
    void add(const JsonLosses& later);
    bool empty() const { return tallies.empty(); }

    /// A sentence that says how many of what, and in which field the first of each is.
    QString describe() const;
};

/// Takes the output of writeWire(), and removes or mends what libprotobuf's converter would refuse or drop
/// without a word.
JsonLosses screenForJson(std::string& wire, const JsonCodec& codec);

} // namespace pg
