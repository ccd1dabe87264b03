#pragma once

#include "proto/schema/loading/load_schema.h"

#include <QTemporaryDir>

#include <google/protobuf/descriptor.pb.h>

namespace pg::test {

/// A temporary folder to lay schema sources out in.
class SchemaFolder {
public:
    /// Makes the folders on the way, and returns the absolute path.
    QString write(const QString& name, std::string_view bytes) const;
    QString path(const QString& name = {}) const;

private:
    QTemporaryDir m_folder;
};

/// The import root of shop/order.proto and shop/legacy.proto.
QString shopSchemas();

/// A compiled C++ program that uses them.
QString shopClient();

/// Runs protoc and returns its standard output. Fails the test if protoc fails.
std::string protocOutput(const QStringList& arguments, const QString& inputFile = {});

/// What protoc makes of some files, without their imports unless an argument asks for them.
pb::FileDescriptorSet compiledByProtoc(const QString& root, const QStringList& namesAndFlags);

/// By full name, from the first pool that has it; null when none has.
const pb::Descriptor* messageIn(const LoadedSchema& schema, const std::string& name);

/// One a line.
QString problemsOf(const LoadedSchema& schema);

} // namespace pg::test
