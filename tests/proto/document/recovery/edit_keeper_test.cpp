#include "proto/document/recovery/edit_keeper.h"
#include "proto/document/recovery/recover.h"
#include "proto/io/file_source.h"
#include "tests/support/faults.h"
#include "tests/support/opened.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>

namespace pg {

class EditKeeperTest : public QObject {
    Q_OBJECT

    static constexpr const char* folderVariable = "PROTOGLASS_CRASH_IN";

    std::optional<QTemporaryDir> m_folder;
    QString m_path;
    QString m_journals;

    /// A document whose every step is followed, as the window does it.
    struct Kept {
        Kept(Document opened, const QString& folder)
            : document(std::move(opened)), keeper(folder, [](const Error&) {}) {
            follow();
        }

        void follow() {
            keeper.follow(document, "Title", !document.path.isEmpty());
            std::promise<void> written;
            keeper.whenWritten([&] { written.set_value(); });
            written.get_future().wait();
        }

        void set(std::string_view path, std::string_view text) {
            test::setAt(document, path, text);
            follow();
        }

        Document document;
        EditKeeper keeper;
    };

    /// Runs in a process of its own, which waits to be killed.
    static void editAndHang(const QString& folder) {
        Kept file(test::granted(openFile(folder + "/graph.pb", {})), folder + "/journals");
        file.set("node[0].name", "kept");
        file.set("node[1].name", "redone");
        file.set("node[1].op", "undone");
        for (const auto move : {&History::undo, &History::undo, &History::redo}) {
            (file.document.history.*move)();
            file.follow();
        }
        Kept created(test::granted(newDocument({.typeName = "NodeDef", .encoding = Encoding::Text})),
                     folder + "/journals");
        created.set("name", "new");
        const Kept pasted(test::openContent("CAE="), folder + "/journals");
        test::writeFile(folder + "/ready", "");
        (void)std::getchar();
    }

    Document openGraph(const std::string& bytes) const {
        test::writeFile(m_path, bytes);
        return test::granted(openFile(m_path, {}));
    }

    QFileInfoList journalFiles() const { return QDir(m_journals).entryInfoList({"*.journal"}); }

    /// The journal as a crash at this moment would leave it.
    AbandonedJournal leftBehind(Offset lostBytes = 0) const {
        const std::string bytes = test::readFile(journalFiles().value(0).filePath());
        test::writeFile(m_folder->filePath("left.journal"), bytes.substr(0, bytes.size() - lostBytes));
        return {m_folder->filePath("left.journal")};
    }

    std::string recovered(Offset lostBytes = 0) const {
        return test::granted(recover(leftBehind(lostBytes), {}))
            .document.history.current()
            .bytes()
            .toString();
    }

private Q_SLOTS:
    void initTestCase() {
        if (qEnvironmentVariableIsSet(folderVariable)) {
            editAndHang(qEnvironmentVariable(folderVariable));
            std::_Exit(1);
        }
    }

    void init() {
        m_path = m_folder.emplace().filePath("graph.pb");
        m_journals = m_folder->filePath("journals");
    }

    void offersEveryDocumentBackAfterAKill() {
        test::writeFile(m_path, test::graphOf({"a", "b"}));
        QProcess editor;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(folderVariable, m_folder->path());
        editor.setProcessEnvironment(environment);
        editor.start(QCoreApplication::applicationFilePath(), {"edit_keeper_test"});
        const auto isReady = [&] { return QFile::exists(m_folder->filePath("ready")); };
        QVERIFY(
            QTest::qWaitFor([&] { return isReady() || editor.state() == QProcess::NotRunning; }, 60'000) &&
            isReady());
        QVERIFY(findAbandonedJournals(m_journals).empty());
        editor.kill();
        QVERIFY(editor.waitForFinished());

        std::map<std::string, std::size_t> stepsByContent;
        for (const AbandonedJournal& journal : findAbandonedJournals(m_journals)) {
            const Document document = test::granted(recover(journal, {})).document;
            stepsByContent[test::savedBytes(document)] = document.history.appliedSteps().size();
            journal.discard();
        }
        const decltype(stepsByContent) expected{
            {test::graphOf({"kept", "redone"}), 2}, {"name: \"new\"\n", 1}, {"CAE=\n", 0}};
        QVERIFY(stepsByContent == expected);
        QVERIFY(QDir(m_journals).isEmpty());
    }

    void keepsAJournalOnlyWhileThereIsSomethingToLose() {
        std::optional<Kept> kept(std::in_place, openGraph(test::graphOf({"a"})), m_journals);
        QVERIFY(journalFiles().isEmpty());
        kept->set("node[0].name", "b");
        QCOMPARE(journalFiles().size(), 1);
#ifdef Q_OS_UNIX
        QCOMPARE(journalFiles()[0].permissions() & QFile::Permissions(0x77), QFile::Permissions());
#endif
        PG_VERIFY_OK(test::saveInPlace(kept->document));
        kept->follow();
        QVERIFY(journalFiles().isEmpty());
        kept->document.history.undo();
        kept->follow();
        QCOMPARE(recovered(), test::graphOf({"a"}));
        kept.reset();
        QVERIFY(QDir(m_journals).isEmpty());
    }

    void keepsAnEditThatWasMadeDuringASave() {
        Kept kept(openGraph(test::graphOf({"a", "b"})), m_journals);
        kept.set("node[0].name", "saved");
        const SaveRequest request = SaveRequest::of(kept.document);
        kept.set("node[1].name", "later");
        kept.document.origin = test::granted(saveFile(request, m_path));
        kept.document.history.markSaved(request.root.snapshot());
        kept.follow();
        QCOMPARE(kept.keeper.unsavedSteps().get().size(), 1U);
        QCOMPARE(recovered(), test::graphOf({"saved", "later"}));
    }

    void staysSmallWhenALargeDocumentIsEdited() {
        Kept kept(openGraph(test::graphOf({"a"}, largestInMemory)), m_journals);
        kept.set("node[1].name", "renamed");
        test::changeAt(kept.document, "node[1]",
                       [](Edit& edit, const Node& node) { return edit.move(node, 0); });
        kept.follow();
        QVERIFY(journalFiles().value(0).size() < 2000);
        QVERIFY(recovered() == kept.document.history.current().bytes().toString());
    }

    void keepsABulkEditAsItsSingleChanges() {
        constexpr Count count = 300;
        const QByteArray node = QByteArray::fromStdString(test::graphOf({std::string(100, 'n')}));
        Kept kept(openGraph(node.repeated(count).toStdString()), m_journals);
        const Node root = kept.document.root();
        const auto fill = [&](Edit& edit) -> Status {
            for (Count i = 0; i < count; ++i)
                PG_TRY(edit.set(root.child("node").at(i).child("device"), Value::ofString("cpu")));
            return {};
        };
        const Revision revision = test::granted(Edit::make(root, fill, 50));
        QVERIFY(std::ssize(revision.changes.shifts()) < count);
        PG_VERIFY_OK(kept.document.history.apply(revision, "Set"));
        kept.follow();
        QCOMPARE(std::ssize(kept.keeper.unsavedSteps().get().front().edits), count);
        QVERIFY(recovered() == revision.snapshot.bytes().toString());

        PG_VERIFY_OK(test::saveInPlace(kept.document));
        kept.follow();
        kept.document.history.undo();
        kept.follow();
        QVERIFY(recovered() == root.snapshot().bytes().toString());
    }

    void stopsAtATornEntry() {
        Kept kept(openGraph(test::graphOf({"a", "b"})), m_journals);
        kept.set("node[0].name", "whole");
        const Offset wholeSize = journalFiles().value(0).size();
        kept.set("node[1].name", "torn");
        QCOMPARE(recovered(journalFiles().value(0).size() - wholeSize - 20), test::graphOf({"whole", "b"}));
    }

    void keepsTheEarlierEditsWhenTheDiskFillsUp() {
        test::SmallDisk disk(m_journals, 1 << 20);
        PG_REQUIRE_MOUNTED(disk);
        Document document = openGraph(test::graphOf({"a", "b"}));
        std::promise<Error> failure;
        std::promise<void> written;
        EditKeeper keeper(m_journals, [&](const Error& error) { failure.set_value(error); });
        test::setAt(document, "node[0].name", "early");
        keeper.follow(document, {}, true);
        keeper.whenWritten([&] { written.set_value(); });
        written.get_future().wait();
        disk.fill();
        test::setAt(document, "node[1].name", std::string(100'000, 'l'));
        keeper.follow(document, {}, true);
        QVERIFY(failure.get_future().get().message.contains(test::SmallDisk::complaint()));
        QCOMPARE(keeper.unsavedSteps().get().size(), 2U);
        QCOMPARE(recovered(), test::graphOf({"early", "b"}));
    }

    void goesByPathWhenTheFileHasChangedSince() {
        Kept kept(openGraph(test::graphOf({"a", "b"})), m_journals);
        kept.set("node[0].name", "mine");
        kept.set("node[1].name", "clash");
        test::writeFile(m_path, test::graphOf({"a", "x", "y"}));
        const Restored restored = test::granted(recover(leftBehind(), {}));
        QCOMPARE(test::savedBytes(restored.document), test::graphOf({"mine", "x", "y"}));
        QCOMPARE(restored.conflicts.size(), 1U);
        QVERIFY(restored.conflicts[0].describe().contains("clash"));
    }

    void reloadsWithEditsAfterTheMappedFileWasRewritten() {
        Kept kept(openGraph(test::graphOf({"a", "b"}, largestInMemory)), m_journals);
        kept.set("node[1].name", "mine");
        test::rewriteInPlace(m_path, 4, "t");
        const Restored restored =
            test::granted(reloadWithEdits(kept.document, kept.keeper.unsavedSteps().get()));
        QVERIFY(restored.conflicts.empty());
        QVERIFY(test::savedBytes(restored.document) == test::graphOf({"t", "mine"}, largestInMemory));
    }

    void describesALargeValueAmongSmallOnes() {
        Kept kept(openGraph(test::graphOf({"a", "b", "c"})), m_journals);
        const Node nodes = kept.document.root().child("node");
        const std::vector<std::string> names{"small", std::string(9000, 'x'), "last"};
        Edit edit(nodes);
        for (Count i = 0; i < 3; ++i)
            PG_VERIFY_OK(edit.set(nodes.at(i).child("name"), Value::ofString(names[i])));
        PG_VERIFY_OK(kept.document.history.apply(test::granted(edit.commit()), "Set"));
        kept.follow();
        test::writeFile(m_path, test::graphOf({"a", "b", "c", "new"}));
        const std::string wanted = test::graphOf({names[0], names[1], names[2], "new"});
        QVERIFY(recovered() == wanted);
        QVERIFY(
            test::savedBytes(
                test::granted(reloadWithEdits(kept.document, kept.keeper.unsavedSteps().get())).document) ==
            wanted);
    }

    /// Release 0.2.0 wrote it, after setting node[1].op and deleting node[0].
    void readsAndWritesAStoredJournalAlike() {
        const std::string stored = test::readFile(test::projectPath("tests/data/version-1.journal"));
        std::string written(journal::firstLine);
        std::vector<DescribedStep> steps;
        for (journal::Entry& entry : test::granted(journal::decode(Rope(stored)))) {
            if (auto* described = std::get_if<journal::Described>(&entry)) {
                journal::Encoder<PathEdit> again;
                for (const PathEdit& edit :
                     steps.emplace_back(DescribedStep{{}, described->edits.decoded()}).edits)
                    again.add(edit);
                described->edits = test::granted(again.finish());
            }
            written += journal::encode(entry).toString();
        }
        QCOMPARE(test::toHex(written), test::toHex(stored));
        const Document document =
            openGraph("node { name: \"a\" op: \"Neg\" }\nnode { name: \"b\" op: \"Abs\" } # new\n");
        QCOMPARE(test::savedBytes(test::granted(reloadWithEdits(document, steps)).document),
                 "node { name: \"b\" op: \"Exp\" } # new\n");
    }

    void refusesAJournalOfAnotherVersion() {
        test::writeFile(m_path, "Protoglass journal 2\n");
        QVERIFY(recover({m_path}, {}).error().message.contains("another version"));
    }

    void saysOnceThatItCannotWriteAndStillKeepsTheSteps() {
        Document document = openGraph(test::graphOf({"a"}));
        std::atomic<int> failures = 0;
        EditKeeper keeper(m_path + "/impossible", [&](const Error&) { ++failures; });
        for (const char* name : {"b", "c"}) {
            test::setAt(document, "node[0].name", name);
            keeper.follow(document, {}, true);
        }
        QCOMPARE(keeper.unsavedSteps().get().size(), 2U);
        QCOMPARE(failures.load(), 1);
    }
};

PG_TEST_SUITE(EditKeeperTest)

} // namespace pg

#include "edit_keeper_test.moc"
