#include "proto/schema/builtin.h"
#include "proto/schema/compat.h"
#include "proto/schema/reference/reference.h"
#include "proto/schema/reference/schema_export.h"
#include "tests/support/files.h"
#include "tests/support/schemas.h"
#include "tests/support/suite.h"

namespace pg {

class ReferenceTest : public QObject {
    Q_OBJECT

    /// Exported as source and compiled by protoc, the files must give what they give when exported as a set.
    static void verifySourceAgreesWithSet(const std::vector<SchemaPoolPtr>& pools) {
        const SchemaExport exported(pools);
        const test::SchemaFolder folder;
        PG_VERIFY_OK(exported.writeProtoFolder(folder.path()));
        pb::FileDescriptorSet expected;
        QVERIFY(expected.ParseFromString(exported.descriptorSet()));
        QStringList names;
        std::map<std::string, std::string> expectedByName;
        for (pb::FileDescriptorProto& file : *expected.mutable_file()) {
            if (file.name().starts_with("google/protobuf/"))
                continue;
            names.append(QString::fromStdString(file.name()));
            file.DiscardUnknownFields(); // Custom options, whose order protoc's releases differ on.
            expectedByName[file.name()] = file.SerializeAsString();
        }
        pb::FileDescriptorSet compiled = test::compiledByProtoc(folder.path(), names);
        compiled.DiscardUnknownFields();
        QCOMPARE(compiled.file_size(), names.size());
        for (const pb::FileDescriptorProto& file : compiled.file())
            QVERIFY2(file.SerializeAsString() == expectedByName[file.name()], file.name().c_str());
    }

private Q_SLOTS:
    void listsSearchesAndLinksBack() {
        const auto loaded = loadSchema(test::shopSchemas());
        PG_VERIFY_OK(loaded);
        const std::vector<Definition> all = definitionsOf(*loaded->pools[0]);
        QStringList names;
        for (const Definition& definition : std::span(all).first(4))
            names.append(definition.package() + ' ' + definition.name());
        QCOMPARE(names,
                 (QStringList{"shop Order", "shop Order.Item", "shop Order.Item.Status", "shop Status"}));

        QCOMPARE(matchOf(all[0], {"order"}), Match::WholeName);
        QCOMPARE(matchOf(all[1], {"order"}), Match::Name);
        QCOMPARE(matchOf(all[0], {"shop", "EMAIL"}), Match::Member);
        QCOMPARE(matchOf(all[3], {"way"}), Match::Comment);
        QCOMPARE(matchOf(all[3], {"way", "absent"}), Match::None);
        QCOMPARE(searchDefinitions(loaded->pools, {"item"}), (std::vector{all[1], all[2], all[0]}));

        const auto uses = usesOf(all[3], loaded->pools);
        QCOMPARE(uses.size(), 2U);
        QCOMPARE(uses[0]->full_name(), "shop.Order.Item.state");
        QCOMPARE(uses[1]->full_name(), "shop.Order.history");
        QCOMPARE(Definition::ofValuesIn(*uses[1]), all[3]);
    }

    void exportsWhatProtocWould() {
        const auto loaded = loadSchema(test::shopSchemas());
        PG_VERIFY_OK(loaded);
        const SchemaExport exported(loaded->pools);
        pb::FileDescriptorSet ours;
        QVERIFY(ours.ParseFromString(exported.descriptorSet()));
        const pb::FileDescriptorSet theirs = test::compiledByProtoc(
            test::shopSchemas(), {"--include_imports", "shop/legacy.proto", "shop/order.proto"});
        QCOMPARE(ours.file_size(), theirs.file_size());
        QCOMPARE(ours.file(1).SerializeAsString(), theirs.file(1).SerializeAsString());
        QCOMPARE(ours.file(3).SerializeAsString(), theirs.file(3).SerializeAsString());
        QVERIFY(exported.protoSource().find(
                    "// What a customer asked for.\nmessage Order {\n  map<string, Item> items = 1;") !=
                std::string::npos);
    }

    void exportsTheBuiltins() { verifySourceAgreesWithSet({builtinSchemas()}); }

    void exportsEditions() {
        if (!PG_PROTOBUF_HAS_EDITIONS)
            QSKIP("This protobuf has no editions");
        const test::SchemaFolder folder;
        const auto loaded =
            loadSchema(folder.write("a.proto", R"(edition = "2023"; option features.enum_type = CLOSED;
            message A { A next = 1 [features.message_encoding = DELIMITED]; reserved old;
                        int32 id = 2 [features.field_presence = LEGACY_REQUIRED]; map<int32, A> rest = 3; })"));
        PG_VERIFY_OK(loaded);
        verifySourceAgreesWithSet(loaded->pools);
    }

    void exportsRealSets() {
        PG_REQUIRE_SHARED();
        for (const char* name : {"scope-unittest", "grpcurl-example", "perfetto-metrics"}) {
            const auto loaded = loadSchema(test::sharedPath(QString("corpus/descriptor-set/") + name));
            PG_VERIFY_OK(loaded);
            verifySourceAgreesWithSet(loaded->pools);
        }
    }

    void neverWritesOutsideTheFolderOrOverAFile() {
        const test::SchemaFolder folder;
        const auto escaping =
            loadSchema(folder.write("set", R"(file { name: "../a.proto" message_type { name: "A" } })"));
        PG_VERIFY_OK(escaping);
        QVERIFY(!SchemaExport(escaping->pools).writeProtoFolder(folder.path("out")));
        QVERIFY(!QFile::exists(folder.path("a.proto")));

        const auto shop = loadSchema(test::shopSchemas());
        PG_VERIFY_OK(shop);
        folder.write("out/shop/order.proto", "mine");
        QVERIFY(!SchemaExport(shop->pools).writeProtoFolder(folder.path("out")));
        QCOMPARE(test::readFile(folder.path("out/shop/order.proto")), "mine");
        QVERIFY(!QFile::exists(folder.path("out/shop/legacy.proto")));
    }
};

PG_TEST_SUITE(ReferenceTest)

} // namespace pg

#include "reference_test.moc"
