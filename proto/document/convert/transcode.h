#pragma once

#include "proto/document/node.h"
#include "proto/io/sink.h"

namespace pg {

/// What a conversion cannot carry over. Comments, layout and overridden values are not counted: they mean
/// nothing to a parser.
struct Losses {
    enum Kind : std::uint8_t { UnknownField, NanPayload, BadValue, Damage, KindCount };
    struct Tally {
        Count count = 0;
        Offset first = -1; ///< In the bytes that were read.
    };
    std::array<Tally, KindCount> tallies;

    void add(Kind kind, Offset at);
    void add(const Losses& later);
    bool empty() const;

    /// An Error::Kind::Loss that says how many of what, and where in `source` the first of each is.
    Error toError(const Node& source) const;
};

struct TextOptions {
    /// For people rather than parsers: unknown fields print by number, an Any is spelt out, damage is a
    /// comment.
    bool forReading = false;
    std::string indent = "  ";
};

/// Writes the fields of a node that hasFields() in text format, as a parser would read them, whichever syntax
/// the node is in. With no type, every field is unknown. Uses all cores, and little memory at any size.
Result<Losses> writeText(const Node& message, Sink& sink, const TextOptions& options = {},
                         Progress& progress = Progress::unwatched());

/// What writeText() would lose, at a fraction of its cost.
Result<Losses> findTextLosses(const Node& message, Progress& progress = Progress::unwatched());

/// Encodes the fields of a node that hasFields() in the binary format, as a parser would read them: known
/// fields only, nothing overridden, each map key once. For the exact bytes of a binary node, use
/// Node::bytes().
Result<Losses> writeWire(const Node& message, std::string& out, Progress& progress = Progress::unwatched());

/// Whether writeWire() would give a binary message's own bytes.
bool isCanonicalWire(const Body& message, int depth);

/// Any node in text format for reading: a message's fields, `name: value` lines for a list or a map, a
/// scalar's literal. Stops soon after `most` bytes.
std::string textForReading(const Node& node, Offset most = std::numeric_limits<Offset>::max());

} // namespace pg
