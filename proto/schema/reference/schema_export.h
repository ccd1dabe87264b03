#pragma once

#include "proto/io/result.h"
#include "proto/schema/schema_pool.h"

#include <QStringList>

#include <map>

namespace pg {

/// Some schema files, ready to be written out. Their pools must outlive it.
class SchemaExport {
public:
    explicit SchemaExport(const std::vector<const pb::FileDescriptor*>& files);

    /// The own files of all the pools.
    explicit SchemaExport(const std::vector<SchemaPoolPtr>& pools);

    /// Names that more than one of the files has. Only the first version of each is exported.
    const QStringList& repeatedNames() const { return m_repeatedNames; }

    /// How many files were asked for, without their imports.
    Count fileCount() const { return std::ssize(m_files); }

    /// The source of the files that were asked for. Where there are several, a comment names each.
    std::string protoSource() const;

    /// A serialized FileDescriptorSet, imports included, as `protoc --include_imports` writes it.
    std::string descriptorSet() const;

    /// Writes each file, and each import but protobuf's own, to its import path under a folder, so that
    /// protoc compiles them. Writes nothing when a name leads out of the folder or a different file is there
    /// already.
    Status writeProtoFolder(const QString& folder) const;

private:
    void addWithImports(const pb::FileDescriptor& file,
                        std::map<std::string, const pb::FileDescriptor*>& chosen);

    std::vector<const pb::FileDescriptor*> m_files;
    std::vector<const pb::FileDescriptor*> m_withImports; ///< Each after those that it imports.
    QStringList m_repeatedNames;
};

} // namespace pg
