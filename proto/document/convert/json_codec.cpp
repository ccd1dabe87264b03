#include "proto/document/convert/json_codec.h"

#include "proto/document/node.h"
#include "proto/schema/compat.h"

#include <QJsonDocument>
#include <QRegularExpression>

#include <google/protobuf/descriptor_database.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/json_util.h>

namespace pg {
namespace {

constexpr std::size_t mostForLibprotobuf = std::numeric_limits<int>::max();

Error tooLargeForJson() {
    return {
        Error::Kind::Limit,
        QObject::tr("JSON goes through libprotobuf, which takes no message of 2 GiB or more. Use the text "
                    "or the binary format."),
        {}};
}

/// libprotobuf varies the spaces in its messages at random.
template <typename LibraryStatus>
QString messageOf(const LibraryStatus& status) {
    return QString::fromStdString(std::string(status.message())).simplified();
}

/// Current releases say where they stopped. Of the failures of 3.21, Qt can place those of syntax.
Error placedJsonError(QString message, std::string_view json) {
    static const QRegularExpression place(R"(,? near \d+:\d+ \(offset (\d+)\))");
    static const QRegularExpression preamble(R"(^invalid JSON:? ?)");
    Location where;
    if (const QRegularExpressionMatch found = place.match(message); found.hasMatch()) {
        where.offset = found.captured(1).toLongLong();
    } else {
        QJsonParseError syntax{};
        if (QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), std::ssize(json)), &syntax).isNull())
            where.offset = syntax.offset;
    }
    return {Error::Kind::Invalid, message.remove(place).remove(preamble), where};
}

/// Protobuf 3.21 reads `-0` as an integer and so drops its sign, though it writes a negative zero that way.
std::optional<std::string> withNegativeZerosSpeltOut(std::string_view json) {
    if (PG_PROTOBUF_HAS_EDITIONS || json.find("-0") == std::string_view::npos)
        return std::nullopt;
    std::string spelt;
    bool isInString = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        spelt += json[i];
        if (isInString && json[i] == '\\' && i + 1 < json.size()) {
            spelt += json[++i];
        } else if (json[i] == '"') {
            isInString = !isInString;
        } else if (!isInString && spelt.ends_with("-0")) {
            const bool isExponent = i >= 2 && (json[i - 2] == 'e' || json[i - 2] == 'E');
            if (!isExponent && json.substr(i + 1, 1).find_first_of(".eE0123456789") == std::string_view::npos)
                spelt += ".0";
        }
    }
    return spelt;
}

using Databases = std::vector<std::unique_ptr<pb::DescriptorDatabase>>;

Databases databasesFor(const MessageType& type) {
    Databases databases;
    databases.push_back(std::make_unique<pb::DescriptorPoolDatabase>(*type.descriptor().file()->pool()));
    for (const SchemaPoolPtr& pool : type.schemas().pools())
        databases.push_back(std::make_unique<pb::DescriptorPoolDatabase>(pool->descriptors()));
    return databases;
}

std::vector<pb::DescriptorDatabase*> pointersTo(const Databases& databases) {
    std::vector<pb::DescriptorDatabase*> pointers;
    pointers.reserve(databases.size());
    for (const auto& database : databases)
        pointers.push_back(database.get());
    return pointers;
}

} // namespace

/// The converter looks for types only in the pool of the message, so this one pool draws on all the others.
struct JsonCodec::Library {
    explicit Library(const MessageType& type)
        : databases(databasesFor(type)), merged(pointersTo(databases)), pool(&merged) {
        pool.AllowUnknownDependencies();
        const pb::Descriptor* rebuilt = pool.FindMessageTypeByName(type.fullName());
        prototype = factory.GetPrototype(rebuilt ? rebuilt : &type.descriptor());
    }

    Databases databases;
    pb::MergedDescriptorDatabase merged;
    pb::DescriptorPool pool;
    pb::DynamicMessageFactory factory;
    const pb::Message* prototype = nullptr;
};

JsonCodec::JsonCodec(const MessageType& type) : m_type(type), m_library(std::make_unique<Library>(type)) {}

JsonCodec::~JsonCodec() = default;

bool JsonCodec::knows(const MessageType& type) const {
    return m_library->prototype->GetDescriptor()->file()->pool()->FindMessageTypeByName(type.fullName());
}

Result<std::string> JsonCodec::toJson(std::string_view wire, Layout layout) const {
    if (wire.size() >= mostForLibprotobuf)
        return tooLargeForJson();
    pb::Arena arena;
    pb::Message* message = m_library->prototype->New(&arena);
    pb::io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(wire.data()),
                                   static_cast<int>(wire.size()));
    input.SetRecursionLimit(2 * maxDepth);
    if (!message->MergePartialFromCodedStream(&input))
        return Error::invalid(QObject::tr("libprotobuf cannot parse this message, so it cannot become JSON. "
                                          "Check it for problems."));
    pb::util::JsonPrintOptions options;
    options.add_whitespace = layout == Layout::Indented;
    std::string json;
    if (const auto status = pb::util::MessageToJsonString(*message, &json, options); !status.ok())
        return Error::invalid(
            QObject::tr("JSON cannot hold one of the values (%1). Correct it, or use the text "
                        "format.")
                .arg(messageOf(status)));
    if (!json.ends_with('\n'))
        json += '\n';
    return json;
}

Result<std::string> JsonCodec::toWire(std::string_view json, UnknownKeys unknownKeys) const {
    if (json.size() >= mostForLibprotobuf)
        return tooLargeForJson();
    pb::Arena arena;
    pb::Message* message = m_library->prototype->New(&arena);
    pb::util::JsonParseOptions options;
    options.ignore_unknown_fields = unknownKeys == UnknownKeys::Skip;
    const std::optional<std::string> spelt = withNegativeZerosSpeltOut(json);
    const std::string_view input = spelt ? *spelt : json;
    if (const auto status = pb::util::JsonStringToMessage({input.data(), input.size()}, message, options);
        !status.ok())
        return placedJsonError(messageOf(status), json);

    std::string wire;
    {
        pb::io::StringOutputStream stream(&wire);
        pb::io::CodedOutputStream output(&stream);
        output.SetSerializationDeterministic(true);
        if (!message->SerializePartialToCodedStream(&output))
            return tooLargeForJson();
    }
    return wire;
}

} // namespace pg
