#pragma once

#include <google/protobuf/descriptor.pb.h>

#include <optional>
#include <string_view>

namespace pg {

/// The offset of the next place that starts like a serialized FileDescriptorProto, with a name ending in
/// ".proto"; npos when there is none.
std::size_t findDescriptor(std::string_view bytes, std::size_t from = 0);

struct Carving {
    google::protobuf::FileDescriptorProto file;
    std::size_t size = 0;
    bool ranOut = false; ///< The bytes ended inside one of its fields.
};

/// Reads the descriptor that the bytes start with. Nothing marks its end, so it stops at the first field that
/// is out of order or makes no sense. Nothing when it is only a name.
std::optional<Carving> carveDescriptor(std::string_view bytes);

} // namespace pg
