#include "proto/document/lens.h"
#include "proto/document/lens/links.h"
#include "proto/document/summary.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/types.h"

#include <QDir>
#include <QFileInfo>

#include <set>

namespace pg {
namespace {

bool isKerasId(const Node& node) {
    static const std::vector<std::string> fields = inKerasPackages("SavedObject.node_id");
    return std::ranges::count(fields, fieldNameOf(node)) > 0;
}

bool isObjectId(const Node& node) {
    static const std::set<std::string_view> fields = {
        "tensorflow.TrackableObjectGraph.TrackableObject.ObjectReference.node_id",
        "tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.original_variable_node_id",
        "tensorflow.TrackableObjectGraph.TrackableObject.SlotVariableReference.slot_variable_node_id",
        "tensorflow.SavedConcreteFunction.bound_inputs",
        "tensorflow.SaveableObject.save_function",
        "tensorflow.SaveableObject.restore_function",
    };
    return node.kind() == Node::Kind::Scalar && fields.contains(fieldNameOf(node));
}

Node objectGraphOf(const Node& node) {
    const Node saved = enclosing(node, "tensorflow.SavedObjectGraph");
    return saved ? saved : enclosing(node, "tensorflow.TrackableObjectGraph");
}

void collectObjectIds(const Node& node, Count id, std::vector<Link>& links, Progress& progress) {
    if (isObjectId(node) && node.integer() == id)
        links.push_back(linkTo(node, summarize(node.parent())));
    if (progress.isCancelled() || typeNameOf(node) == "tensorflow.StructuredValue")
        return;
    for (const Node& inner : node.hasElements() ? elementsOf(node) : node.children())
        collectObjectIds(inner, id, links, progress);
}

/// The objects of a saved program refer to one another by position, and so does Keras from its own file.
class TfObjectLinksLens final : public Lens, public LinkLens {
public:
    std::vector<std::string> subjects() const override { return {}; }

    bool isLink(const Node& node) const override { return isObjectId(node) || isKerasId(node); }

    bool canBeReferredTo(const Node& node) const override {
        return isObjectId(node) || (typeNameOf(node) == "tensorflow.SavedObject" && node.isElement());
    }

    Result<Link> follow(const Node& link, const QString& file, Progress& /*progress*/) const override {
        if (isKerasId(link))
            return followIntoModel(link.integer(), file);
        const Node object = objectGraphOf(link).child("nodes").at(link.integer());
        if (!object)
            return Error{Error::Kind::NotFound, QObject::tr("There is no object %1.").arg(link.integer())};
        return linkTo(object, summarize(object));
    }

    Result<std::vector<Link>> references(const Node& node, Progress& progress) const override {
        std::vector<Link> links;
        if (const Node graph = objectGraphOf(node))
            collectObjectIds(graph, isObjectId(node) ? node.integer() : node.index(), links, progress);
        return progress.isCancelled() ? Result<std::vector<Link>>(Error::cancelled()) : links;
    }

private:
    static Result<Link> followIntoModel(Count id, const QString& file) {
        for (const char* name : {"saved_model.pb", "saved_model.pbtxt"}) {
            if (const QFileInfo model(QFileInfo(file).dir(), name); !file.isEmpty() && model.isFile())
                return Link{QObject::tr("object %1").arg(id),
                            {},
                            "meta_graphs[0].object_graph_def.nodes[" + std::to_string(id) + ']',
                            model.absoluteFilePath()};
        }
        return Error{Error::Kind::NotFound,
                     QObject::tr("This is an object of saved_model.pb, which is not beside this file.")};
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfObjectLinksLens() {
    return std::make_shared<const TfObjectLinksLens>();
}

} // namespace pg
