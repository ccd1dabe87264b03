#include "proto/document/path/path.h"
#include "proto/document/sketch/reading_choice.h"
#include "proto/document/sketch/sketch.h"
#include "proto/document/summary.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>

namespace pg {

class SketchTest : public QObject {
    Q_OBJECT

    /// 1 { 1: "ann" 2: 3 } 1 { 1: "bob" 2: 5 3: 1 3: 2 } 2: 7
    static constexpr const char* people =
        "0a 07 0a 03 61 6e 6e 10 03 0a 0b 0a 03 62 6f 62 10 05 18 01 18 02 10 07";

    Node m_root;
    Sketch m_sketch;

    void open(const char* hex) {
        m_sketch = {};
        m_root = Node::root(Snapshot(Rope(test::fromHex(hex))),
                            std::make_shared<Interpretation>(Interpretation{SchemaSet::builtin()}));
    }

    Node at(const char* path) const {
        const Result<Node> node = nodeAt(m_root, path);
        return node ? *node : Node();
    }

    void reinterpret(InterpretationPtr interpretation) {
        m_root = Node::root(m_root.snapshot(), std::move(interpretation));
    }

    Status name(const char* path, const char* name, std::optional<ValueType> type = {},
                const char* values = "") {
        SketchField field = Sketch::proposalFor(at(path));
        field.name = name;
        field.type = type.value_or(field.type);
        const Result<SketchValues> parsed = parseSketchValues(values);
        PG_TRY(parsed);
        field.values = *parsed;
        PG_TRY(m_sketch.declare(at(path), field));
        reinterpret(*m_sketch.appliedTo(*m_root.interpretation()));
        return {};
    }

private Q_SLOTS:
    void init() { open(people); }

    void namesEveryOccurrenceAndLeavesTheRestGuessed() {
        PG_VERIFY_OK(name("1[0].1", "name"));
        QCOMPARE(at("field_1[1].name").string(), "bob");
        QVERIFY(at("field_1[1].2").isGuess());
        QVERIFY(at("2").isUnknown());

        PG_VERIFY_OK(name("field_1", "people"));
        PG_VERIFY_OK(name("people[0].2", "balance", ValueType::Sint64));
        QCOMPARE(at("people[0].name").string(), "ann");
        QCOMPARE(at("people[1].balance").integer(), -3);
    }

    void proposesRepeatedWhenAnyOccurrenceRepeats() {
        open("0a 02 18 01 0a 04 18 01 18 02");
        QVERIFY(Sketch::proposalFor(at("1[0].3")).isRepeated);
        open(people);
        QVERIFY(!Sketch::proposalFor(at("1[0].2")).isRepeated);
    }

    void namesTheValuesOfAnEnum() {
        for (const char* wrong : {"", "A", "A = 1, B = 1", "A = 1, A = 2", "role = 1", "A = 99999999999"})
            QVERIFY2(!name("1[0].2", "role", ValueType::Enum, wrong), wrong);
        PG_VERIFY_OK(name("1[0].2", "role", ValueType::Enum, "Role = -1; ADMIN = 3;"));
        QCOMPARE(summarize(at("field_1[0].role")), "ADMIN");
        QCOMPARE(*Sketch::of(*m_root.messageType()).value_or(Sketch()).toProto(), *m_sketch.toProto());
        QVERIFY(m_sketch.toProto()->find("optional RoleEnum role = 2;") != std::string::npos);

        const Node unnamed = at("field_1[1]").children().at(1);
        QCOMPARE(spellSketchValues(Sketch::proposalFor(unnamed).values), "Role = -1, ADMIN = 3");
    }

    void refusesBadAndTakenNames() {
        PG_VERIFY_OK(name("2", "count"));
        QVERIFY(name("1", "count").error().message.contains("already"));
        QVERIFY(name("1", "two words").error().message.contains("cannot be a name"));
        QVERIFY(!m_sketch.rename("acme..Login"));
        QVERIFY(at("1[0]").isUnknown());
    }

    void chosenReadingsFollowNewNames() {
        reinterpret(withReading(at("1[0].2"), Reading{ValueType::Sint64}, ReadingScope::EveryOccurrence));
        PG_VERIFY_OK(name("1", "people"));
        QCOMPARE(at("people[1].2").integer(), -3);
        m_sketch.forget(at("people"));
        reinterpret(*m_sketch.appliedTo(*m_root.interpretation()));
        QCOMPARE(at("1[1].2").integer(), -3);
    }

    void aReadingIsForOneValueOrForAll() {
        reinterpret(withReading(at("1[0].2"), Reading{ValueType::Sint64}, ReadingScope::ThisValue));
        QCOMPARE(at("1[0].2").integer(), -2);
        QCOMPARE(at("1[1].2").integer(), 5);
        QCOMPARE(previewReading(at("1[1].2"), {ValueType::Sint64}), "-3");

        reinterpret(withReading(at("1[1].2"), Reading{ValueType::Bool}, ReadingScope::EveryOccurrence));
        QCOMPARE(at("1[0].2").valueType().type, ValueType::Bool);
        reinterpret(withReading(at("1[0].2"), std::nullopt, ReadingScope::ThisValue));
        QVERIFY(at("1[1].2").isGuess());
    }

    void comesBackFromItsType() {
        PG_VERIFY_OK(name("1[0].1", "name"));
        const std::optional<Sketch> again = Sketch::of(*m_root.messageType());
        QCOMPARE(*again.value_or(Sketch()).toProto(), *m_sketch.toProto());
        QVERIFY(!Sketch::of(*SchemaSet::builtin()->find("tensorflow.AttrValue")));
    }

    void protocReadsTheDataWithTheExport() {
        // 1 { 1: "ann" }, packed 2: [1, 2, 3], group 3 { 1: 9 }
        const char* hex = "0a 05 0a 03 61 6e 6e 12 03 01 02 03 1b 08 09 1c";
        open(hex);
        PG_VERIFY_OK(name("1", "User"));
        PG_VERIFY_OK(name("User.1", "string"));
        PG_VERIFY_OK(name("2", "ids"));
        PG_VERIFY_OK(name("3.1", "level"));
        PG_VERIFY_OK(m_sketch.rename("acme.Login"));

        const QTemporaryDir folder;
        test::writeFile(folder.filePath("login.proto"), *m_sketch.toProto());
        QProcess protoc;
        protoc.setWorkingDirectory(folder.path());
        protoc.start(PROTOGLASS_PROTOC, {"--decode=acme.Login", "login.proto"});
        protoc.write(QByteArray::fromHex(hex));
        protoc.closeWriteChannel();
        QVERIFY(protoc.waitForFinished());
        QVERIFY2(protoc.exitCode() == 0, protoc.readAllStandardError());
        QCOMPARE(protoc.readAllStandardOutput().simplified(),
                 R"(User { string: "ann" } ids: 1 ids: 2 ids: 3 Field_3 { level: 9 })");
    }
};

PG_TEST_SUITE(SketchTest)

} // namespace pg

#include "sketch_test.moc"
