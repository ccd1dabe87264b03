#include "proto/schema/schema_pool.h"

#include <google/protobuf/descriptor.pb.h>

namespace pg {

SchemaPool::SchemaPool(QString origin, std::shared_ptr<const pb::DescriptorPool> descriptors,
                       std::vector<const pb::FileDescriptor*> files)
    : m_origin(std::move(origin)), m_descriptors(std::move(descriptors)), m_files(std::move(files)) {
    for (const pb::FileDescriptor* file : m_files) {
        for (int i = 0; i < file->message_type_count(); ++i)
            collect(*file->message_type(i));
        for (int i = 0; i < file->extension_count(); ++i)
            m_extensions.push_back(file->extension(i));
    }
}

void SchemaPool::collect(const pb::Descriptor& message) {
    if (message.options().map_entry())
        return;
    m_messages.push_back(&message);
    for (int i = 0; i < message.nested_type_count(); ++i)
        collect(*message.nested_type(i));
    for (int i = 0; i < message.extension_count(); ++i)
        m_extensions.push_back(message.extension(i));
}

} // namespace pg
