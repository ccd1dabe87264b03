#pragma once

#include "proto/schema/schema_set.h"

namespace pg {

/// libprotobuf's JSON converter for one type, which finds extensions and the types of an Any in every schema.
/// Thread-safe.
class JsonCodec {
public:
    enum class Layout : std::uint8_t { OneLine, Indented };
    enum class UnknownKeys : std::uint8_t { Fail, Skip };

    explicit JsonCodec(const MessageType& type);
    JsonCodec(const JsonCodec&) = delete;
    JsonCodec& operator=(const JsonCodec&) = delete;
    ~JsonCodec();

    const MessageType& type() const { return m_type; }

    /// Whether an Any that holds this type can be converted.
    bool knows(const MessageType& type) const;

    /// Ends with a newline. The bytes must have been through screenForJson().
    Result<std::string> toJson(std::string_view wire, Layout layout) const;

    /// A failure's offset, where it is known, is in `json`.
    Result<std::string> toWire(std::string_view json, UnknownKeys unknownKeys) const;

private:
    struct Library;

    const MessageType& m_type;
    std::unique_ptr<Library> m_library;
};

} // namespace pg
