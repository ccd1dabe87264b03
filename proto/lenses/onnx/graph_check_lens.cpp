#include "proto/document/lens.h"
#include "proto/document/lens/check_lens.h"
#include "proto/lenses/support/graph_walk.h"
#include "proto/lenses/support/nodes.h"

namespace pg {
namespace {

/// Checks one graph or function, and the graphs in its attributes, which see its values.
class OnnxScopeChecker {
public:
    OnnxScopeChecker(const Fields& graph, const OnnxScopeChecker* outer, const LensCheck& check)
        : m_graph(graph), m_outer(outer), m_check(check), m_depth(outer ? outer->m_depth + 1 : 0) {}

    void run() {
        for (const char* list : {"input", "initializer"})
            forEachName(list, [&](const Item& name) { m_values.insert(NameHashes::hash(stringOf(name))); });
        m_graph.forEachMessage("sparse_initializer", [&](const Fields& sparse) {
            m_values.insert(NameHashes::hash(sparse.message("values").string("name")));
        });
        m_graph.forEachMessage("node", [&](const Fields& node) { define(node); });
        m_graph.forEachMessage("node", [&](const Fields& node) { checkInputs(node); });
        forEachName("output", [&](const Item& name) { checkUse(name, QObject::tr("output")); });
    }

    /// The training algorithm goes on from this graph, whereas the initialization stands alone.
    void checkTraining(const Fields& info) const {
        checkBoundGraph(info, "initialization", nullptr, "initialization_binding");
        checkBoundGraph(info, "algorithm", this, "update_binding");
    }

private:
    void checkBoundGraph(const Fields& info, std::string_view name, const OnnxScopeChecker* outer,
                         std::string_view bindings) const {
        const Fields graph = info.message(name);
        OnnxScopeChecker scope(graph, outer, m_check);
        scope.run();
        info.forEachMessage(bindings, [&](const Fields& binding) {
            if (const Item* value = binding.item("value"))
                scope.checkUse(*value, QObject::tr("binding"));
        });
    }

    /// A graph lists messages that have names, and a function lists names.
    void forEachName(std::string_view list, const std::function<void(const Item&)>& visit) const {
        m_graph.forEach(list, [&](const Item& element) {
            const Fields named = m_graph.message(element);
            if (const Item* name = element.type->message ? named.item("name") : &element)
                visit(*name);
        });
    }

    void define(const Fields& node) {
        node.forEach("output", [&](const Item& output) {
            if (const std::string name = stringOf(output);
                !name.empty() && !m_values.insert(NameHashes::hash(name)))
                m_check.warn(output.begin,
                             QObject::tr("Another value is already named “%1”.").arg(shortText(name)));
        });
        if (const std::string name = node.string("name");
            !name.empty() && !m_nodes.insert(NameHashes::hash(name)))
            m_check.warn(node.offsetOf("name"), QObject::tr("An earlier node has the same name."));
    }

    void checkInputs(const Fields& node) const {
        node.forEach("input", [&](const Item& input) { checkUse(input, QObject::tr("input")); });
        const auto enter = [&](const Fields& graph) {
            if (m_depth < maxDepth / 3 && !m_check.progress.isCancelled())
                OnnxScopeChecker(graph, this, m_check).run();
        };
        node.forEachMessage("attribute", [&](const Fields& attribute) {
            if (attribute.item("g"))
                enter(attribute.message("g"));
            attribute.forEachMessage("graphs", enter);
        });
    }

    void checkUse(const Item& use, const QString& what) const {
        const std::string name = stringOf(use);
        for (const OnnxScopeChecker* scope = this; scope; scope = scope->m_outer)
            if (name.empty() || scope->m_values.contains(NameHashes::hash(name)))
                return;
        m_check.warn(
            use.begin,
            QObject::tr("This %1 names “%2”, and there is no such value.").arg(what, shortText(name)));
    }

    const Fields& m_graph;
    const OnnxScopeChecker* m_outer;
    const LensCheck& m_check;
    int m_depth;
    NameHashes m_values;
    NameHashes m_nodes;
};

class OnnxGraphCheckLens final : public Lens, public CheckLens {
public:
    std::vector<std::string> subjects() const override { return {"onnx.ModelProto", "onnx.FunctionProto"}; }

    void check(const Level& message, const LensCheck& check) const override {
        const Fields fields(message);
        const Fields graph = fields.message("graph");
        OnnxScopeChecker main(fields.field("graph") ? graph : fields, nullptr, check);
        main.run();
        fields.forEachMessage("training_info", [&](const Fields& info) { main.checkTraining(info); });
    }
};

} // namespace

std::shared_ptr<const Lens> makeOnnxGraphCheckLens() {
    return std::make_shared<const OnnxGraphCheckLens>();
}

} // namespace pg
