#include "proto/document/file/open.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "ui/tree/document_tree.h"

#include <QAbstractItemModelTester>
#include <QRandomGenerator>
#include <QSignalSpy>

namespace pg {

class DocumentTreeTest : public QObject {
    Q_OBJECT

    static Document documentOf(std::string bytes, const std::string& type) {
        OpenOptions options;
        options.typeName = type;
        return *openBytes(Rope(std::move(bytes)), {}, options);
    }

    /// A NodeDef's inputs on the wire: "0", "1" and so on.
    static std::string manyInputs(int count) {
        std::string bytes;
        for (int i = 0; i < count; ++i) {
            const std::string name = std::to_string(i);
            bytes += '\x1a' + std::string(1, static_cast<char>(name.size())) + name;
        }
        return bytes;
    }

    static QStringList outlineOf(const QAbstractItemModel& model, const QModelIndex& parent = {}) {
        QStringList lines;
        for (int i = 0; i < model.rowCount(parent); ++i) {
            const QModelIndex index = model.index(i, 0, parent);
            lines << index.data().toString() + " = " + index.siblingAtColumn(1).data().toString();
            for (const QString& line : outlineOf(model, index))
                lines << ' ' + line;
        }
        return lines;
    }

    static Status editAtRandom(Edit& edit, const Node& root, QRandomGenerator& random) {
        const std::vector<Node> lists{root.child("input"), root.child("attr"),
                                      root.child("attr").at(0).child("list").child("i")};
        const Node& list = lists[random.bounded(3)];
        const auto anyIndex = [&] { return random.bounded(static_cast<int>(list.count())); };
        if (!list || list.count() < 2)
            return list && list.count() == 1 ? edit.duplicate(list.at(0)) : Status();
        switch (random.bounded(4)) {
        case 0: return edit.remove(list.at(anyIndex()));
        case 1: return edit.duplicate(list.at(anyIndex()));
        case 2: return edit.move(list.at(anyIndex()), anyIndex());
        default:
            return random.bounded(2) ? edit.remove(root.child("op"))
                                     : edit.set(root.child("op"), Value::ofString("x"));
        }
    }

private Q_SLOTS:
    void followsRandomEditsWithoutResetting() {
        DocumentSession session(documentOf(R"(name: "n" input: ["a", "b", "a", "c"]
            attr { key: "k" value { list { i: [1, 2, 2] } } } attr { key: "T" value { type: DT_FLOAT } })",
                                           "tensorflow.NodeDef"));
        DocumentTree tree(session);
        tree.expandBelowCurrent();
        const QAbstractItemModelTester tester(tree.model());
        const QSignalSpy resets(tree.model(), &QAbstractItemModel::modelReset);
        QRandomGenerator random(7);
        for (int step = 0; step < 40; ++step) {
            PG_VERIFY_OK(session.tryEdit("Edit", session.root(), [&](Edit& edit, const Node& root) {
                return editAtRandom(edit, root, random);
            }));
            if (random.bounded(5) == 0)
                session.undo();
            QCOMPARE(outlineOf(*tree.model()), outlineOf(TreeModel(session.root())));
        }
        QVERIFY(resets.isEmpty());
    }

    void keepsExpansionAndSelectionWhenRowsShift() {
        DocumentSession session(documentOf(
            R"(node { name: "a" } node { name: "b" op: "Add" } node { name: "c" })", "tensorflow.GraphDef"));
        const DocumentTree tree(session);
        const QAbstractItemModelTester tester(tree.model());
        session.revealPath("node[1].op");
        session.editInBackground("Delete", [](Edit& edit, const Node& root, Progress&) {
            return edit.remove(root.child("node").at(0));
        });
        QTRY_VERIFY(!session.isEditing());
        QCOMPARE(session.current().path(), "node[0].op");
        QVERIFY(tree.isExpanded(tree.currentIndex().parent()));
        session.undo();
        QCOMPARE(session.current().path(), "node[1].op");
    }

    void foldsAListThatOutgrowsOneRange() {
        DocumentSession session(documentOf(manyInputs(1000), "tensorflow.NodeDef"));
        const DocumentTree tree(session);
        session.revealPath("input[500]");
        session.edit("Duplicate", session.root().child("input").at(3), &Edit::duplicate);
        QCOMPARE(session.current().path(), "input[501]");
        const QModelIndex range = tree.currentIndex().parent();
        QCOMPARE(range.data().toString(), QStringLiteral("0 – 999"));
        QVERIFY(tree.isExpanded(range));
        QCOMPARE(tree.model()->rowCount(range.parent()), 2);
    }

    void followsEditsWithSeveralRangesOpen() {
        std::string text;
        for (int i = 0; i < 2100; ++i)
            text += "node { name: \"" + std::to_string(i) + "\" }\n";
        DocumentSession session(documentOf(text, "tensorflow.GraphDef"));
        const DocumentTree tree(session);
        const QAbstractItemModel& model = *tree.model();
        const auto rowOfNode = [&](int i) {
            return model.index(i % 1000, 0, model.index(i / 1000, 0, model.index(0, 0)));
        };
        for (const char* path : {"node[3].name", "node[1500].name", "node[2099].name"})
            session.revealPath(path);
        QRandomGenerator random(11);
        for (int step = 0; step < 12; ++step) {
            const Node node = session.root().child("node").at(random.bounded(2099));
            session.edit("Edit", node, [&](Edit& edit, const Node& target) {
                return step % 3 ? edit.set(target.child("name"), Value::ofString(std::string(step, 'x')))
                                : edit.move(target, random.bounded(2099));
            });
            QCOMPARE(session.current().path(), "node[2099].name");
            QVERIFY(shareSnapshot(session.current(), session.root()));
            for (int look = 0; look < 5; ++look) {
                const int i = random.bounded(2100);
                const Node& shown = tree.rows().rowAt(rowOfNode(i)).node;
                QVERIFY(shareSnapshot(shown, session.root()));
                QCOMPARE(shown.range(), session.root().child("node").at(i).range());
            }
        }
        QCOMPARE(outlineOf(model), outlineOf(TreeModel(session.root())));
    }

    void followsChangesInPlaceAndTheirUndoing() {
        for (const std::string& text :
             {std::string("i: [123, 12, 1, 12, 123]"), QByteArray("i: 12\n").repeated(150).toStdString()}) {
            DocumentSession session(documentOf(text, "tensorflow.AttrValue.ListValue"));
            DocumentTree tree(session);
            session.revealPath("i[0]");
            const QAbstractItemModelTester tester(tree.model());
            QRandomGenerator random(5);
            for (int step = 0; step < 25; ++step) {
                const Node list = session.root().child("i");
                const Node number = list.at(random.bounded(static_cast<int>(list.count())));
                session.edit("Edit", number, [&](Edit& edit, const Node& target) {
                    return edit.setFromText(target, std::string("1234").substr(0, 1 + random.bounded(4)));
                });
                if (step % 4 == 3)
                    session.undo();
                if (step % 3 == 0)
                    QCOMPARE(outlineOf(*tree.model()), outlineOf(TreeModel(session.root())));
            }
        }
    }

    void selectsAnElementAfterTheLastRangeIsDeleted() {
        DocumentSession session(documentOf(manyInputs(2001), "tensorflow.NodeDef"));
        const DocumentTree tree(session);
        session.revealPath("input[2000]");
        session.edit("Delete", session.current(), &Edit::remove);
        QCOMPARE(session.current().path(), "input[1999]");
        QCOMPARE(session.selection().count(), 1);
    }

    void completesAProvisionalListAndEditsAfterTheScan() {
        constexpr int count = 1'100'000;
        DocumentSession session(documentOf(manyInputs(count), "tensorflow.NodeDef"));
        DocumentTree tree(session);
        const QPersistentModelIndex list = tree.model()->index(0, 0);
        QVERIFY(tree.rows().cellsAt(list).count.endsWith("+]"));
        PG_VERIFY_OK(session.setValue(session.root().child("input").at(2), Value::ofString("edited")));
        QTRY_VERIFY_WITH_TIMEOUT(JobBoard::instance().runs().empty(), 100000);
        QCOMPARE(tree.rows().cellsAt(list).count, '[' + formatCount(count) + ']');
        QCOMPARE(session.root().child("input").at(2).string(), "edited");
        QCOMPARE(tree.model()->rowCount(list), 2);

        session.revealPath("input[-1]");
        QTRY_COMPARE_WITH_TIMEOUT(session.current().string(), "1099999", 100000);
        tree.setCurrentIndex(tree.model()->index(0, 0, list));
        QCOMPARE(session.selection().count(), 1'000'000);
    }

    void marksWhatAParserWouldIgnoreAndKeepsTextOutOfMarkup() {
        DocumentSession session(
            documentOf(test::fromHex("0a 01 61 0a 03 3c 62 3e f8 07 01 12 09"), "tensorflow.NodeDef"));
        const DocumentTree tree(session);
        const QAbstractItemModelTester tester(tree.model());
        const auto cellsOfRow = [&](int row) { return tree.rows().cellsAt(tree.model()->index(row, 0)); };
        QCOMPARE(cellsOfRow(0).note, "overridden");
        QVERIFY(tree.model()->index(1, 1).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
        QCOMPARE(cellsOfRow(2).note, "unknown field");
        QCOMPARE(cellsOfRow(3).problem, Glyph::Error);
        session.reveal(Place{{}, 0});
        QVERIFY(session.current().isOverridden());
    }

    void refusesANodeOfAnOlderSnapshot() {
        DocumentSession session(documentOf(manyInputs(3), "tensorflow.NodeDef"));
        const Node stale = session.root().child("input").at(1);
        session.edit("Delete", session.root().child("input").at(0), &Edit::remove);
        QVERIFY(!session.setValue(stale, Value::ofString("x")));
    }
};

PG_TEST_SUITE(DocumentTreeTest)

} // namespace pg

#include "document_tree_test.moc"
