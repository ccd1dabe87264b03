#include "proto/schema/loading/text_errors.h"

#include <google/protobuf/text_format.h>

namespace pg {

Status parseSchemaText(const std::string& text, const QString& path, pb::Message& message) {
    TextErrors errors;
    pb::TextFormat::Parser parser;
    parser.RecordErrorsTo(&errors);
    parser.AllowUnknownField(true);
    parser.AllowUnknownExtension(true);
    parser.SetRecursionLimit(100);
    if (parser.ParseFromString(text, &message))
        return {};
    if (errors.entries().empty())
        return Error{Error::Kind::Invalid, QObject::tr("This is not valid text format."), {path}};
    const TextErrors::Entry& first = errors.entries().front();
    return Error{Error::Kind::Invalid,
                 first.message,
                 {.file = path, .line = first.line + 1, .column = first.column + 1}};
}

} // namespace pg
