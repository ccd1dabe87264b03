#pragma once

#include <QString>

#include <google/protobuf/descriptor.h>

#include <memory>
#include <vector>

namespace pg {

namespace pb = google::protobuf;

/// The descriptors that came from one source, with everything that they import. Immutable and thread-safe.
class SchemaPool {
public:
    /// `files` are the source's own files, as opposed to built-in ones that it only imports.
    SchemaPool(QString origin, std::shared_ptr<const pb::DescriptorPool> descriptors,
               std::vector<const pb::FileDescriptor*> files);

    /// The file or folder that the schemas came from; empty for the built-in ones.
    const QString& origin() const { return m_origin; }
    const pb::DescriptorPool& descriptors() const { return *m_descriptors; }
    const std::vector<const pb::FileDescriptor*>& files() const { return m_files; }

    /// Every message of files(), nested ones too, without the entry types of maps.
    const std::vector<const pb::Descriptor*>& messages() const { return m_messages; }

    /// Every extension that files() declare.
    const std::vector<const pb::FieldDescriptor*>& extensions() const { return m_extensions; }

private:
    void collect(const pb::Descriptor& message);

    QString m_origin;
    std::shared_ptr<const pb::DescriptorPool> m_descriptors;
    std::vector<const pb::FileDescriptor*> m_files;
    std::vector<const pb::Descriptor*> m_messages;
    std::vector<const pb::FieldDescriptor*> m_extensions;
};

using SchemaPoolPtr = std::shared_ptr<const SchemaPool>;

} // namespace pg
