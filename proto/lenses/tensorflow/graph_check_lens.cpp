#include "proto/document/lens.h"
#include "proto/document/lens/check_lens.h"
#include "proto/lenses/support/graph_walk.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/types.h"

namespace pg {
namespace {

/// A name's hash, and where it is written.
struct HashedName {
    std::uint64_t hash = 0;
    Offset at = 0;
};

/// Reads the names and the inputs of a graph's or a function's nodes in one pass.
class TfNodeChecker {
public:
    TfNodeChecker(const Fields& scope, std::string_view list, const LensCheck& check)
        : m_scope(scope), m_list(list), m_check(check), m_names(scope.count(list)) {}

    void addArgument(const Item& name) { m_names.insert(NameHashes::hash(stringOf(name))); }

    void checkNodes() {
        // Inputs nearly always name an earlier node, so that few have to wait for the end.
        std::vector<HashedName> waiting;
        const FieldType* name = elementField(m_scope, m_list, "name");
        const FieldType* input = elementField(m_scope, m_list, "input");
        const auto read = [&](const Item& node, Batch& batch) {
            HashedName own{NameHashes::hash({}), node.begin};
            forEachString(m_scope, node, {name, input}, [&](std::string_view text, const Item& item) {
                if (item.type == name)
                    own = {NameHashes::hash(text), item.begin};
                else
                    batch.inputs.push_back({NameHashes::hash(tfNodeName(text)), item.begin});
            });
            batch.names.push_back(own);
        };
        tallyElements<Batch>(m_scope, m_list, m_check.progress, read, [&](const Batch& batch) {
            for (const HashedName& node : batch.names)
                if (!m_names.insert(node.hash))
                    m_check.warn(node.at, QObject::tr("An earlier node has the same name."));
            std::ranges::copy_if(batch.inputs, std::back_inserter(waiting),
                                 [&](const HashedName& used) { return !m_names.contains(used.hash); });
        });
        for (const HashedName& used : waiting)
            if (!m_names.contains(used.hash))
                m_check.warn(used.at, QObject::tr("This input names a node that does not exist."));
    }

    void checkReference(const Item* reference, const QString& what) const {
        const std::string text = reference ? stringOf(*reference) : std::string();
        if (!text.empty() && !m_names.contains(NameHashes::hash(tfNodeName(text))))
            m_check.warn(reference->begin,
                         QObject::tr("%1 names “%2”, and there is no such node.").arg(what, shortText(text)));
    }

private:
    struct Batch {
        std::vector<HashedName> names;
        std::vector<HashedName> inputs;
    };

    const Fields& m_scope;
    std::string_view m_list;
    const LensCheck& m_check;
    NameHashes m_names;
};

void checkTfFunction(const Fields& function, const LensCheck& check) {
    TfNodeChecker checker(function, "node_def", check);
    function.message("signature").forEachMessage("input_arg", [&](const Fields& argument) {
        if (const Item* name = argument.item("name"))
            checker.addArgument(*name);
    });
    checker.checkNodes();
    for (const char* results : {"ret", "control_ret"})
        function.forEachMessage(results, [&](const Fields& entry) {
            checker.checkReference(entry.item("value"), QObject::tr("The function's result"));
        });
}

void checkTfTensorInfo(const Fields& info, const TfNodeChecker& graph, int depth) {
    const QString what = QObject::tr("The signature");
    graph.checkReference(info.item("name"), what);
    const Fields sparse = info.message("coo_sparse");
    for (const char* part : {"values_tensor_name", "indices_tensor_name", "dense_shape_tensor_name"})
        graph.checkReference(sparse.item(part), what);
    if (depth < maxDepth)
        info.message("composite_tensor").forEachMessage("components", [&](const Fields& component) {
            checkTfTensorInfo(component, graph, depth + 1);
        });
}

/// The graph itself is checked as a message of its own, so this pass only learns its names.
void checkTfSignatures(const Fields& model, const LensCheck& check) {
    if (model.count("signature_def") == 0)
        return;
    const Fields graph = model.message("graph_def");
    bool isListening = false;
    const LensCheck later{check.file, check.progress, [&](Offset at, QString message) {
                              if (isListening)
                                  check.warn(at, std::move(message));
                          }};
    TfNodeChecker checker(graph, "node", later);
    checker.checkNodes();
    isListening = true;
    model.forEachMessage("signature_def", [&](const Fields& signature) {
        for (const char* side : {"inputs", "outputs"})
            signature.message("value").forEachMessage(
                side, [&](const Fields& entry) { checkTfTensorInfo(entry.message("value"), checker, 0); });
    });
}

class TfGraphCheckLens final : public Lens, public CheckLens {
public:
    std::vector<std::string> subjects() const override {
        return {"tensorflow.GraphDef", "tensorflow.FunctionDef", "tensorflow.MetaGraphDef"};
    }

    void check(const Level& message, const LensCheck& check) const override {
        const Fields fields(message);
        if (fields.field("node_def"))
            checkTfFunction(fields, check);
        else if (fields.field("signature_def"))
            checkTfSignatures(fields, check);
        else
            TfNodeChecker(fields, "node", check).checkNodes();
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfGraphCheckLens() {
    return std::make_shared<const TfGraphCheckLens>();
}

} // namespace pg
