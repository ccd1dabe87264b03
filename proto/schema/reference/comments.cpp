#include "proto/schema/reference/comments.h"

#include "proto/schema/builtin.h"

#include <QStringList>

namespace pg {
namespace {

QString withoutCommentMargins(const std::string& comment) {
    QStringList lines = QString::fromStdString(comment).split(u'\n');
    for (QString& line : lines) {
        if (line.startsWith(u' '))
            line.remove(0, 1);
        if (line.endsWith(u'\r'))
            line.chop(1);
    }
    return lines.join(u'\n').trimmed();
}

/// `find` is the pool's function that looks this kind of definition up by its full name.
template <typename Definition, typename Find>
QString commentOrBuiltin(const Definition* definition, Find find) {
    if (!definition)
        return {};
    pb::SourceLocation location;
    if (!definition->GetSourceLocation(&location)) {
        const std::string name(definition->full_name());
        if (!(builtinSchemas()->descriptors().*find)(name) ||
            !(commentedBuiltinSchemas()->descriptors().*find)(name)->GetSourceLocation(&location))
            return {};
    }
    return withoutCommentMargins(location.leading_comments + location.trailing_comments);
}

} // namespace

QString commentOf(const pb::Descriptor* message) {
    return commentOrBuiltin(message, &pb::DescriptorPool::FindMessageTypeByName);
}

QString commentOf(const pb::FieldDescriptor* field) {
    return commentOrBuiltin(field, &pb::DescriptorPool::FindFieldByName);
}

QString commentOf(const pb::EnumDescriptor* enumeration) {
    return commentOrBuiltin(enumeration, &pb::DescriptorPool::FindEnumTypeByName);
}

QString commentOf(const pb::EnumValueDescriptor* value) {
    return commentOrBuiltin(value, &pb::DescriptorPool::FindEnumValueByName);
}

} // namespace pg
