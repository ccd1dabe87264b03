#include "proto/document/lens/links.h"
#include "tests/support/lensed.h"

namespace pg {

class TfNamesLensTest : public QObject {
    Q_OBJECT

    static test::Lensed model(const std::string& more = {}) {
        return {"tensorflow.MetaGraphDef", R"(
            graph_def {
              node { name: "a" op: "Placeholder" }
              node { name: "ab" op: "Add" input: ["a", "a:1", "^a"]
                     attr { key: "_class" value { list { s: "loc:@a" } } }
                     attr { key: "shared_name" value { s: "a" } } }
              node { name: "call" op: "PartitionedCall" input: "ab" attr { key: "f" value { func { name: "fn" } } } }
              library { function {
                signature { name: "fn" input_arg { name: "x" } }
                node_def { name: "a" op: "Neg" input: "x" }
                ret { key: "out" value: "a:y:0" } } } }
            saver_def { save_tensor_name: "a:0" }
            collection_def { key: "ops" value { node_list { value: "a" } } }
            collection_def { key: "variables" value { bytes_list { value: "\n\003a:0" } } }
            collection_def { key: "cond_context" value { bytes_list { value: "*\014\022\n\n\003a:0\022\003a:1" } } }
            signature_def { key: "s" value { inputs { key: "a" value { name: "a:0" } } } }
            )" + more,
                test::testedSyntax()};
    }

    static QString labels(const std::vector<Link>& links) {
        QStringList all;
        for (const Link& link : links)
            all << link.label;
        return all.join('|');
    }

private Q_SLOTS:
    void initTestCase_data() { test::addSyntaxRows(); }

    void renamesManyNodesInOneEdit() {
        const auto chain = [](const std::string& prefix) {
            std::string text;
            for (int i = 0; i < 1200; ++i)
                text += "node { name: \"" + prefix + std::to_string(i) + "\" input: \"^" + prefix +
                        std::to_string(i / 2) + "\" attr { key: \"_class\" value { s: \"loc:@" + prefix +
                        "7\" } } }\n";
            return test::Lensed("tensorflow.GraphDef", text, test::testedSyntax());
        };
        test::Lensed edited = chain("old/");
        int attempts = 0;
        const auto fill = [&](Edit& edit) -> Status {
            ++attempts;
            for (Count i = 0; i < 1200; ++i) {
                const Node node = edited.root().child("node").at(i);
                PG_TRY(edit.set(node.child("name"), Value::ofString("newer/" + std::to_string(i))));
                // The caller renames some references itself, as Replace All does.
                if (i % 3 == 0)
                    PG_TRY(edit.set(node.child("input").at(0),
                                    Value::ofString("^newer/" + std::to_string(i / 2))));
            }
            return {};
        };
        // The references lie among what is settled, so a second attempt changes them in passing.
        const Result<Revision> settled = Edit::make(edited.root(), fill, 50);
        PG_VERIFY_OK(settled);
        QCOMPARE(attempts, 2);
        QVERIFY(settled->changes.shifts().size() < 1200);
        PG_VERIFY_OK(edited.edit(fill));
        QVERIFY(edited.bytes() == chain("newer/").bytes());
        QVERIFY(edited.bytes() == settled->snapshot.bytes().toString());
    }

    void renamesMoreThanItKeepsInMemory() {
        const auto chain = [](char letter) {
            const auto name = [&](int i) { return std::string(1000, letter) + std::to_string(i); };
            std::string text;
            for (int i = 0; i < 1100; ++i)
                text += "node { name: \"" + name(i) + "\" input: \"" + name(1099 - i) + "\" }\n";
            return test::Lensed("tensorflow.GraphDef", text, test::testedSyntax());
        };
        test::Lensed edited = chain('a');
        const test::Lensed wanted = chain('b');
        PG_VERIFY_OK(edited.edit([&](Edit& edit) -> Status {
            for (Count i = 1099; i >= 0; --i) {
                const std::string path = "node[" + std::to_string(i) + "].name";
                PG_TRY(edit.assign(edited.at(path), wanted.at(path)));
            }
            return {};
        }));
        QVERIFY(edited.bytes() == wanted.bytes());
    }

    void followsANameThatTextSpellsInPiecesOrEscapes() {
        test::Lensed edited("tensorflow.GraphDef",
                            "node { name: 'ab' } node { input: 'a' 'b' } node { input: 'a\\142' }",
                            test::testedSyntax());
        PG_VERIFY_OK(edited.set("node[0].name", "c"));
        QCOMPARE(edited.at("node[1].input[0]").string() + edited.at("node[2].input[0]").string(), "cc");
    }

    void keepsTheRenamesOfSeveralModelsApart() {
        const auto models = [](const std::vector<std::string>& names) {
            std::string text;
            for (const std::string& name : names)
                text += "meta_graphs { graph_def { node { name: \"" + name +
                        "\" } node { name: \"z\" input: \"" + name + "\" } } }\n";
            return test::Lensed("tensorflow.SavedModel", text, test::testedSyntax());
        };
        test::Lensed edited = models({"a", "a", "a", "b"});
        PG_VERIFY_OK(edited.edit([&](Edit& edit) -> Status {
            PG_TRY(edit.setFromText(edited.at("meta_graphs[2].graph_def.node[0].name"), "c"));
            return edit.setFromText(edited.at("meta_graphs[0].graph_def.node[0].name"), "b");
        }));
        QVERIFY(edited.bytes() == models({"b", "a", "c", "b"}).bytes());
    }

    void renamesOneNameInManyFunctions() {
        const auto library = [](const std::string& name) {
            std::string text;
            for (int i = 0; i < 2000; ++i)
                text += "function { signature { name: \"f" + std::to_string(i) + "\" } node_def { name: \"" +
                        name + "\" input: \"^" + name + "\" } }\n";
            return test::Lensed("tensorflow.GraphDef", "library {\n" + text + "}", test::testedSyntax());
        };
        test::Lensed edited = library("a");
        PG_VERIFY_OK(edited.edit([&](Edit& edit) {
            Status status;
            edited.root().child("library").child("function").forEach([&](const Node& function) {
                status = edit.set(function.child("node_def").at(0).child("name"), Value::ofString("b"));
                return status.ok();
            });
            return status;
        }));
        QVERIFY(edited.bytes() == library("b").bytes());
    }

    void renamesANodeEverywhereInItsScope() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.set("graph_def.node[0].name", "in/put"));
        QCOMPARE(edited.read("graph_def.node.input"), "in/put|in/put:1|^in/put|ab");
        QCOMPARE(edited.read("graph_def.node[1].attr"), "list: [\"loc:@in/put\"]|s: \"a\"");
        QCOMPARE(edited.read("saver_def.save_tensor_name"), "in/put:0");
        QCOMPARE(edited.read("collection_def[\"ops\"].node_list.value"), "in/put");
        QCOMPARE(edited.read("collection_def[\"variables\"].bytes_list.value"), "in/put:0");
        QCOMPARE(
            edited.read(
                "collection_def[\"cond_context\"].bytes_list.value.values_def.external_values[\"in/put:0\"]"),
            "in/put:1");
        QCOMPARE(edited.read("signature_def[\"s\"].inputs[\"a\"].name"), "in/put:0");
        QCOMPARE(edited.read("graph_def.library.function.ret"), "a:y:0");
        QCOMPARE(edited.warnings(), QStringList());
        PG_VERIFY_OK(edited.set("graph_def.node[0].name", "a"));
        QCOMPARE(edited.bytes(), model().bytes());
    }

    void renamesInsideAFunctionAndTheFunctionItself() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.set("graph_def.library.function[0].node_def[0].name", "neg"));
        PG_VERIFY_OK(edited.set("graph_def.library.function[0].signature.name", "other"));
        QCOMPARE(edited.read("graph_def.library.function.ret"), "neg:y:0");
        QCOMPARE(edited.read("graph_def.node[1].input[0]"), "a");
        QCOMPARE(edited.read("graph_def.node[2].attr[\"f\"].func.name"), "other");
    }

    void swapsTwoNamesAndLeavesWhatWasSetOnPurpose() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.edit([&](Edit& edit) -> Status {
            PG_TRY(edit.setFromText(edited.at("graph_def.node[0].name"), "ab"));
            PG_TRY(edit.setFromText(edited.at("graph_def.node[1].input[1]"), "call"));
            PG_TRY(edit.setFromText(edited.at("saver_def.save_tensor_name"), "call:0"));
            return edit.setFromText(edited.at("graph_def.node[1].name"), "a");
        }));
        QCOMPARE(edited.read("graph_def.node.input"), "ab|call|^ab|a");
        QCOMPARE(edited.read("saver_def.save_tensor_name"), "call:0");
    }

    void aCopyThatGetsItsOwnNameTakesNoReferences() {
        test::Lensed edited = model();
        PG_VERIFY_OK(edited.edit([&](Edit& edit) { return edit.duplicate(edited.at("graph_def.node[1]")); }));
        PG_VERIFY_CONTAINS(edited.warnings().join('|'),
                           "graph_def.node[2].name: An earlier node has the same name");
        PG_VERIFY_OK(edited.set("graph_def.node[2].name", "copy"));
        QCOMPARE(edited.read("graph_def.node[3].input"), "ab");
    }

    void renamesInTheSecondGraphOfASessionBundle() {
        const std::string graph = "node { name: 'x' } node { name: 'y' input: 'x' }";
        test::Lensed bundle(
            "tensorflow.MetaGraphDef",
            "graph_def { " + graph +
                " } collection_def { key: 'serving_graph' value { any_list { value { "
                "[type.googleapis.com/tensorflow.GraphDef] { " +
                graph +
                " } } } } } collection_def { key: 'serving_assets' value { any_list { value { "
                "[type.googleapis.com/tensorflow.serving.AssetFile] { tensor_binding { tensor_name: 'x:0' } "
                "} } } } }",
            test::testedSyntax());
        PG_VERIFY_OK(bundle.set("graph_def.node[0].name", "z"));
        QCOMPARE(bundle.read("..node.name") + ' ' + bundle.read("..input") + ' ' +
                     bundle.read("..tensor_name"),
                 "z|y|z|y z|z z:0");
    }

    void refusesARenameThatWouldBreakTheModel() {
        const auto refusal = [](test::Lensed edited, const char* name) {
            return test::refusalOf(edited.set("graph_def.node[0].name", name));
        };
        PG_VERIFY_CONTAINS(refusal(model(), "ab"), "graph_def.node[1].name has that name");
        for (const char* invalid : {"", "two words", "_a", "/a", "a:0", "a@", "a[", "a`", "a{", "é", "a\n"})
            PG_VERIFY_CONTAINS(refusal(model(), invalid), "letters, digits");
        for (const char* valid : {".a", "9", "Az_/>-.aZ09"})
            QCOMPARE(refusal(model(), valid), "no refusal");
        const auto holding = [](const std::string& bytes) {
            return model("collection_def { key: 'own' value { bytes_list { value: '" + bytes + "' } } }");
        };
        PG_VERIFY_CONTAINS(refusal(holding(R"(\n\003a:0)"), "b"), "data of an unknown type");
        QCOMPARE(refusal(holding("a_banana"), "b"), "no refusal");
    }

    void refusesARenameThatASpeltOutAnyWouldMiss() {
        const auto renamed = [](const std::string& used) {
            test::Lensed edited(
                "tensorflow.MetaGraphDef",
                "graph_def { node { name: 'a' } } collection_def { key: 'own' value { any_list { "
                "value { [type.googleapis.com/no.Such] { tensor: '" +
                    used + "' } } } } }",
                Syntax::Text);
            return test::refusalOf(edited.set("graph_def.node[0].name", "z"));
        };
        PG_VERIFY_CONTAINS(renamed("a:0"), "data of an unknown type");
        QCOMPARE(renamed("b:0"), "no refusal");
    }

    void followsLinksAndFindsReferences() {
        const test::Lensed linked = model();
        const auto target = [&](const std::string& path) { return follow(linked.at(path), {})->path; };
        QCOMPARE(target("graph_def.node[1].input[2]"), "graph_def.node[0]");
        QCOMPARE(target("signature_def[\"s\"].inputs[\"a\"]"), "graph_def.node[0]");
        QCOMPARE(target("graph_def.node[2].attr[\"f\"].func"), "graph_def.library.function[0]");
        QCOMPARE(target("graph_def.library.function[0].ret[\"out\"]"),
                 "graph_def.library.function[0].node_def[0]");
        QVERIFY(!canFollow(linked.at("graph_def.node[0]")));
        QCOMPARE(findReferences(linked.at("graph_def.node[0]"))->size(), 10);
        QCOMPARE(labels(*findReferences(linked.at("graph_def.library.function[0]"))), "call");

        const Neighbourhood around = *neighbourhoodOf(linked.at("graph_def.node[1]"));
        QCOMPARE(labels(around.producers) + " > " + around.centre.label + " > " + labels(around.consumers),
                 "a|a|a > ab > call");
    }

    void followsObjectsAndKerasLayers() {
        const test::Lensed keras = test::Lensed::sample("keras_saved_model/keras_metadata.pb");
        const Result<Link> link = follow(keras.at("nodes[1]"), keras.file());
        PG_VERIFY_OK(link);
        const test::Lensed saved = test::Lensed::open(link->file);
        PG_VERIFY_CONTAINS(saved.read(link->path), keras.read("nodes[1].identifier"));
        const Result<std::vector<Link>> references = findReferences(saved.at(link->path));
        QCOMPARE(follow(saved.at(references->at(0).path), {})->path, link->path);
    }

    void warnsOfWhatNamesNothing() {
        test::Lensed broken = model();
        PG_VERIFY_OK(broken.edit([&](Edit& edit) -> Status {
            PG_TRY(edit.remove(broken.at("graph_def.library.function[0].node_def[0]")));
            return edit.remove(broken.at("graph_def.node[0]"));
        }));
        QStringList places;
        for (const QString& warning : broken.warnings())
            places << warning.section(": ", 0, 0);
        QCOMPARE(places,
                 QStringList({"graph_def.node[0].input[0]", "graph_def.node[0].input[1]",
                              "graph_def.node[0].input[2]", "graph_def.library.function[0].ret[\"out\"]",
                              "signature_def[\"s\"].inputs[\"a\"].name"}));
        QCOMPARE(check(broken.root(), {.isSyntaxOnly = true})->warnings, 0);
        QCOMPARE(check(broken.root())->errors, 0);
    }

    void worksOnAWideGraph() {
        std::string text;
        for (int i = 0; i < 3000; ++i)
            text += "node { name: 'n" + std::to_string(i) + "' input: 'n" +
                    std::to_string((i + 1500) % 3001) + "' }\n";
        test::Lensed graph("tensorflow.GraphDef", text, test::testedSyntax());
        QCOMPARE(graph.warnings(),
                 QStringList("node[1500].input[0]: This input names a node that does not exist."));
        PG_VERIFY_OK(graph.set("node[2].name", "two"));
        QCOMPARE(graph.read("node[input=\"two\"].name"), "n1503");
    }
};

PG_TEST_SUITE(TfNamesLensTest)

} // namespace pg

#include "tf_names_lens_test.moc"
