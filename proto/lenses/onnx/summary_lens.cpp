#include "proto/document/summary.h"
#include "proto/lenses/onnx/external_data.h"
#include "proto/lenses/onnx/types.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/support/summary_table.h"

namespace pg {
namespace {

QString onnxTensor(const Node& tensor) {
    return dotted({shortText(tensor.child("name")), describeOnnxTensor(tensor),
                   isExternalOnnxTensor(tensor) ? QObject::tr("external") : tensorPreview(tensor)});
}

QString onnxNode(const Node& node) {
    return dotted({onnxNodeLabel(node), shortText(node.child("op_type"))});
}

QString onnxValue(const Node& value) {
    return dotted({shortText(value.child("name")), describeOnnxType(value.child("type"))});
}

QString onnxAttribute(const Node& attribute) {
    for (const Node& child : attribute.children()) {
        const std::string name = child.name();
        if (child.field() && name != "name" && name != "type" && name != "doc_string")
            return shortText(attribute.child("name")) + " = " + summarize(child);
    }
    return {};
}

QString onnxGraph(const Node& graph) {
    return dotted({shortText(graph.child("name")),
                   counted(graph.child("node"), QObject::tr("node"), QObject::tr("nodes"))});
}

QString onnxOperatorSet(const Node& set) {
    const QString domain = shortText(set.child("domain"));
    return (domain.isEmpty() ? QStringLiteral("ai.onnx") : domain) + ' ' + shortText(set.child("version"));
}

QString onnxEntry(const Node& entry) {
    return shortText(entry.child("key")) + " = " + shortText(entry.child("value"));
}

/// The schema declares these as plain numbers.
QString onnxTypeNumber(const Node& number) {
    return OnnxDataType::of(number.integer())
               ? QStringLiteral("%1 (%2)").arg(shortText(number), OnnxDataType::nameOf(number.integer()))
               : QString();
}

} // namespace

std::shared_ptr<const Lens> makeOnnxSummaryLens() {
    return makeSummaryTable({
        {"onnx.TensorProto", onnxTensor},
        {"onnx.NodeProto", onnxNode},
        {"onnx.ValueInfoProto", onnxValue},
        {"onnx.TypeProto", describeOnnxType},
        {"onnx.AttributeProto", onnxAttribute},
        {"onnx.GraphProto", onnxGraph},
        {"onnx.FunctionProto", onnxGraph},
        {"onnx.OperatorSetIdProto", onnxOperatorSet},
        {"onnx.StringStringEntryProto", onnxEntry},
        {"onnx.TensorProto.data_type", onnxTypeNumber},
        {"onnx.TypeProto.Tensor.elem_type", onnxTypeNumber},
    });
}

} // namespace pg
