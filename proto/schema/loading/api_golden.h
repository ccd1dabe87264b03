#pragma once

#include "proto/schema/loading/schema_file.h"

namespace pg {

/// A message as an API golden file records it: with no file, package, imports or syntax.
struct ApiGolden {
    QString path;
    std::string apiName; ///< Its dotted name in Python, which need not be its name in protobuf.
    pb::DescriptorProto message;
};

Result<ApiGolden> readApiGolden(std::string_view text, const QString& path);

/// A message that is also built in takes the place of that one in a copy of its file, since the two may refer
/// to each other. Any other gets a file of its own.
Findings filesOfGoldens(const std::vector<ApiGolden>& goldens);

} // namespace pg
