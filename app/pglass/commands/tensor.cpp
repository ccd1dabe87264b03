#include "app/pglass/command.h"
#include "proto/document/lens/npy.h"
#include "proto/document/lens/overview.h"
#include "proto/query/tensor_csv.h"

namespace pg {
namespace {

class TensorCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("FILE", m_file, fileHelp);
        arguments.positional(
            "PATH", m_path,
            "A tensor, a constant, or a variable that has a checkpoint; . for a file that is one");
        arguments.choice<bool>("--to", {{"npy", true}, {"csv", false}}, m_asNpy, true,
                               "Write NumPy's format, or CSV with the last axis along each line");
        arguments.epilogue("Types that NumPy lacks, such as bfloat16, are widened without loss.\n\n"
                           "Examples:\n"
                           "  pglass tensor graph.pb 'node[name=\"dense/kernel\"]' --to npy -o kernel.npy\n"
                           "  pglass tensor model.onnx 'graph.initializer[0]' --to csv");
    }

    Status run(Invocation& invocation) override {
        const Result<Document> document = invocation.open(m_file);
        PG_TRY(document);
        Node first;
        Count matches = 0;
        PG_TRY(invocation.forEachMatch(document->root(), m_path, {}, [&](const Node& node) {
            if (matches++ == 0)
                first = node;
            return Status();
        }));
        if (matches == 0)
            return invocation.noMatch(document->root(), m_path);
        if (matches > 1)
            return Error::invalid(QObject::tr("The path has %1 matches. Name one, such as %2.")
                                      .arg(QString::number(matches), QString::fromStdString(first.path())));
        const std::optional<Weight> weight =
            tensorNodeOf(first) ? std::nullopt : outsideWeightOf(first, document->path);
        const Result<TensorPtr> tensor = weight ? weight->open() : openTensor(first, document->path);
        PG_TRY(tensor);
        return invocation.write(
            [&](Sink& out) { return m_asNpy ? writeNpy(**tensor, out) : writeTensorCsv(**tensor, out); });
    }

private:
    std::string m_file;
    std::string m_path;
    bool m_asNpy = true;
};

PG_COMMAND(TensorCommand, "tensor", "Write a tensor's values as .npy or CSV");

} // namespace
} // namespace pg
