#pragma once

#include "proto/document/scan/level.h"
#include "proto/query/search/clue_scanner.h"

#include <unordered_map>

namespace pg {

/// What a pattern can match that is not spelt out in a document's bytes.
struct Vocabulary {
    bool fieldNames = false;
    bool enumNames = false;
    bool numbers = false;

    static Vocabulary of(const Matcher& matcher, const Interpretation& interpretation);
    bool any() const { return fieldNames || enumNames || numbers; }
};

/// Rules out the parts of a document that hold no hit, without making nodes. It may let through a part that
/// holds none, but never the reverse. Each thread needs its own.
class Sieve {
public:
    Sieve(const Matcher& matcher, Vocabulary vocabulary, const Node& anyNode);

    /// A quick look at the raw bytes, before the message is scanned.
    bool bytesMayHit(const Body& message);

    /// For the name and all the values of a field of a scanned message.
    bool fieldMayHit(const FieldType& field, const Level& message);

    /// For the value of an item of `level`, or anything inside it. `type` is the message that it is, if any.
    bool mayHit(const Item& item, const MessageType* type, const Body& level, int depth = 0);

private:
    struct FieldFacts {
        bool nameMatches = false;
        bool mayNest = false;
    };

    const FieldFacts& factsOf(const FieldType& field);
    bool messageMayHit(const Body& message, int depth);
    bool nameOrValueMayHit(const Item& item, const Body& message, int depth);
    bool nameMayHit(const Item& item);
    bool scalarMayHit(const Item& item);

    const Matcher& m_matcher;
    Vocabulary m_vocabulary;
    const Interpretation& m_interpretation;
    ClueScanner m_clues;
    std::unordered_map<const FieldType*, FieldFacts> m_facts;
    std::string m_scratch;
};

} // namespace pg
