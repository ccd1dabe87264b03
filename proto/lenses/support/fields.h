#pragma once

#include "proto/document/lens/float_run.h"
#include "proto/document/scan/level.h"

namespace pg {

/// Reads a scanned message by the names of its fields, many times faster than nodes do. A name that the type
/// lacks, or declares otherwise, reads as absent. Valid while the bytes live.
class Fields {
public:
    /// Scans in full. A node must outlive this.
    explicit Fields(const Body& body) { m_ownLevel.scan(body); }
    explicit Fields(const Node& message) : Fields(message.body()) {}
    explicit Fields(const Level& level) : m_level(&level) {}

    /// Steps over a long run of floats instead of scanning it. Only count() and floatRun() see those.
    static Fields ofTensor(const Node& message);

    const std::optional<FloatRun>& floatRun() const { return m_floatRun; }
    const Level& level() const { return m_level ? *m_level : m_ownLevel; }
    const FieldType* field(std::string_view name) const;

    /// The occurrence of a singular field that counts, or null.
    const Item* item(std::string_view name) const;

    /// Where a field is, or else where the message is.
    Offset offsetOf(std::string_view name) const;

    std::int64_t integer(std::string_view name) const;
    std::string string(std::string_view name) const;

    /// The length of a string or bytes value.
    Offset length(std::string_view name) const;

    /// Empty when absent.
    Fields message(std::string_view name) const;
    Fields message(const Item& item) const;

    Count count(std::string_view list) const;

    /// Visits a list's elements or a map's entries that count.
    void forEach(std::string_view list, const std::function<void(const Item&)>& visit) const;
    void forEachMessage(std::string_view list, const std::function<void(const Fields&)>& visit) const;

private:
    Fields() = default;

    const Level* m_level = nullptr;
    Level m_ownLevel;
    std::vector<Span> m_parts;
    std::optional<FloatRun> m_floatRun;
};

/// An item's string, in `scratch` unless it can be viewed in place; empty when it is no string.
std::string_view stringOf(const Item& item, std::string& scratch);
std::string stringOf(const Item& item);

std::int64_t integerOf(const Item& item);

} // namespace pg
