#pragma once

#include "proto/document/interpretation.h"

namespace pg {

/// Knows which fields can have a field of some name somewhere below them, so that `..name` skips the others.
class Reach {
public:
    Reach(const Interpretation& interpretation, std::string name)
        : m_interpretation(&interpretation), m_name(std::move(name)) {}

    bool mayLeadToName(const FieldType& field);

private:
    bool mayHoldAnything(const FieldType& field) const;
    void explore(const MessageType& start);

    const Interpretation* m_interpretation;
    std::string m_name;
    std::unordered_map<const MessageType*, bool> m_reaches;
};

} // namespace pg
