#include "tests/cli/shell.h"
#include "tests/support/suite.h"

#include <QTest>

namespace pg::test {

class ModelsTest : public QObject {
    Q_OBJECT

    Shell m_shell;

    static constexpr const char* graph = R"(
        node { name: "x" op: "Placeholder" }
        node { name: "w" op: "Const" attr { key: "value" value { tensor { dtype: DT_INT16
            tensor_shape { dim { size: 2 } dim { size: 2 } } int_val: [1, -2] } } } }
        node { name: "y" op: "Add" input: ["x", "w:0", "^gone"] })";

private Q_SLOTS:
    void initTestCase() { m_shell.write("graph.pbtxt", graph); }

    void tensorWritesCsvAndNpy() {
        QCOMPARE(m_shell.run({"tensor", "graph.pbtxt", R"(node[name="w"])", "--to", "csv"}).out,
                 "1,-2\n-2,-2\n");
        PG_VERIFY_EXIT(
            m_shell.run({"tensor", "graph.pbtxt", "node[1].attr[*].tensor", "--to", "npy", "-o", "w.npy"}),
            0);
        const std::string npy = m_shell.read("w.npy");
        QVERIFY(npy.starts_with("\x93NUMPY"));
        QVERIFY(npy.find("'descr': '<i2', 'fortran_order': False, 'shape': (2, 2, )") != std::string::npos);
        QCOMPARE(toHex(npy.substr(128)), "01 00 fe ff fe ff fe ff");
        const QString onnx = projectPath("tests/data/models/training.onnx");
        QCOMPARE(m_shell.run({"tensor", onnx, "graph.initializer[0]", "--to", "csv"}).out, "2\n3\n");
    }

    void tensorWritesAVariableFromItsCheckpoint() {
        const Outcome outcome =
            m_shell.run({"tensor", samplePath("two_outputs"),
                         "meta_graphs[0].object_graph_def.nodes[variable]", "--to", "csv"});
        PG_VERIFY_EXIT(outcome, 0);
        QCOMPARE(outcome.out, "10\n");
    }

    void tensorSaysWhyItWritesNothing() {
        const std::vector<std::tuple<QString, int, QString>> cases = {
            {"node", 2, "3 matches"}, {"node[0]", 2, "not a tensor"}, {"node[9]", 1, "Nothing matches"}};
        for (const auto& [path, status, reason] : cases) {
            const Outcome outcome =
                m_shell.run({"tensor", "graph.pbtxt", path, "--to", "npy", "-o", "none.npy"});
            PG_VERIFY_EXIT(outcome, status);
            PG_VERIFY_SAYS(outcome.err, reason);
            QVERIFY(!m_shell.has("none.npy"));
        }
    }

    void checkOnlyWarnsOfWhatALensFinds() {
        const Outcome outcome = m_shell.run({"check", "graph.pbtxt"});
        PG_VERIFY_EXIT(outcome, 0);
        PG_VERIFY_SAYS(outcome.out.c_str(),
                       "node[2].input[2]: warning: This input names a node that does not exist.");
        QCOMPARE(m_shell.run({"check", "graph.pbtxt", "--syntax-only"}).out, "");
    }

    void setRenamesEveryReference() {
        PG_VERIFY_EXIT(m_shell.run({"set", "graph.pbtxt", "node[1].name", "bias", "-o", "renamed.pbtxt"}), 0);
        QCOMPARE(m_shell.run({"get", "renamed.pbtxt", "node[2].input"}).out, "x\nbias:0\n^gone\n");
        const Outcome taken = m_shell.run({"set", "graph.pbtxt", "node[1].name", "x", "--in-place"});
        PG_VERIFY_EXIT(taken, 2);
        PG_VERIFY_SAYS(taken.err, "has that name");
        QCOMPARE(m_shell.read("graph.pbtxt"), graph);
    }

    void savingAModelSaysThatItsFingerprintIsStale() {
        for (const QString name : {"saved_model.pb", "fingerprint.pb"})
            m_shell.write(name, readFile(samplePath("two_outputs/" + name)));
        const Outcome outcome =
            m_shell.run({"set", ".", "meta_graphs[0].meta_info_def.tags[+]", "gpu", "--in-place"});
        PG_VERIFY_EXIT(outcome, 0);
        PG_VERIFY_SAYS(outcome.err, "fingerprint.pb is now stale");
        QVERIFY(m_shell.has("fingerprint.pb"));
    }
};

PG_TEST_SUITE(ModelsTest)

} // namespace pg::test

#include "models_test.moc"
