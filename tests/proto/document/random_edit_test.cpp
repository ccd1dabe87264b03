#include "proto/document/history.h"
#include "tests/support/editing.h"
#include "tests/support/suite.h"

#include <google/protobuf/text_format.h>

namespace pg {
namespace {

/// Makes one random change twice: through an Edit, and by reflection on the message that should result.
class TwinEditor {
public:
    TwinEditor(Edit& edit, QRandomGenerator& random) : m_edit(edit), m_random(random) {}

    Status change(const Node& node, pb::Message& message, const FieldType& field) {
        const Node child = node.child(field);
        if (m_random.bounded(8) == 0) {
            message.GetReflection()->ClearField(&message, field.descriptor);
            // Clearing something absent does not create its parents, though reflection has had to.
            PG_TRY(m_edit.create(node));
            return m_edit.remove(child);
        }
        if (field.isMap)
            return changeMap(child, message, *field.descriptor);
        if (field.isRepeated)
            return changeList(child, message, *field.descriptor);
        return changeValue(child, message, *field.descriptor, -1);
    }

private:
    Status changeValue(const Node& node, pb::Message& message, const pb::FieldDescriptor& field, int index) {
        if (!field.message_type()) {
            const Value value = test::randomValue(field, m_random);
            test::setByReflection(message, field, value, index);
            return m_edit.set(node, value);
        }
        const pb::Reflection& reflection = *message.GetReflection();
        pb::Message& inner = index < 0 ? *reflection.MutableMessage(&message, &field)
                             : index < reflection.FieldSize(message, &field)
                                 ? *reflection.MutableRepeatedMessage(&message, &field, index)
                                 : *reflection.AddMessage(&message, &field);
        const std::deque<FieldType>& fields = node.messageType()->fields();
        if (m_random.bounded(4) > 0 && !node.messageType()->isAny())
            return change(node, inner, fields[m_random.bounded(static_cast<int>(fields.size()))]);
        inner.CopyFrom(*test::randomMessage(*field.message_type(), m_random, 1));
        std::string text;
        if (m_random.bounded(2) == 0 && pb::TextFormat::PrintToString(inner, &text))
            return m_edit.setFromText(node, text);
        return m_edit.assign(node,
                             test::rootOf(inner.SerializeAsString(), field.message_type()->full_name()));
    }

    Status changeList(const Node& list, pb::Message& message, const pb::FieldDescriptor& field) {
        const pb::Reflection& reflection = *message.GetReflection();
        const int count = reflection.FieldSize(message, &field);
        const int index = m_random.bounded(std::max(count, 1));
        const int before = m_random.bounded(count + 1);
        switch (count == 0 ? 0 : m_random.bounded(5)) {
        case 0: {
            const Status status = changeValue(list.newElement(before), message, field, count);
            shift(message, field, count, before);
            return status;
        }
        case 1: removeAt(message, field, index); return m_edit.remove(list.at(index));
        case 2:
            shift(message, field, index, before > index ? before - 1 : before);
            return m_edit.move(list.at(index), before);
        case 3:
            if (field.message_type())
                reflection.AddMessage(&message, &field)
                    ->CopyFrom(reflection.GetRepeatedMessage(message, &field, index));
            else
                test::setByReflection(message, field, test::getByReflection(message, field, index), count);
            shift(message, field, count, index + 1);
            return m_edit.duplicate(list.at(index));
        default: return changeValue(list.at(index), message, field, index);
        }
    }

    Status changeMap(const Node& map, pb::Message& message, const pb::FieldDescriptor& field) {
        const pb::Reflection& reflection = *message.GetReflection();
        const pb::FieldDescriptor& keyField = *field.message_type()->field(0);
        const Value fresh = test::randomValue(keyField, m_random);
        const bool takesExisting = map.count() > 0 && m_random.bounded(3) > 0;
        const Value key = takesExisting
                              ? map.at(m_random.bounded(static_cast<int>(map.count()))).key().value_or(fresh)
                              : fresh;

        pb::Message* entry = nullptr;
        for (int i = reflection.FieldSize(message, &field) - 1; i >= 0; --i) {
            if (test::getByReflection(reflection.GetRepeatedMessage(message, &field, i), keyField) != key)
                continue;
            if (entry)
                removeAt(message, field, i);
            else
                entry = reflection.MutableRepeatedMessage(&message, &field, i);
        }
        if (entry && m_random.bounded(4) == 0) {
            for (int i = reflection.FieldSize(message, &field) - 1; i >= 0; --i) {
                if (&reflection.GetRepeatedMessage(message, &field, i) == entry)
                    removeAt(message, field, i);
            }
            return m_edit.remove(map.find(key));
        }
        if (entry && m_random.bounded(3) == 0 && !map.find(fresh).isPresent()) {
            test::setByReflection(*entry, keyField, fresh);
            return m_edit.rename(map.find(key), fresh);
        }
        if (!entry)
            test::setByReflection(*(entry = reflection.AddMessage(&message, &field)), keyField, key);
        return changeValue(map.find(key), *entry, *field.message_type()->field(1), -1);
    }

    static void shift(pb::Message& message, const pb::FieldDescriptor& field, int from, int to) {
        for (const int step = from < to ? 1 : -1; from != to; from += step)
            message.GetReflection()->SwapElements(&message, &field, from, from + step);
    }

    static void removeAt(pb::Message& message, const pb::FieldDescriptor& field, int index) {
        shift(message, field, index, message.GetReflection()->FieldSize(message, &field) - 1);
        message.GetReflection()->RemoveLast(&message, &field);
    }

    Edit& m_edit;
    QRandomGenerator& m_random;
};

} // namespace

class RandomEditTest : public QObject {
    Q_OBJECT

    /// Binary gets overridden and merged fields from concatenation; text gets each of libprotobuf's layouts.
    static std::string randomDocument(const pb::Descriptor& type, Syntax syntax, QRandomGenerator& random) {
        std::string bytes;
        if (syntax == Syntax::Wire) {
            for (int parts = 1 + random.bounded(3); parts > 0; --parts)
                bytes += test::randomMessage(type, random, 2)->SerializeAsString();
            return bytes;
        }
        pb::TextFormat::Printer printer;
        printer.SetSingleLineMode(random.bounded(3) == 0);
        printer.SetUseShortRepeatedPrimitives(random.bounded(2) == 0);
        if (!printer.PrintToString(*test::randomMessage(type, random, 2), &bytes))
            return {};
        const std::array endings{"\n", "\r\n", "  # kept {\n", ",\n"};
        const QByteArray ending = endings[random.bounded(4U)];
        return QByteArray::fromStdString(bytes).replace("\n", ending).replace("{,\n", "{\n").toStdString();
    }

    /// Changes a few of the things in a node, mostly in the order of the file.
    static Status changeThroughout(Edit& edit, const Node& node, QRandomGenerator& random) {
        std::vector<Node> inside = node.children();
        node.forEach([&](const Node& element) {
            inside.push_back(element);
            return true;
        });
        std::erase_if(inside, [](const Node& child) { return child.isOverridden() || !child.field(); });
        for (const Node& child : inside) {
            const int choice = random.bounded(12);
            if (choice == 0)
                PG_TRY(edit.remove(child));
            else if (choice == 1 && child.isElement())
                PG_TRY(edit.duplicate(child));
            else if (child.kind() != Node::Kind::Scalar)
                PG_TRY(changeThroughout(edit, child, random));
            else if (choice < 8)
                PG_TRY(edit.set(child, choice == 2 ? *child.value()
                                                   : test::randomValue(*child.field()->descriptor, random)));
        }
        const MessageType* type = node.messageType();
        if (!type || type->isAny() || random.bounded(4) > 0)
            return {};
        return edit.create(
            node.child(type->fields()[random.bounded(static_cast<int>(type->fields().size()))]));
    }

    static std::vector<Range> partsOf(const OffsetMap& changes) {
        std::vector<Range> ranges;
        changes.forEachPart(
            [&](const OffsetMap::Shift& part) { ranges.insert(ranges.end(), {part.before, part.after}); });
        return ranges;
    }

private Q_SLOTS:
    void settlingInBatchesChangesNothing_data() { agreesWithReflectionAndUndoesExactly_data(); }
    void settlingInBatchesChangesNothing() {
        QFETCH(QString, typeName);
        QFETCH(bool, isText);
        const Syntax syntax = isText ? Syntax::Text : Syntax::Wire;
        const MessageType& type = *test::kindSchemas()->find(typeName.toStdString());
        const int seeds = std::max(60, qEnvironmentVariableIntValue("PROTOGLASS_TEST_SEEDS"));
        int joined = 0;
        for (int seed = 0; seed < seeds; ++seed) {
            QRandomGenerator random(seed);
            const Node root =
                test::rootOf(randomDocument(type.descriptor(), syntax, random), type.fullName(), syntax);
            const auto fill = [&](Edit& edit) {
                QRandomGenerator choices(seed);
                return changeThroughout(edit, root, choices);
            };
            const Result<Revision> whole = Edit::make(root, fill, 0);
            for (const Count batch : {1, 2, 5}) {
                const Result<Revision> settled = Edit::make(root, fill, batch);
                QCOMPARE(settled.ok(), whole.ok());
                if (!whole)
                    continue;
                QCOMPARE(test::shown(settled->snapshot), test::shown(whole->snapshot));
                QCOMPARE(partsOf(settled->changes), partsOf(whole->changes));
                QCOMPARE(partsOf(settled->changes.inverted()), partsOf(whole->changes.inverted()));
                joined += settled->changes.shifts().size() < whole->changes.shifts().size() ? 1 : 0;
            }
        }
        QVERIFY2(joined >= seeds / 10, qPrintable(QString::number(joined)));
    }

    void agreesWithReflectionAndUndoesExactly_data() {
        QTest::addColumn<QString>("typeName");
        QTest::addColumn<bool>("isText");
        for (const char* type : {"t.M", "u.N"}) {
            QTest::addRow("%s binary", type) << type << false;
            QTest::addRow("%s text", type) << type << true;
        }
    }
    void agreesWithReflectionAndUndoesExactly() {
        QFETCH(QString, typeName);
        QFETCH(bool, isText);
        const Syntax syntax = isText ? Syntax::Text : Syntax::Wire;
        const MessageType& type = *test::kindSchemas()->find(typeName.toStdString());
        const int seeds = std::max(25, qEnvironmentVariableIntValue("PROTOGLASS_TEST_SEEDS"));
        for (int seed = 0; seed < seeds; ++seed) {
            QRandomGenerator random(seed);
            const std::string original = randomDocument(type.descriptor(), syntax, random);
            const Node opened = test::rootOf(original, type.fullName(), syntax);
            const test::MessagePtr expected = test::parseMessage(type.descriptor(), original, syntax);
            QVERIFY2(expected, original.c_str());
            History history(opened.snapshot());
            for (int step = 0; step < 12; ++step) {
                const Node root = Node::root(history.current(), opened.interpretation());
                Edit edit(root);
                // Changes under different fields are independent, so several can share an edit.
                for (const FieldType& field : type.fields()) {
                    if (random.bounded(static_cast<int>(type.fields().size())) < 2 &&
                        (!field.isInOneof || field.number % 2 == step % 2U))
                        PG_VERIFY_OK(TwinEditor(edit, random).change(root, *expected, field));
                }
                const Result<Revision> revision = edit.commit();
                PG_VERIFY_OK(revision);
                const auto story = [&] {
                    return QString("seed %1, step %2\n%3\n-- became --\n%4")
                        .arg(seed)
                        .arg(step)
                        .arg(test::shown(root.snapshot()), test::shown(revision->snapshot));
                };
                const test::MessagePtr actual =
                    test::parseMessage(type.descriptor(), revision->snapshot.bytes().toString(), syntax);
                QVERIFY2(actual && test::canonical(*actual) == test::canonical(*expected),
                         qPrintable(story()));
                QVERIFY2(test::canonical(Node::root(revision->snapshot, opened.interpretation())) ==
                             test::canonical(*expected),
                         qPrintable(story()));
                PG_VERIFY_OK(history.apply(*revision, {}));
            }
            const std::string edited = history.current().bytes().toString();
            while (history.nextUndo())
                history.undo();
            QCOMPARE(history.current().bytes().toString(), original);
            while (history.nextRedo())
                history.redo();
            QCOMPARE(history.current().bytes().toString(), edited);
        }
    }
};

PG_TEST_SUITE(RandomEditTest)

} // namespace pg

#include "random_edit_test.moc"
