#include "proto/document/summary.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/support/summary_table.h"
#include "proto/lenses/tensorflow/types.h"

#include <QDateTime>

namespace pg {
namespace {

QString tfName(const Node& message) {
    return shortText(message.child("name"));
}

QString tfTensor(const Node& tensor) {
    return dotted(
        {describeTfTensor(tensor.child("dtype"), tensor.child("tensor_shape")), tensorPreview(tensor)});
}

QString tfNode(const Node& node) {
    return dotted({tfName(node), shortText(node.child("op"))});
}

/// The one list that an attribute's ListValue uses.
QString tfAttributeList(const Node& lists) {
    const std::vector<Node> children = lists.children();
    if (children.size() != 1 || !children.front().hasElements())
        return children.empty() ? QStringLiteral("[]") : QString();
    const Node& list = children.front();
    if (!list.field() || !list.field()->message)
        return summarize(list);
    constexpr Count most = 6;
    QStringList parts;
    for (const Node& element : elementsOf(list, most))
        parts << summarize(element);
    return '[' + parts.join(", ") + (list.count() > most ? QStringLiteral(", …]") : "]");
}

QString tfCollection(const Node& collection) {
    const Node member = activeMember(collection);
    const Node list = member.child("value");
    if (!list)
        return {};
    const bool holdsMessages = list.at(0).hasFields();
    const QString kind = holdsMessages ? QString::fromStdString(list.at(0).typeName()) : QString();
    return dotted({QString::fromStdString(member.name()),
                   holdsMessages ? counted(list, "× " + kind, "× " + kind)
                                 : counted(list, QObject::tr("value"), QObject::tr("values")),
                   holdsMessages || list.count() == 0 ? QString() : summarize(list)});
}

QString tfFunctionCount(const Node& library) {
    const Node functions = library.child("function");
    return functions.isPresent() ? counted(functions, QObject::tr("function"), QObject::tr("functions"))
                                 : QString();
}

QString tfGraph(const Node& graph) {
    return dotted({counted(graph.child("node"), QObject::tr("node"), QObject::tr("nodes")),
                   tfFunctionCount(graph.child("library"))});
}

QString tfFunction(const Node& function) {
    return dotted({tfName(function.child("signature")),
                   counted(function.child("node_def"), QObject::tr("node"), QObject::tr("nodes"))});
}

QString tfMetaInfo(const Node& info) {
    const QString version = shortText(info.child("tensorflow_version"));
    return dotted({listText(info.child("tags")), version.isEmpty() ? version : "TensorFlow " + version});
}

QString tfMetaGraph(const Node& model) {
    return dotted({tfMetaInfo(model.child("meta_info_def")), tfGraph(model.child("graph_def"))});
}

QString tfTensorInfo(const Node& info) {
    if (!info.child("dtype").isPresent() && !info.child("tensor_shape").isPresent())
        return tfName(info);
    return dotted({tfName(info), describeTfTensor(info.child("dtype"), info.child("tensor_shape"))});
}

QString tfTensorSpec(const Node& spec) {
    return dotted({tfName(spec), describeTfTensor(spec.child("dtype"), spec.child("shape"))});
}

QString tfSignature(const Node& signature) {
    return QStringLiteral("(%1) → (%2)")
        .arg(listText(signature.child("inputs")), listText(signature.child("outputs")));
}

QString tfObjectReference(const Node& reference) {
    return shortText(reference.child("local_name")) + QStringLiteral(" → ") +
           shortText(reference.child("node_id"));
}

QString tfSavedObject(const Node& object) {
    for (const Node& child : object.children()) {
        if (child.field() && child.field()->isInOneof && !child.isOverridden()) {
            const Node identifier = child.child("identifier");
            return dotted({QString::fromStdString(child.name()),
                           identifier ? shortText(identifier) : summarize(child)});
        }
    }
    return {};
}

QString kerasObject(const Node& object) {
    return dotted({shortText(object.child("node_path")), shortText(object.child("identifier"))});
}

QString tfImage(const Node& image) {
    return QObject::tr("%1 × %2 image")
        .arg(shortText(image.child("width")), shortText(image.child("height")));
}

QString tfHistogram(const Node& histogram) {
    return QObject::tr("histogram of %1 values from %2 to %3")
        .arg(shortText(histogram.child("num")), shortText(histogram.child("min")),
             shortText(histogram.child("max")));
}

QString tfSummaryValue(const Node& value) {
    const QString tag = shortText(value.child("tag"));
    const Node tensor = value.child("tensor");
    if (tensor.isPresent()) {
        const QString preview =
            tensor.child("tensor_shape").child("dim").count() == 0 ? tensorPreview(tensor) : QString();
        return preview.isEmpty()
                   ? dotted({tag, describeTfTensor(tensor.child("dtype"), tensor.child("tensor_shape"))})
                   : tag + " = " + preview;
    }
    for (const char* name : {"simple_value", "image", "histo"})
        if (const Node member = value.child(name); member.isPresent())
            return member.hasFields() ? dotted({tag, summarize(member)}) : tag + " = " + summarize(member);
    return tag;
}

QString tfSummary(const Node& summary) {
    constexpr Count most = 4;
    QStringList parts;
    for (const Node& value : elementsOf(summary.child("value"), most))
        parts << tfSummaryValue(value);
    return parts.join(", ") + (summary.child("value").count() > most ? QStringLiteral(", …") : "");
}

/// Records differ in their values, so the short ones come first, and the long ones by name alone.
QString tfFeatures(const Node& features) {
    constexpr Count most = 12;
    constexpr Offset shortEnough = 64;
    QStringList withValues;
    QStringList named;
    for (const Node& feature : elementsOf(features.child("feature"), most)) {
        const Node member = feature.size() <= shortEnough ? activeMember(feature) : Node();
        const Node values = member ? member.child("value") : Node();
        if (values)
            withValues << shortText(keyOf(feature)) + ": " +
                              summarize(values.count() == 1 ? values.at(0) : values);
        else
            named << shortText(keyOf(feature));
    }
    return (withValues + named).join(", ") +
           (features.child("feature").count() > most ? QStringLiteral(", …") : "");
}

QString tfWallTime(const Node& seconds) {
    constexpr double year10000 = 253402300800;
    const Result<Value> value = seconds.value();
    if (!value || !(value->approximate() > 0 && value->approximate() < year10000))
        return {};
    const QDateTime time = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(value->approximate())).toUTC();
    return QStringLiteral("%1 (%2)").arg(shortText(seconds), time.toString(Qt::ISODate));
}

QString tfEvent(const Node& event) {
    const QString step = QObject::tr("step %1").arg(event.child("step").integer());
    for (const Node& child : event.children()) {
        if (child.field() && child.field()->isInOneof && !child.isOverridden())
            return child.name() == "summary" ? dotted({step, summarize(child)})
                                             : QString::fromStdString(child.name()) + ": " + summarize(child);
    }
    return {};
}

} // namespace

std::shared_ptr<const Lens> makeTfSummaryLens() {
    const std::initializer_list<std::pair<std::string_view, Summarize>> summaries = {
        {"TensorShapeProto", describeTfShape},
        {"TensorProto", tfTensor},
        {"NodeDef", tfNode},
        {"AttrValue.ListValue", tfAttributeList},
        {"NameAttrList", tfName},
        {"OpDef", tfName},
        {"CollectionDef", tfCollection},
        {"GraphDef", tfGraph},
        {"FunctionDefLibrary", tfFunctionCount},
        {"FunctionDef", tfFunction},
        {"MetaGraphDef", tfMetaGraph},
        {"MetaGraphDef.MetaInfoDef", tfMetaInfo},
        {"TensorInfo", tfTensorInfo},
        {"TensorSpecProto", tfTensorSpec},
        {"SavedVariable", tfTensorSpec},
        {"SignatureDef", tfSignature},
        {"VariableDef", [](const Node& variable) { return shortText(variable.child("variable_name")); }},
        {"CondContextDef", [](const Node& context) { return shortText(context.child("context_name")); }},
        {"WhileContextDef", [](const Node& context) { return shortText(context.child("context_name")); }},
        {"TrackableObjectGraph.TrackableObject.ObjectReference", tfObjectReference},
        {"SavedObject", tfSavedObject},
        {"Example", [](const Node& example) { return tfFeatures(example.child("features")); }},
        {"Summary.Image", tfImage},
        {"HistogramProto", tfHistogram},
        {"Summary.Value", tfSummaryValue},
        {"Summary", tfSummary},
        {"Event", tfEvent},
        {"Event.wall_time", tfWallTime},
    };
    std::map<std::string, Summarize, std::less<>> table;
    for (const auto& [name, summary] : summaries)
        for (const std::string& fullName : inTfPackages({name}))
            table[fullName] = summary;
    for (const std::string& fullName : inKerasPackages("SavedObject"))
        table[fullName] = kerasObject;
    return makeSummaryTable(std::move(table));
}

} // namespace pg
