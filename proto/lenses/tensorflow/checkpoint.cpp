#include "proto/lenses/tensorflow/checkpoint.h"

#include "proto/document/lens/byte_storage.h"
#include "proto/io/file_source.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/checkpoint_slices.h"
#include "proto/lenses/tensorflow/sorted_table.h"
#include "proto/lenses/tensorflow/types.h"
#include "proto/schema/literal.h"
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

Error damagedVariable() {
    return Error::invalid(QObject::tr("The variable's data does not match the checkpoint's index."));
}

Result<TensorPtr> tensorOfEntry(const Node& entry, const ElementType& type, const Dimensions& shape,
                                const Rope& bytes) {
    constexpr std::size_t lengthsChecksumSize = 4;
    const Count count = elementCount(shape).value_or(0);
    if (type.isString()) {
        auto strings = splitTfStrings(bytes.toString(), count, lengthsChecksumSize);
        if (!strings)
            return damagedVariable();
        return std::make_shared<const Tensor>(type, shape,
                                              std::make_unique<StringStorage>(std::move(*strings)));
    }
    if (bytes.size() != count * type.width() || maskedCrc32c(bytes.span()) != entry.child("crc32c").integer())
        return damagedVariable();
    return tensorOfBytes(type, shape, bytes);
}

/// A checkpoint's index, with its data files. Thread-safe.
class Checkpoint {
public:
    Checkpoint(const QString& prefix, Count shardCount, std::map<std::string, std::string> index)
        : m_index(std::move(index)), m_shards(prefix, shardCount) {}

    const std::map<std::string, std::string>& index() const { return m_index; }

    /// Null when the index lacks the key.
    Node entry(const std::string& key) const {
        const auto found = m_index.find(key);
        return found == m_index.end() ? Node() : builtinMessage("tensorflow.BundleEntryProto", found->second);
    }

    Result<TensorPtr> open(const std::string& key, bool isSlice = false) {
        const Node listed = entry(key);
        if (!listed)
            return damagedVariable();
        const std::optional<TfDataType> type = TfDataType::of(listed.child("dtype").integer());
        const Dimensions shape = tfDimensions(Fields(listed).message("shape"));
        if (!type || !elementCount(shape))
            return Error::invalid(QObject::tr("This variable's type has no values to show."));
        if (const Node slices = listed.child("slices"); slices.isPresent() && !isSlice)
            return openSlices(key, slices, *type->element, shape);
        const Result<Rope> bytes = m_shards.bytesOf(listed);
        PG_TRY(bytes);
        return tensorOfEntry(listed, *type->element, shape, *bytes);
    }

private:
    Result<TensorPtr> openSlices(const std::string& key, const Node& list, const ElementType& type,
                                 const Dimensions& shape) {
        constexpr Count mostSlices = 10000;
        if (list.count() > mostSlices)
            return Error{Error::Kind::Limit,
                         QObject::tr("A variable in more than %L1 slices is not read.").arg(mostSlices)};
        std::vector<StoredSlice> slices;
        std::map<Count, std::pair<double, double>> takenAndReached; // By shard.
        for (const Node& message : elementsOf(list)) {
            const VariableSlice slice = VariableSlice::of(message);
            const std::string sliceKey = slice.keyFor(key);
            // Slices that shared their bytes would have the file read thousands of times.
            const Node listed = entry(sliceKey);
            const auto size = static_cast<double>(listed.child("size").integer());
            auto& [taken, reached] = takenAndReached[listed.child("shard_id").integer()];
            reached = std::max(reached, static_cast<double>(listed.child("offset").integer()) + size);
            if (taken += size; taken > reached)
                return damagedVariable();
            const Result<TensorPtr> values = open(sliceKey, true);
            PG_TRY(values);
            slices.push_back({slice.start, *values});
        }
        if (TensorPtr whole = joinSlices(type, shape, std::move(slices)))
            return whole;
        return Error::invalid(
            QObject::tr("The checkpoint's slices of this variable do not make up its shape."));
    }

    std::map<std::string, std::string> m_index;
    Shards m_shards;
};

struct CheckpointObject {
    std::string name;
    Count index = 0; ///< Also in the model's object graph.
};

/// TensorFlow 2 keys variables by their place among the objects, and keeps their names apart.
std::map<std::string, CheckpointObject> objectsByKey(Checkpoint& checkpoint) {
    std::map<std::string, CheckpointObject> objects;
    const Result<TensorPtr> tensor = checkpoint.open(objectGraphKey);
    if (!tensor || (*tensor)->count() != 1)
        return objects;
    for (const Node& object :
         elementsOf(builtinMessage("tensorflow.TrackableObjectGraph", (*tensor)->element(0)).child("nodes")))
        for (const Node& attribute : elementsOf(object.child("attributes")))
            objects[attribute.child("checkpoint_key").string()] = {attribute.child("full_name").string(),
                                                                   object.index()};
    return objects;
}

/// `object` is null for TensorFlow 1, which keys a variable by the name of its node.
Weight weightAt(const std::shared_ptr<Checkpoint>& checkpoint, const std::string& key,
                const CheckpointObject* object) {
    const Node entry = checkpoint->entry(key);
    const std::string quotedKey = formatLiteral(FieldType::plain(ValueType::String), Value::ofString(key));
    return {QString::fromStdString(key),
            object ? shortText(object->name) : QString(),
            describeTfTensor(entry.child("dtype"), entry.child("shape")),
            shortText(entry.child("crc32c")),
            [checkpoint, key] { return checkpoint->open(key); },
            object ? "object_graph_def.nodes[" + std::to_string(object->index) + ']'
                   : "graph_def.node[name=" + quotedKey + ']'};
}

bool isOfTheModelItself(const Weight& weight) {
    return !weight.key.startsWith("optimizer/") && !weight.key.startsWith("keras_api/") &&
           !weight.key.contains("/.OPTIMIZER_SLOT/");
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
    const auto checkpoint =
        std::make_shared<Checkpoint>(prefix, header.child("num_shards").integer(), std::move(*table));
    const std::map<std::string, CheckpointObject> objects = objectsByKey(*checkpoint);
    std::vector<Weight> weights;
    for (const auto& [key, entry] : checkpoint->index()) {
        const bool isHeaderOrSlice = key.empty() || key.front() == '\0';
        if (!isHeaderOrSlice && key != objectGraphKey)
            weights.push_back(weightAt(checkpoint, key, objects.contains(key) ? &objects.at(key) : nullptr));
    }
    std::ranges::stable_sort(weights, std::greater(), isOfTheModelItself);
    disambiguate(weights);
    return weights;
}

} // namespace pg
