#include "proto/schema/recovery/carver.h"

#include "proto/io/varint.h"
#include "proto/syntax/text_literal.h"

#include <limits>

namespace pg {
namespace {

using FileProto = google::protobuf::FileDescriptorProto;

constexpr std::string_view protoSuffix = ".proto";
constexpr std::size_t longestImportPath = 400;

// Not in every release's generated header.
constexpr int editionNumber = 14;
constexpr int optionImportNumber = 15;

bool isPathByte(char byte) {
    return static_cast<unsigned char>(byte) >= ' ';
}

bool isImportPath(std::string_view text) {
    return text.ends_with(protoSuffix) && std::ranges::all_of(text, isPathByte);
}

bool isDottedName(std::string text) {
    std::ranges::replace(text, '.', '_');
    return isIdentifier(text);
}

/// Where the tag is of a name that ends at `end`. The length's own bytes may look like part of the name.
std::size_t startOfName(std::string_view bytes, std::size_t end, std::size_t from) {
    for (std::size_t length = protoSuffix.size() + 1; length <= longestImportPath && from + length + 2 <= end;
         ++length) {
        if (!isPathByte(bytes[end - length]))
            break;
        std::string header = "\n";
        appendVarint(header, length);
        if (bytes.substr(from, end - length - from).ends_with(header))
            return end - length - header.size();
    }
    return std::string_view::npos;
}

/// One field at the top of a descriptor. Every one has a tag of one byte.
struct CarvedField {
    int number = 0;
    std::uint64_t value = 0; ///< Or the length.
    std::string_view payload;
    std::string_view whole; ///< Empty when the bytes end inside it.
};

bool isVarintField(int number) {
    return number == FileProto::kPublicDependencyFieldNumber ||
           number == FileProto::kWeakDependencyFieldNumber || number == editionNumber;
}

std::optional<CarvedField> carveField(std::string_view bytes) {
    const auto tag = static_cast<unsigned char>(bytes.front());
    CarvedField field{tag >> 3};
    if (field.number == 0 || field.number > optionImportNumber ||
        (tag & 7) != (isVarintField(field.number) ? 0 : 2))
        return std::nullopt;
    const std::size_t header = 1 + readVarint(bytes.substr(1), field.value, maxTagOrLengthSize);
    const std::uint64_t length = isVarintField(field.number) ? 0 : field.value;
    if (header > 1 &&
        length <= std::min<std::uint64_t>(bytes.size() - header, std::numeric_limits<int>::max() / 2)) {
        field.payload = bytes.substr(header, length);
        field.whole = bytes.substr(0, header + length);
    }
    return field;
}

/// Generators write the fields in the order of their numbers.
bool mayFollow(int number, int previous) {
    const bool isRepeated =
        (number >= FileProto::kDependencyFieldNumber && number <= FileProto::kExtensionFieldNumber) ||
        number == FileProto::kPublicDependencyFieldNumber ||
        number == FileProto::kWeakDependencyFieldNumber || number == optionImportNumber;
    return number > previous || (number == previous && isRepeated);
}

/// `part` holds this field alone, and `file` those before it.
bool makesSense(const CarvedField& field, const FileProto& part, const FileProto& file) {
    switch (field.number) {
    case FileProto::kNameFieldNumber:
    case FileProto::kDependencyFieldNumber:
    case optionImportNumber: return isImportPath(field.payload);
    case FileProto::kPackageFieldNumber: return field.payload.empty() || isDottedName(part.package());
    case FileProto::kMessageTypeFieldNumber: return isIdentifier(part.message_type(0).name());
    case FileProto::kEnumTypeFieldNumber: return isIdentifier(part.enum_type(0).name());
    case FileProto::kServiceFieldNumber: return isIdentifier(part.service(0).name());
    case FileProto::kExtensionFieldNumber: return isIdentifier(part.extension(0).name());
    case FileProto::kOptionsFieldNumber: return part.options().IsInitialized();
    case FileProto::kSourceCodeInfoFieldNumber: return part.source_code_info().location_size() > 0;
    case FileProto::kPublicDependencyFieldNumber:
    case FileProto::kWeakDependencyFieldNumber: return std::cmp_less(field.value, file.dependency_size());
    case FileProto::kSyntaxFieldNumber:
        return field.payload == "proto2" || field.payload == "proto3" || field.payload == "editions";
    case editionNumber: return file.syntax() == "editions";
    default: return false;
    }
}

bool isMoreThanAName(const FileProto& file) {
    return file.message_type_size() + file.enum_type_size() + file.service_size() + file.extension_size() +
                   file.dependency_size() >
               0 ||
           file.has_syntax();
}

} // namespace

std::size_t findDescriptor(std::string_view bytes, std::size_t from) {
    for (std::size_t at = bytes.find(protoSuffix, from); at != std::string_view::npos;
         at = bytes.find(protoSuffix, at + 1)) {
        if (const std::size_t start = startOfName(bytes, at + protoSuffix.size(), from);
            start != std::string_view::npos)
            return start;
    }
    return std::string_view::npos;
}

std::optional<Carving> carveDescriptor(std::string_view bytes) {
    Carving carving;
    for (int previous = 0; carving.size < bytes.size();) {
        const std::optional<CarvedField> field = carveField(bytes.substr(carving.size));
        if (!field || !mayFollow(field->number, previous))
            break;
        carving.ranOut = field->whole.empty();
        FileProto part;
        if (carving.ranOut ||
            !part.ParsePartialFromArray(field->whole.data(), static_cast<int>(field->whole.size())) ||
            !makesSense(*field, part, carving.file))
            break;
        carving.file.MergeFrom(part);
        carving.size += field->whole.size();
        previous = field->number;
    }
    if (!carving.file.has_name() || !isMoreThanAName(carving.file))
        return std::nullopt;
    return carving;
}

} // namespace pg
