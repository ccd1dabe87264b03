#include "proto/lenses/tensorflow/checkpoint.h"

#include "proto/document/lens/byte_storage.h"
#include "proto/io/file_source.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/sorted_table.h"
#include "proto/lenses/tensorflow/types.h"
#include "proto/syntax/framing.h"

#include <QFileInfo>

namespace pg {
namespace {

constexpr const char* objectGraphKey = "_CHECKPOINTABLE_OBJECT_GRAPH";

Node builtinMessage(std::string_view type, std::string bytes) {
    const SchemaSetPtr schemas = SchemaSet::builtin();
    return Node::root(Snapshot(Rope(std::move(bytes))), std::make_shared<const Interpretation>(Interpretation{
                                                            schemas, schemas->find(type), nullptr, {}}));
}

Result<Rope> loadPlainFile(const QString& path) {
    if (!QFileInfo(path).isFile())
        return Error{Error::Kind::NotFound, QObject::tr("%1 is missing.").arg(QFileInfo(path).fileName())};
    Result<LoadedFile> file = loadFile(path);
    PG_TRY(file);
    return std::move(file->bytes);
}

/// A checkpoint's data files, each loaded when it is first needed. Thread-safe.
class Shards {
public:
    Shards(QString prefix, Count count) : m_prefix(std::move(prefix)), m_count(count) {}

    Result<Rope> bytesOf(const Node& entry) {
        const Count shard = entry.child("shard_id").integer();
        const std::scoped_lock lock(m_mutex);
        if (!m_loaded.contains(shard)) {
            const auto digits = [](Count number) { return QString::number(number).rightJustified(5, '0'); };
            const Result<Rope> bytes =
                loadPlainFile(m_prefix + ".data-" + digits(shard) + "-of-" + digits(m_count));
            PG_TRY(bytes);
            m_loaded[shard] = *bytes;
        }
        const Rope& data = m_loaded[shard];
        const Offset offset = entry.child("offset").integer();
        const Offset size = entry.child("size").integer();
        if (offset < 0 || size < 0 || offset > data.size() || size > data.size() - offset)
            return Error::invalid(QObject::tr("The checkpoint's data file is cut short."));
        return data.slice({offset, offset + size});
    }

private:
    QString m_prefix;
    Count m_count;
    std::mutex m_mutex;
    std::map<Count, Rope> m_loaded;
};

Result<TensorPtr> openCheckpointEntry(const Node& entry, Shards& shards) {
    constexpr std::size_t lengthsChecksumSize = 4;
    const std::optional<TfDataType> type = TfDataType::of(entry.child("dtype").integer());
    const Dimensions shape = tfDimensions(Fields(entry).message("shape"));
    const std::optional<Count> count = elementCount(shape);
    if (!type || !count)
        return Error::invalid(QObject::tr("This variable's type has no values to show."));
    if (entry.child("slices").isPresent())
        return Error::invalid(
            QObject::tr("This variable is stored in slices, which are not put together here."));
    const Result<Rope> bytes = shards.bytesOf(entry);
    PG_TRY(bytes);
    const Error damaged =
        Error::invalid(QObject::tr("The variable's data does not match the checkpoint's index."));
    if (type->element->isString()) {
        auto strings = splitTfStrings(bytes->toString(), *count, lengthsChecksumSize);
        if (!strings)
            return damaged;
        return std::make_shared<const Tensor>(*type->element, shape,
                                              std::make_unique<StringStorage>(std::move(*strings)));
    }
    if (bytes->size() != *count * type->element->width() ||
        maskedCrc32c(bytes->span()) != entry.child("crc32c").integer())
        return damaged;
    return tensorOfBytes(*type->element, shape, *bytes);
}

/// TensorFlow 2 keys variables by their place among the objects, and keeps their names apart.
std::map<std::string, std::string> namesByKey(const std::string& objectGraphEntry, Shards& shards) {
    std::map<std::string, std::string> names;
    const Result<TensorPtr> tensor =
        openCheckpointEntry(builtinMessage("tensorflow.BundleEntryProto", objectGraphEntry), shards);
    if (!tensor || (*tensor)->count() != 1)
        return names;
    for (const Node& object :
         elementsOf(builtinMessage("tensorflow.TrackableObjectGraph", (*tensor)->element(0)).child("nodes")))
        for (const Node& attribute : elementsOf(object.child("attributes")))
            names[attribute.child("checkpoint_key").string()] = attribute.child("full_name").string();
    return names;
}

/// A name that several variables have is told apart by their keys.
void disambiguate(std::vector<Weight>& weights) {
    std::map<QString, int> uses;
    for (const Weight& weight : weights)
        ++uses[weight.name];
    for (Weight& weight : weights) {
        const QString place = QString(weight.key).remove("/.ATTRIBUTES/VARIABLE_VALUE");
        if (weight.name.isEmpty() || uses[weight.name] > 1)
            weight.name = weight.name.isEmpty() ? place : QStringLiteral("%1 (%2)").arg(weight.name, place);
    }
}

} // namespace

Result<std::vector<Weight>> readCheckpoint(const QString& prefix) {
    const Result<Rope> index = loadPlainFile(prefix + ".index");
    PG_TRY(index);
    Result<std::map<std::string, std::string>> table = readSortedTable(*index);
    PG_TRY(table);
    const Node header = builtinMessage("tensorflow.BundleHeaderProto", (*table)[""]);
    if (header.child("endianness").integer() != 0)
        return Error::invalid(QObject::tr("The checkpoint is big-endian, which is not supported."));
    const auto shards = std::make_shared<Shards>(prefix, header.child("num_shards").integer());
    std::map<std::string, std::string> names = namesByKey((*table)[objectGraphKey], *shards);

    std::vector<Weight> weights;
    for (const auto& [key, bytes] : *table) {
        if (key.empty() || key.front() == '\0' || key == objectGraphKey)
            continue;
        const Node entry = builtinMessage("tensorflow.BundleEntryProto", bytes);
        weights.push_back({QString::fromStdString(key), shortText(names[key]),
                           describeTfTensor(entry.child("dtype"), entry.child("shape")),
                           shortText(entry.child("crc32c")),
                           [entry, shards] { return openCheckpointEntry(entry, *shards); }});
    }
    disambiguate(weights);
    return weights;
}

} // namespace pg
