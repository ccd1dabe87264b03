#include "proto/schema/detection/hints.h"

#include "proto/syntax/wire_reader.h"

#include <QFileInfo>

#include <array>

namespace pg {
namespace {

struct FileType {
    std::string_view fullName;
    std::array<std::string_view, 3> nameParts; ///< Any of them in a file's name, in lower case.
    bool isUsualInTfRecords = false;
    double rarity = 0; ///< In bits. It settles which of two types takes a file that both can read.
};

constexpr auto fileTypes = std::to_array<FileType>({
    {"tensorflow.SavedModel", {"saved_model"}},
    {"tensorflow.MetaGraphDef", {".meta", "meta_graph"}},
    {"tensorflow.GraphDef", {"graph", "frozen"}},
    {"tensorflow.OpList", {"ops."}},
    {"tensorflow.Event", {"tfevents"}, true},
    {"tensorflow.Example", {"example"}, true},
    {"tensorflow.SequenceExample", {"sequence"}, true, 3.5},
    {"tensorflow.FingerprintDef", {"fingerprint"}},
    {"tensorflow.CheckpointState", {"checkpoint"}},
    {"tensorflow.CollectionDef", {"collection"}, false, 2},
    {"tensorflow.TensorProto", {"tensor."}, false, 2},
    {"tensorflow.ConfigProto", {}, false, 2},
    {"tensorflow.RunMetadata", {"run_meta"}, false, 2},
    {"tensorboard.projector.ProjectorConfig", {"projector"}},
    {"third_party.tensorflow.python.keras.protobuf.SavedMetadata", {"keras_metadata"}},
    {"third_party.tensorflow.tools.api.TFAPIObject", {"tensorflow."}},
    {"onnx.ModelProto", {".onnx"}},
    {"onnx.TensorProto", {"input_", "output_"}},
    {"onnx.SequenceProto", {"input_", "output_"}},
    {"onnx.OptionalProto", {"input_", "output_"}, false, 3.5},
    {"onnx.MapProto", {"input_", "output_"}, false, 3.5},
    {"google.protobuf.FileDescriptorSet", {".protoset", ".desc", ".fds"}},
    {"google.protobuf.FileDescriptorProto", {}, false, 2},
    {"perftools.profiles.Profile", {"prof"}},
    {"sentencepiece.ModelProto", {".model", ".spm"}},
    {"transit_realtime.FeedMessage", {"gtfs", "vehicle", "trip"}},
    {"vector_tile.Tile", {".mvt", ".pbf"}},
});

std::string headerNameIn(const Span& text) {
    const QByteArray start = QByteArray::fromStdString(text.prefix(4 << 10).toString());
    constexpr std::string_view label = "proto-message:";
    for (const QByteArray& line : start.split('\n')) {
        const QByteArray comment = line.mid(line.indexOf('#') + 1).simplified();
        if (line.contains('#') && comment.startsWith(label.data())) {
            const QByteArray name = comment.mid(label.size()).trimmed().split(' ').front();
            return name.mid(name.startsWith('.') ? 1 : 0).toStdString();
        }
    }
    return {};
}

/// Whether a payload holds as many elements, of a usual width, as the numbers in field 1 multiply to.
bool hasDimensionsAndData(const Span& message) {
    double elements = 1;
    WireReader reader(message);
    Field field;
    for (int i = 0; i < 16 && reader.next(field); ++i) {
        if (field.number == 1 && field.form == Form::Varint)
            elements *= static_cast<double>(field.bits);
        std::uint64_t length = 0; // As declared, which survives a cut.
        if (field.form == Form::Bytes)
            readVarint(message.sub(field.mark, field.value.begin).toString(), length);
        const double width = static_cast<double>(length) / std::max(elements, 1.0);
        const bool isData = field.form == Form::Bytes && (field.number == 4 || field.number == 9);
        if (isData && elements > 1 && (width == 1 || width == 2 || width == 4 || width == 8))
            return true;
    }
    return false;
}

std::string_view typeToldByValues(const Span& message) {
    if (hasDimensionsAndData(message))
        return "onnx.TensorProto";
    const bool hasUnknownPiece = message.prefix(128).toString().find("\x05<unk>\x15") != std::string::npos;
    return hasUnknownPiece ? "sentencepiece.ModelProto" : "";
}

} // namespace

TypeHints TypeHints::of(const Span& content, Syntax syntax, const QString& path) {
    return {QFileInfo(path).fileName().toLower().toStdString(),
            syntax == Syntax::Text ? headerNameIn(content) : std::string(), syntax,
            syntax == Syntax::Wire ? typeToldByValues(content) : ""};
}

bool TypeHints::headerNames(std::string_view fullName) const {
    return !headerName.empty() && fullName.ends_with(headerName) &&
           (fullName.size() == headerName.size() || fullName[fullName.size() - headerName.size() - 1] == '.');
}

std::optional<double> TypeHints::favour(std::string_view fullName) const {
    const auto type = std::ranges::find(fileTypes, fullName, &FileType::fullName);
    if (type == fileTypes.end())
        return std::nullopt;
    const bool isNamed = std::ranges::any_of(type->nameParts, [&](std::string_view part) {
        return !part.empty() && fileName.find(part) != std::string::npos;
    });
    return (isNamed ? 6 : 0) + (toldByValues == fullName ? 6 : 0) +
           (syntax == Syntax::TfRecord && type->isUsualInTfRecords ? 5 : 0) - type->rarity;
}

} // namespace pg
