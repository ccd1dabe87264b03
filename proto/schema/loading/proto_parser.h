#pragma once

#include "proto/schema/loading/schema_file.h"

namespace pg {

enum class ProtoLikeness : std::uint8_t {
    Unlike,
    TextFormat, ///< It starts with a field and its value.
    Likely,     ///< It starts with a definition, as a few other languages can.
    Certain,    ///< It declares its syntax or edition.
};

/// How much the start of a text resembles `.proto` source.
ProtoLikeness protoLikenessOf(std::string_view head);

/// Parses one `.proto` file and leaves it unnamed. After any problem it is marked as broken.
std::unique_ptr<SchemaFile> parseProtoFile(const QString& path, std::vector<Error>& problems);

} // namespace pg
