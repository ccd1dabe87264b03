#include "proto/query/bulk.h"
#include "proto/query/sizes.h"
#include "proto/query/table/table.h"
#include "tests/proto/query/query_samples.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>

#include <numeric>

namespace pg::test {

class TableTest : public QObject {
    Q_OBJECT

    static std::string exported(const Node& root, const TableSpec& spec,
                                TableFormat format = TableFormat::Csv) {
        const Result<Table> table = buildTable(root, spec);
        StringSink sink;
        const Result<ExportTally> tally =
            table ? exportRows(table->rows, table->columns, format, sink) : table.error();
        return tally ? sink.take() : tally.error().message.toStdString();
    }

    static std::string manyRows(int count) {
        std::string text;
        for (int i = 0; i < count; ++i)
            text += "rm { i: " + std::to_string(i * 7919 % count - 5) + " rm { u: " + std::to_string(i) +
                    " } }\n";
        return text;
    }

private Q_SLOTS:
    void makesColumnsOfFieldsAndKeys() {
        const std::string graph =
            "node { name: \"a\" attr { key: \"T\" value { type: DT_HALF } } attr { key: \"S\" value { list { "
            "i: [1, 2] } } } } node { name: \"b\" input: \"a\" attr { key: \"T\" value { s: \"\\377\" } } }";
        const std::string csv = "name,input,\"attr[\"\"S\"\"]\",\"attr[\"\"T\"\"]\"\na,,{i: 1 i: "
                                "2},DT_HALF\nb,\"[\"\"a\"\"]\",,base64:/w==\n";
        QCOMPARE(exported(sampleInText(graph, "tensorflow.GraphDef"), {"node"}), csv);
        QCOMPARE(exported(sampleInWire(graph, "tensorflow.GraphDef"), {"node"}), csv);
    }

    void takesMapsScalarsAndNoSchema() {
        const Node root =
            sampleInText("mi { key: 2 value: 1 } mi { key: 1 value: 5 } mi { key: 2 value: 3 } r: [4, -1]");
        QCOMPARE(exported(root, {.path = "mi", .sortedBy = "key"}), "key,value\n1,5\n2,3\n");
        QCOMPARE(exported(root, {.path = "mi", .filter = "value>3"}), "key,value\n1,5\n");
        QCOMPARE(exported(root, {.path = "r", .sortedBy = "value"}), "value\n-1\n4\n");
        QCOMPARE(
            exported(sampleInText("x { a: 10 } x { a: -9 b: '-c' }", ""), {.path = "x", .sortedBy = "a"}),
            "a,b\n-9,'-c\n10,\n");
    }

    void filtersByTitles() {
        const auto row = [](const std::string& label, const std::string& text) {
            return "node { attr { key: 'a/label' value { i: " + label +
                   " } } attr { key: 'text' value { s: '" + text + "' } } }";
        };
        const Node root =
            sampleInWire(row("1", "x or text") + row("2", "y") + row("3", "z"), "tensorflow.GraphDef");
        const auto kept = [&](const std::string& filter) {
            return exported(root, {.path = "node", .filter = filter});
        };
        QCOMPARE(kept("a/label=2"), "a/label,text\n2,y\n");
        QCOMPARE(kept("(a/label > 2 and text) or text='x or text'"), "a/label,text\n1,x or text\n3,z\n");
        QVERIFY(kept("txet='y'").ends_with("The columns are: a/label, text."));
        QVERIFY(exported(root, {.path = "node", .addedColumns = {"txet"}}).ends_with("a/label, text."));
        QCOMPARE(kept("attr['text']='y'"), "a/label,text\n2,y\n");
    }

    void aOneofWithoutAMemberIsNotSet() {
        const auto row = [](const std::string& name, const std::string& value) {
            return "node { name: '" + name + "' attr { key: 'n' value { " + value + " } } }";
        };
        const std::string graph = row("a", "") + row("b", "i: 2") + row("c", "i: 7");
        for (const Node& root :
             {sampleInWire(graph, "tensorflow.GraphDef"), sampleInText(graph, "tensorflow.GraphDef")}) {
            TableSpec spec{.path = "node", .sortedBy = "attr[\"n\"]", .isDescending = true};
            QVERIFY(exported(root, spec).ends_with("\nc,7\nb,2\na,\n"));
            spec.sortedBy.clear();
            QVERIFY(exported(root, spec, TableFormat::JsonLines).starts_with("{\"name\":\"a\"}\n"));
            const Result<Table> table = buildTable(root, spec);
            const Node edited = editedSample(root, [&](Edit& edit) {
                return RowReader(table->rows.at(0)).cell(table->columns.back()).setText(edit, "5");
            });
            QCOMPARE(nodeAt(edited, "node[0].attr['n'].i")->integer(), 5);
        }
    }

    void showsTheColumnsOfTheMatchesFirst() {
        const TableSpec spec{.path = "rm", .filter = "u=2"};
        const Result<Table> table = buildTable(sampleInText("rm { i: 1 } rm { u: 2 }"), spec);
        QVERIFY(table);
        QCOMPARE(table->shownColumns(spec).front().path, "u");
        QCOMPARE(table->shownColumns(spec).back().path, "i");
    }

    void findsAColumnThatOnlyOneLateRowHas() {
        const Node root = sampleInWire(manyRows(3000) + "rm { s: 'late' } rm {}");
        QVERIFY(exported(root, {"rm"}).starts_with("i,s,rm\n"));
    }

    void findsColumnsThatDifferOnlyDeepInside() {
        const std::string text =
            "rm { m { m { i: 1 } } r: [1, 2] } rm { m { m { u: 1 } } r: 3 } rm { m { m { } i: 2 } r: 3 } "
            "rm { m { mp { key: 'a' } } } rm { m { mp { key: 'b' } } }";
        for (const Node& root : {sampleInText(text), sampleInWire(text)}) {
            const std::string csv = exported(root, {"rm"});
            QCOMPARE(csv.substr(0, csv.find('\n')),
                     "m.i,m.m.i,m.m.u,\"m.mp[\"\"a\"\"]\",\"m.mp[\"\"b\"\"]\",r");
            QVERIFY(csv.find("\"[1, 2]\"") != std::string::npos);
        }
    }

    void sortsMoreTextThanItKeepsInMemory() {
        constexpr int count = 9000;
        std::string text;
        for (int i = 0; i < count; ++i)
            text += "rs: '" + std::string(1000, 'x') + std::to_string(10000 + i * 7919 % count) + "'\n";
        const Result<Table> table = buildTable(sampleInText(text), {.path = "rs", .sortedBy = "value"});
        PG_VERIFY_OK(table);
        for (int i = 0; i < count; ++i)
            QCOMPARE(static_cast<int>(table->rows.numberAt(i) * 7919 % count), i);
    }

    void filtersAndSortsInChunks() {
        const Result<Table> table =
            buildTable(sampleInWire(manyRows(5000)),
                       {.path = "rm", .filter = "i<3000", .sortedBy = "i", .isDescending = true});
        PG_VERIFY_OK(table);
        QCOMPARE(table->rows.count(), 3005);
        std::int64_t expected = 3000;
        for (const Node& row : table->rows.nodes(0, table->rows.count()))
            QCOMPARE(row.child("i").integer(), --expected);
    }

    void keepsEqualNumbersInTheOrderOfTheFile() {
        QRandomGenerator random(1);
        std::vector<int> values(20000);
        std::string text;
        for (int& value : values)
            text += "r: " + std::to_string(value = random.bounded(-50, 50)) + '\n';
        const Node root = sampleInWire(text);
        for (const int sign : {1, -1}) {
            std::vector<RowNumber> expected(values.size());
            std::iota(expected.begin(), expected.end(), RowNumber{0});
            std::ranges::stable_sort(expected, {}, [&](RowNumber row) { return sign * values[row]; });
            const Result<Table> table =
                buildTable(root, {.path = "r", .sortedBy = "value", .isDescending = sign < 0});
            PG_VERIFY_OK(table);
            QVERIFY(*table->rows.order() == expected);
        }
    }

    void sortsLargeIntegersExactly() {
        QCOMPARE(exported(sampleInText("rm { big: 9007199254740993 } rm { big: 9007199254740992 }"),
                          {.path = "rm", .sortedBy = "big"}),
                 "big\n9007199254740992\n9007199254740993\n");
    }

    void findsRowsOfManyParentsAgain() {
        for (const Node& root : {sampleInText(manyRows(2500)), sampleInWire(manyRows(2500))}) {
            const Result<Table> table = buildTable(root, {"rm.rm"}, {.samples = 10});
            PG_VERIFY_OK(table);
            QCOMPARE(table->rows.count(), 2500);
            for (const RowNumber row : {0U, 1999U, 2000U, 2499U}) {
                QCOMPARE(table->rows.at(row).path(), "rm[" + std::to_string(row) + "].rm[0]");
                QCOMPARE(table->rows.set()->rowAround(table->rows.at(row).child("i").parent()),
                         std::optional(row));
            }
        }
    }

    void takesEveryMessageOfAType() {
        const Node graph = sampleInWire("node { name: 'a' } library { function { node_def { name: 'b' } } }",
                                        "tensorflow.GraphDef");
        QCOMPARE(exported(graph, {.path = "node", .isEverywhere = true}), "name\na\nb\n");
    }

    void delimitedTextComesBackAndIsNeverAFormula() {
        QRandomGenerator random(1);
        constexpr std::string_view alphabet = "a=+-@'\" ,;\t\r\n";
        for (int round = 0; round < 2000; ++round) {
            std::vector<std::string> cells(2);
            std::string line;
            for (std::string& cell : cells) {
                for (int size = random.bounded(5); size > 0; --size)
                    cell += alphabet[random.bounded(static_cast<int>(alphabet.size()))];
                const std::string guarded = withFormulaGuard(cell);
                QVERIFY(guarded.find_first_of("=+-@\t\r") != 0 || guarded.empty());
                appendDelimited(line, guarded, '\t');
                line += &cell == &cells.back() ? '\n' : '\t';
            }
            QCOMPARE(parseDelimited(line, '\t'), TextGrid{cells});
        }
    }

    void jsonLinesAreJson() {
        const std::string line = exported(
            sampleInText("rm { s: \"\\\"\\\\\\n\\001é\" y: \"\\377\" f: inf loose: [0.1] rm { e: ONE } }"),
            {"rm"}, TableFormat::JsonLines);
        const auto expected = "{\"s\":\"\\\"\\\\\\n\\u0001é\",\"f\":\"inf\",\"y\":{\"base64\":\"/"
                              "w==\"},\"rm\":[{\"e\":\"ONE\"}],\"loose\":[0.1]}";
        QCOMPARE(QJsonDocument::fromJson(line.c_str()).object(), QJsonDocument::fromJson(expected).object());
        QCOMPARE(QJsonDocument::fromJson(expected).object().size(), 5);
    }

    void pastingWhatWasCopiedFillsOtherRows() {
        const Node root = sampleInWire(
            R"(rm { i: 1 s: "=a\tb" y: "\0\377" r: [1, 2] rs: ["x"] rm { e: ONE } } rm { i: 2 r: 9 })");
        const Result<Table> table = buildTable(root, {"rm"});
        const TextGrid first = parseDelimited(exported(root, {"rm[0]"}, TableFormat::Clipboard), '\t');
        const Node pasted = editedSample(
            root, [&](Edit& edit) { return pasteGrid(edit, table->rows, table->columns, first); });
        QCOMPARE(parseDelimited(exported(pasted, {"rm"}, TableFormat::Clipboard), '\t'),
                 (TextGrid{first[0], first[0]}));
    }

    void pastesDownASortedTableAsItIsShown() {
        const Node root = sampleInText("rm { i: 2 }\nrm { i: 3 }\nrm { i: 1 }\n");
        const Result<Table> table = buildTable(root, {.path = "rm", .sortedBy = "i"});
        const Node pasted = editedSample(root, [&](Edit& edit) {
            return pasteGrid(edit, table->rows, table->columns, {{"10"}, {"20"}, {"30"}});
        });
        QCOMPARE(exported(pasted, {"rm"}), "i\n20\n30\n10\n");
    }

    void changesWhatAPathMatches() {
        const Node root = sampleInText("rm { i: 1 s: 'a' }\nrm { i: 1 }\nrm { i: 2 s: 'c' }\n");
        const auto after = [&](const BulkChange& change) {
            return exported(editedSample(root,
                                         [&](Edit& edit) -> Status {
                                             PG_TRY(changeMatches(root, change, &edit));
                                             return {};
                                         }),
                            {"rm"});
        };
        QCOMPARE(after({"rm[i=1].s", "z"}), "i,s\n1,z\n1,\n2,c\n");
        QCOMPARE(after({"rm[i=1].s", "z", true}), "i,s\n1,z\n1,z\n2,c\n");
        QCOMPARE(after({"rm[i=1]"}), "i,s\n2,c\n");
    }

    void sizesAddUpAndLeadToTheHeaviest() {
        const Node root = sampleInWire(manyRows(3000) + "rm { mp { key: 'k' value { y: '" +
                                       std::string(2 << 20, 'x') + "' } } } i: 1");
        const Result<SizeShare> whole = measureSizes(root);
        PG_VERIFY_OK(whole);
        const SizeShare& rows = whole->parts.front();
        QCOMPARE(rows.count, 3001);
        QCOMPARE(rows.bytes + 2, root.size());
        QCOMPARE(root.locate(rows.heaviest.front().at).path(), "rm[3000]");
        QCOMPARE(root.locate(rows.parts[0].parts[0].parts[0].heaviest[0].at).path(), "rm[3000].mp[\"k\"].y");
        QCOMPARE(measureSizes(root.child("rm"))->bytes, rows.bytes);
    }
};

PG_TEST_SUITE(TableTest)

} // namespace pg::test

#include "table_test.moc"
