#include "proto/schema/loading/descriptor_set.h"

#include "proto/io/compression.h"
#include "proto/schema/loading/text_errors.h"
#include "proto/schema/recovery/recover.h"

#include <google/protobuf/util/json_util.h>

namespace pg {
namespace {

constexpr std::size_t largestDescriptorSet = 256 << 20;

/// Almost any bytes parse as a set, so its files must also look like files.
bool isPlausibleSet(const pb::FileDescriptorSet& set) {
    const auto isNamed = [](const pb::FileDescriptorProto& file) {
        return !file.name().empty() &&
               std::ranges::none_of(file.name(), [](unsigned char c) { return c < ' '; });
    };
    const auto definesSomething = [](const pb::FileDescriptorProto& file) {
        return file.name().ends_with(".proto") ||
               (file.message_type_size() > 0 && file.message_type(0).field_size() > 0 &&
                file.message_type(0).field(0).has_number());
    };
    return std::ranges::all_of(set.file(), isNamed) && std::ranges::any_of(set.file(), definesSomething);
}

Status parseTextSet(const std::string& text, const QString& path, pb::FileDescriptorSet& set) {
    if (const std::size_t first = text.find_first_not_of(" \t\r\n");
        first == std::string::npos || text[first] != '{')
        return parseSchemaText(text, path, set);
    pb::util::JsonParseOptions options;
    options.ignore_unknown_fields = true;
    const auto status = pb::util::JsonStringToMessage(text, &set, options);
    if (status.ok())
        return {};
    return Error{Error::Kind::Invalid, QString::fromStdString(std::string(status.message())), {path}};
}

std::optional<std::string> unwrapped(std::string_view bytes) {
    if (codecOf(bytes)) {
        const Rope rope{std::string(bytes)};
        Result<std::string> inflated = inflateFrame(rope.span());
        return inflated ? std::optional(*std::move(inflated)) : std::nullopt;
    }
    const QByteArray text = QByteArray::fromStdString(asUtf8(bytes)).simplified().replace(' ', "");
    const auto decoded = QByteArray::fromBase64Encoding(text, QByteArray::AbortOnBase64DecodingErrors);
    return decoded ? std::optional(decoded.decoded.toStdString()) : std::nullopt;
}

} // namespace

Status readDescriptorSet(std::string_view bytes, const QString& path, Findings& findings) {
    if (bytes.size() > largestDescriptorSet)
        return Error{Error::Kind::Limit, QObject::tr("A descriptor set may have at most 256 MB."), {path}};
    pb::FileDescriptorSet set;
    if (!set.ParsePartialFromArray(bytes.data(), static_cast<int>(bytes.size())) || !isPlausibleSet(set)) {
        const Status text = parseTextSet(asUtf8(bytes), path, set);
        if (!text) {
            recoverFromBinary(bytes, path, findings);
            if (findings.files.empty())
                return text;
            if (findings.problems.empty())
                findings.problems.push_back(
                    {Error::Kind::Invalid,
                     QObject::tr(
                         "This descriptor set was cut or is damaged, so some of its files may be missing."),
                     {path}});
            return {};
        }
    }
    if (isPlausibleSet(set)) {
        for (pb::FileDescriptorProto& file : *set.mutable_file())
            findings.add(std::move(file), path, SchemaFile::Rank::DescriptorSet);
    }
    return {};
}

void recoverFromAnything(std::string_view bytes, const QString& path, Findings& findings,
                         Progress& progress) {
    std::optional<std::string> inner;
    if (bytes.size() <= largestDescriptorSet) {
        inner = unwrapped(bytes);
        if (inner)
            bytes = *inner;
        Findings asSet;
        if (readDescriptorSet(bytes, path, asSet) && !asSet.files.empty() && asSet.problems.empty())
            return findings.append(std::move(asSet));
        recoverFromCode(asUtf8(bytes), path, findings);
    }
    if (findings.files.empty())
        recoverFromBinary(bytes, path, findings, progress);
}

} // namespace pg
