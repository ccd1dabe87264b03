#include "proto/document/edit/clipping.h"
#include "proto/schema/literal.h"
#include "tests/support/editing.h"
#include "tests/support/suite.h"

namespace pg {

class EditTest : public QObject {
    Q_OBJECT

    /// Commands are parted by " | ", and each is a verb, a path and perhaps an argument.
    static Status run(Edit& edit, const Node& root, const QString& commands) {
        for (const QString& command : commands.split(" | ")) {
            const QString verb = command.section(' ', 0, 0);
            const Node node = test::nodeOf(root, command.section(' ', 1, 1).toStdString());
            const std::string argument = command.section(' ', 2).toStdString();
            if (verb == "set")
                PG_TRY(edit.setFromText(node, argument));
            else if (verb == "remove")
                PG_TRY(edit.remove(node));
            else if (verb == "create")
                PG_TRY(edit.create(node));
            else if (verb == "duplicate")
                PG_TRY(edit.duplicate(node));
            else if (verb == "repair")
                PG_TRY(edit.repair(node));
            else if (verb == "move")
                PG_TRY(edit.move(node, std::stoi(argument)));
            else if (verb == "rename")
                PG_TRY(edit.rename(
                    node, *parseValue(FieldType::plain(node.key().value_or(Value()).type), argument)));
            else if (verb == "overwrite")
                PG_TRY(edit.overwrite(node, {1, 2}, argument));
            else if (verb == "paste")
                PG_TRY(paste(edit, node, *copyNodes(std::array{test::nodeOf(root, argument)})));
            else
                PG_TRY(paste(edit, node, {argument, {}}));
        }
        return {};
    }

    static void addColumns() {
        for (const char* column : {"type", "before", "commands", "after"})
            QTest::addColumn<QString>(column);
    }

    static void row(const char* name, const char* before, const char* commands, const char* after,
                    const char* type = "t.M") {
        QTest::newRow(name) << type << before << commands << after;
    }

    static void verifyRow(Syntax syntax) {
        QFETCH(QString, type);
        QFETCH(QString, before);
        QFETCH(QString, commands);
        QFETCH(QString, after);
        const Node root =
            test::rootOf(syntax == Syntax::Text ? before.toStdString() : test::fromHex(before.toStdString()),
                         type.toStdString(), syntax);
        const QString actual = test::afterEdit(root, [&](Edit& edit) { return run(edit, root, commands); });
        QCOMPARE(after.startsWith("error: ") ? actual.left(after.size()) : actual, after);
    }

private Q_SLOTS:
    void binary_data() {
        addColumns();
        row("keeps the order", "12 01 78 08 01", "set i 2", "12 01 78 08 02");
        row("rewrites the winner, even to zero", "08 05 08 07", "set i 0", "08 05 08 00");
        row("clears every occurrence", "08 05 12 01 78 08 07", "remove i", "12 01 78");
        row("keeps padding", "1a 83 00 08 81 00", "set m.i 2 | set m.t true", "1a 85 00 08 82 00 50 01");
        row("the same value changes nothing", "08 ff ff ff ff 0f", "set i -1", "08 ff ff ff ff 0f");
        row("the later change wins", "08 01 12 01 78",
            "set i 2 | set i 1 | set s y | set s x | set u 1 | set u 2", "08 01 12 01 78 70 02");
        row("edits the right part of a merged message", "1a 02 08 01 1a 03 12 01 78", "set m.i 300",
            "1a 03 08 ac 02 1a 03 12 01 78");
        row("replaces every part", "1a 02 08 01 1a 03 12 01 78", "set m t: true", "1a 02 50 01");
        row("switches a oneof", "3a 02 08 01 30 01 3a 03 12 01 78", "set a 2", "30 02");
        row("the later member of a oneof wins", "30 01", "set b.i 2 | set a 3", "30 03");
        row("the later message of a oneof wins", "3a 00", "set a 3 | set b i: 2", "3a 02 08 02");
        row("creates a missing parent once", "", "set m.m.s x | set m.m.i 1", "1a 07 1a 05 08 01 12 01 78");
        row("creates a key", "", "set mp[\"k\"].i 1", "2a 07 0a 01 6b 12 02 08 01");
        row("appends in the last run's form", "20 01 22 01 02", "set r[+] 3", "20 01 22 02 02 03");
        row("starts one packed run", "", "set r[+] 1 | set r[+] 2", "22 02 01 02");
        row("fills an empty run", "22 00", "set r[+] 1", "22 01 01");
        row("drops an emptied run", "22 01 02 08 01", "remove r[0]", "08 01");
        row("sets a whole list", "22 02 01 02", "set r [7]", "22 01 07");
        row("moves in a run", "22 03 01 02 03", "move r[0] 3", "22 03 02 03 01");
        row("orders a move among insertions", "7a 02 08 01 7a 02 08 02",
            "create rm | move rm[0] 2 | set rm[+] i: 3", "7a 02 08 02 7a 00 7a 02 08 01 7a 02 08 03");
        row("duplicates exactly", "7a 03 08 81 00", "duplicate rm[0]", "7a 03 08 81 00 7a 03 08 81 00");
        row("deletes a key's duplicates", "82 01 04 08 01 10 02 82 01 04 08 01 10 03", "remove mi[1]", "");
        row("renames past duplicates", "82 01 04 08 01 10 02 82 01 04 08 01 10 03", "rename mi[1] 4",
            "82 01 04 08 04 10 03");
        row("refuses a taken key", "82 01 02 08 01 82 01 02 08 02", "rename mi[1] 2",
            "error: The map already has the key 2");
        row("refuses a number out of range", "", "set i 2147483648",
            "error: \"2147483648\" is not a valid int32");
        row("refuses a misspelt field", "", "set m ii: 1", "error: t.M has no field \"ii\". Did you mean i?");
        row("refuses a number outside a closed enum", "", "set c 9", "error: \"9\" is not a value of C",
            "u.N");
        row("edits in a group", "1b 08 01 1c", "set g.n.a 2", "1b 08 01 12 02 30 02 1c", "u.N");
        row("edits in a message set", "52 09 0b 10 e8 07 1a 02 08 05 0c",
            "set set.(u.It.message_set_extension).v 300", "52 0a 0b 10 e8 07 1a 03 08 ac 02 0c", "u.N");
        row("keeps an unknown value in a run", "22 03 01 09 02", "remove rc", "22 01 09", "u.N");
        row("edits in an Any", "6a 0a 0a 04 2f 74 2e 4d 12 02 08 01", "set any.i 300",
            "6a 0b 0a 04 2f 74 2e 4d 12 03 08 ac 02");
        row("overwrites part of bytes", "62 03 61 62 63", "overwrite y XY", "62 04 61 58 59 63");
        row("adds before damage", "08 01 7f", "set u 1", "08 01 70 01 7f");
        row("does not bless a cut", "1a 7f 08 07", "set m.i 1", "error: The data is cut short");
        row("repairs a cut to its depth", "1a 7f 1a 7d 08 07", "repair m", "1a 04 1a 02 08 07");
        row("keeps the wire type with no schema", "0a 05 0d 01 00 00 00 10 01", "set 1.1 7 | set 2 -1",
            "0a 05 0d 07 00 00 00 10 ff ff ff ff ff ff ff ff ff 01", "");
        row("edits guessed packed numbers", "0a 03 01 02 03", "set 1[0][1] 300", "0a 04 01 ac 02 03", "");
        row("creates fields with no schema", "", "set 3.1 hi", "1a 04 0a 02 68 69", "");
        row("drops a change inside a removal", "1a 02 08 01 70 01", "set m.u 2 | remove m", "70 01");
        row("pastes after an element", "7a 02 08 01 7a 00", "paste rm[1] rm[0]",
            "7a 02 08 01 7a 00 7a 02 08 01");
        row("pastes a field into a message", "08 01 1a 00", "paste m i", "08 01 1a 02 08 01");
        row("pastes under a free key", "2a 03 0a 01 6b", "paste mp mp[\"k\"]",
            "2a 03 0a 01 6b 2a 07 0a 03 6b 5f 32 12 00");
        row("duplicates keys apart", "82 01 02 08 01 82 01 02 08 02", "duplicate mi[1] | duplicate mi[2]",
            "82 01 02 08 01 82 01 02 08 02 82 01 04 08 03 10 00 82 01 04 08 04 10 00");
        row("pastes every occurrence with no schema", "08 01 08 02 12 02 18 01", "paste 2 1",
            "08 01 08 02 12 06 08 01 08 02 18 01", "");
        row("pastes braced text as fields", "08 01", "pasteText . { u: 2 }", "08 01 70 02");
        row("pastes text from elsewhere", "08 01 20 01", "pasteText . r: [2] s: 'x'",
            "08 01 12 01 78 20 01 20 02");
    }
    void binary() { verifyRow(Syntax::Wire); }

    void text_data() {
        addColumns();
        row("changes only the value", "# top\ni:   0x10 ; # why\ns: 'a' \"b\"\n", "set i 3 | set s it's",
            "# top\ni:   3 ; # why\ns: 'it\\'s'\n");
        row("keeps the spelling of the same value", "i: 0x10 f: 1.50f", "set i 16 | set f 1.5",
            "i: 0x10 f: 1.50f");
        row("follows indentation and line ends", "m {\r\n\ti: 1  # one\r\n}\r\n", "set m.m.s x",
            "m {\r\n\ti: 1  # one\r\n\tm {\r\n\t\ts: \"x\"\r\n\t}\r\n}\r\n");
        row("stays on one line", "m { i: 1 }", "set m.m.i 2", "m { i: 1 m { i: 2 } }");
        row("fills an empty block", "m {\n}\nb {}\n", "set m.i 1 | set b.i 2",
            "m {\n  i: 1\n}\nb { i: 2 }\n");
        row("adds after a last comment", "# none", "set i 1", "# none\ni: 1\n");
        row("adds after a mark of byte order", "\xef\xbb\xbf", "set i 1", "\xef\xbb\xbfi: 1\n");
        row("follows separators", "i: 1,\n", "set u 2", "i: 1,\nu: 2,\n");
        row("removes a line", "i: 1\nm {\n  i: 2\n}\nu: 3\n", "remove m", "i: 1\nu: 3\n");
        row("keeps comments on removal", "# a\ni: 1  # b\nu: 3\n", "remove i", "# a\n# b\nu: 3\n");
        row("switches a oneof in place", "a: 1  # c\nu: 3\n", "set b.i 2", "b {\n  i: 2\n}  # c\nu: 3\n");
        row("sets a member while its rival is removed", "a: 1\nu: 3\n", "remove a | set b.i 2",
            "u: 3\nb {\n  i: 2\n}\n");
        row("replaces a list on one line", "m { r: 1 i: 3 }", "set m.r [5]", "m { r: 5 i: 3 }");
        row("keeps a comment out of the brackets' way", "rm: []", "set rm[+] i: 1 # c",
            "rm: [{\n  i: 1 # c\n}]");
        row("keeps an Any's payload with its URL", "any { [a/t.M] { i: 1 } }", "remove any.type_url",
            "error: Here the type URL");
        row("empties an Any's payload", "any { [a/t.M] { i: 1 } }", "remove any.value", "any { [a/t.M] {} }");
        row("appends to a list", "r: [1, 2]", "set r[+] 3", "r: [1, 2, 3]");
        row("appends to a tall list", "r: [\n  1,\n  2\n]\n", "set r[+] 3", "r: [\n  1,\n  2,\n  3\n]\n");
        row("fills an empty list", "r: []", "set r[+] 1 | set r[+] 2", "r: [1, 2]");
        row("removes a list's first", "r: [1, 2, 3]", "remove r[0]", "r: [2, 3]");
        row("removes a list's last two", "r: [1, 2, 3]", "remove r[1] | remove r[2]", "r: [1]");
        row("sets a list", "r: [1, 2]", "set r [3, 4]", "r: [3, 4]");
        row("clears a list", "r: [1, 2];\nr: 3\ni: 1\n", "remove r", "i: 1\n");
        row("moves with its comments", "i: 1\n# one\nrs: 'a' # first\nrs: \"b\"\n", "move rs[0] 2",
            "i: 1\nrs: \"b\"\n# one\nrs: 'a' # first\n");
        row("duplicates as written", "m {\n  rm <\n    i: 0x1 # c\n  >\n}\n", "duplicate m.rm[0]",
            "m {\n  rm <\n    i: 0x1 # c\n  >\n  rm <\n    i: 0x1 # c\n  >\n}\n");
        row("pastes at another depth", "rm {\n  i: 1 # c\n}\nm {\n  b {\n  }\n}\n", "paste m.b rm[0].i",
            "rm {\n  i: 1 # c\n}\nm {\n  b {\n    i: 1\n  }\n}\n");
        row("replaces a block", "m {\n  b {\n    u: 1\n  }\n}\nb {\n  i: 1 # c\n}\n", "paste m.b b",
            "m {\n  b {\n    i: 1 # c\n  }\n}\nb {\n  i: 1 # c\n}\n");
        row("edits binary inside a string", "any { type_url: '/t.M' value: '\\010\\001' }", "set any.s é",
            "any { type_url: '/t.M' value: '\\010\\001\\022\\002\\303\\251' }");
        row("edits a spelt-out Any", "any { [a/t.M] { i: 1 } }", "set any.i 2 | set any.type_url b/t.M",
            "any { [b/t.M] { i: 2 } }");
        row("mends a bad value", "i: \"x\"u: 1", "set i 2", "i: 2 u: 1");
        row("names groups and extensions", "", "set g.v 1 | set (u.ext) 2", "G {\n  v: 1\n}\n[u.ext]: 2\n",
            "u.N");
        row("edits with no schema", "a { size: 24 # n\n  path: 'x' }", "set a.size 8 | set a.path y",
            "a { size: 8 # n\n  path: 'y' }", "");
        row("keeps a number a number", "size: 24", "set size big", "error: \"big\" is not a number", "");
        row("closes open blocks", "m {\n  m {\n    i: 1", "repair m", "m {\n  m {\n    i: 1\n  }\n}");
        row("refuses to edit an open block", "m { i: 1", "set m.i 2",
            "error: The message has no closing brace");
    }
    void text() { verifyRow(Syntax::Text); }

    void records_data() {
        addColumns();
        const char* one = "02 00 00 00 00 00 00 00 78 27 0b 34 08 01 14 27 56 11";
        const char* bad = "02 00 00 00 00 00 00 00 78 27 0b 34 08 01 00 00 00 00";
        const char* empty = "00 00 00 00 00 00 00 00 29 03 98 07 d8 ea 82 a2";
        row("recomputes both checksums", empty, "set [0].i 1", one);
        row("adds a record", "", "create .", empty);
        row("refuses a bad checksum", bad, "set [0].i 2", "error: The record's checksum");
        row("repairs a checksum", bad, "repair [0].i", one);
        row("repairs a cut footer", "02 00 00 00 00 00 00 00 78 27 0b 34 08 01 14", "repair [0]", one);
        row("leaves other damage alone", qPrintable(QString("%1 %2").arg(bad, one)), "remove [1].i",
            qPrintable(QString("%1 %2").arg(bad, empty)));
    }
    void records() { verifyRow(Syntax::TfRecord); }

    void leavesAFrameThatDoesNotInflateAlone() {
        const Node root = test::rootOf(test::fromHex("01 00000003 616263"), "t.M", Syntax::Grpc);
        QVERIFY(!Edit(root).set(root.at(0), Value::ofBytes("abd")));
    }

    void findsAFreeKeyAfterManyTakenOnes() {
        std::string text = "mi { key: 500 }";
        for (int key = 0; key < 100; ++key)
            text += " mi { key: " + std::to_string(key) + " }";
        const Node map = test::rootOf(text, "t.M", Syntax::Text).child("mi");
        QCOMPARE(unusedKey(map, *map.at(99).key())->integer(), 100);
        QCOMPARE(unusedKey(map, *map.at(1).key())->integer(), 501);
    }

    void aLengthRipplesOutwards() {
        const Node root = test::rootOf(test::fromHex("1a 7f 1a 7d 12 7b") + std::string(123, 'x'));
        const QString after = test::afterEdit(root, [&](Edit& edit) {
            return edit.setFromText(test::nodeOf(root, "m.m.s"), std::string(128, 'x'));
        });
        QVERIFY2(after.startsWith("1a 86 01 1a 83 01 12 80 01 78"), qPrintable(after));
    }

    void refusesToLoseAnUnknownFieldInText() {
        const Node text = test::rootOf("", "t.M", Syntax::Text);
        const Status status = Edit(text).assign(text.child("m"), test::rootOf(test::fromHex("f8 07 01")));
        QVERIFY(!status);
        QCOMPARE(status.error().kind, Error::Kind::Loss);
    }
};

PG_TEST_SUITE(EditTest)

} // namespace pg

#include "edit_test.moc"
