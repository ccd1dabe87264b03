#include "proto/schema/builtin.h"

#include <google/protobuf/descriptor.pb.h>

#include <string_view>

namespace pg {

// Defined in the source that cmake/Schemas.cmake generates.
namespace embedded {
std::string_view bareSchemas();
std::string_view commentedSchemas();
} // namespace embedded

namespace {

/// protoc has checked these files, and lists each after its imports.
SchemaPoolPtr buildEmbeddedSet(std::string_view bytes) {
    pb::FileDescriptorSet set;
    if (!set.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())))
        qFatal("The built-in schemas are damaged.");
    auto pool = std::make_shared<pb::DescriptorPool>();
    std::vector<const pb::FileDescriptor*> files;
    for (const pb::FileDescriptorProto& proto : set.file()) {
        if (const pb::FileDescriptor* file = pool->BuildFile(proto))
            files.push_back(file);
    }
    return std::make_shared<const SchemaPool>(QString(), std::move(pool), std::move(files));
}

} // namespace

SchemaPoolPtr builtinSchemas() {
    static const SchemaPoolPtr schemas = buildEmbeddedSet(embedded::bareSchemas());
    return schemas;
}

SchemaPoolPtr commentedBuiltinSchemas() {
    static const SchemaPoolPtr schemas = buildEmbeddedSet(embedded::commentedSchemas());
    return schemas;
}

} // namespace pg
