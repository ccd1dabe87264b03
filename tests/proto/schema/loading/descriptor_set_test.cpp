#include "proto/io/compression.h"
#include "proto/schema/compat.h"
#include "proto/schema/loading/source_kind.h"
#include "tests/support/files.h"
#include "tests/support/schemas.h"
#include "tests/support/suite.h"

#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

namespace pg {

class DescriptorSetTest : public QObject {
    Q_OBJECT

    static pb::FileDescriptorSet shopSet() {
        return test::compiledByProtoc(test::shopSchemas(), {"shop/legacy.proto", "shop/order.proto"});
    }

    static std::string golden(const std::string& apiName, const std::string& descriptor) {
        return "path: \"" + apiName + "\"\ntf_proto {\n  descriptor {" + descriptor + "}\n}\n";
    }

private Q_SLOTS:
    void readsEveryForm() {
        pb::FileDescriptorSet set = shopSet();
        set.mutable_file(1)->mutable_message_type(0)->DiscardUnknownFields();
        set.mutable_file()->SwapElements(0, 1);
        const std::string binary = set.SerializeAsString();
        std::string text;
        std::string json;
        QVERIFY(pb::TextFormat::PrintToString(set, &text));
        QVERIFY(pb::util::MessageToJsonString(set, &json).ok());
        const std::string asBufImage =
            text.substr(0, text.rfind('}')) + "buf_extension { is_import: false } }";
        const std::string base64 =
            QByteArray::fromStdString(binary).toBase64().insert(64, "\r\n").toStdString();

        const test::SchemaFolder folder;
        for (const std::string& form :
             {binary, text, "\xef\xbb\xbf# image\r\n" + asBufImage, json, base64, deflateFrame(binary, {})}) {
            const auto loaded = loadSchema(folder.write("set", form));
            PG_VERIFY_OK(loaded);
            QCOMPARE(test::problemsOf(*loaded), "");
            QCOMPARE(loaded->fileCount(), 2);
            QVERIFY(test::messageIn(*loaded, "shop.Order"));
            QVERIFY(!isSchemaSource(folder.path("set")));
        }
        for (const std::string& form : {binary, text, json})
            QCOMPARE(sourceKindOf(folder.write("set", form)), SourceKind::DescriptorSet);
    }

    void keepsWhatIsLeftOfACutSet() {
        const std::string bytes = shopSet().SerializeAsString();
        const test::SchemaFolder folder;
        const auto loaded = loadSchema(folder.write("set", bytes.substr(0, bytes.size() - 30)));
        PG_VERIFY_OK(loaded);
        QVERIFY(test::messageIn(*loaded, "shop.Order"));
        QVERIFY(test::problemsOf(*loaded).contains("was cut"));
    }

    void locatesErrorsInText() {
        const test::SchemaFolder folder;
        const auto loaded = loadSchema(folder.write("set", "file { name: \"a.proto\"\n package: 1 }"));
        QVERIFY(!loaded);
        QCOMPARE(loaded.error().where.line, 2);
    }

    void aGoldenReplacesItsBuiltinTwin() {
        const test::SchemaFolder folder;
        const auto loaded =
            loadSchema(folder.write("golden", golden("tensorflow.train.Example", R"(name: "Example"
            field { name: "mine" number: 7 label: LABEL_OPTIONAL type: TYPE_MESSAGE type_name: ".tensorflow.Features" })")));
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::problemsOf(*loaded), "");
        QCOMPARE(test::messageIn(*loaded, "tensorflow.Example")
                     ->FindFieldByNumber(7)
                     ->message_type()
                     ->field_count(),
                 1);
    }

    void aGoldenMayReferToUnknownTypes() {
        const test::SchemaFolder folder;
        const auto loaded = loadSchema(
            folder.write("golden", golden("lib.api.Thing", R"(name: "Thing" nested_type { name: "Part" }
            field { name: "part" number: 1 label: LABEL_OPTIONAL type: TYPE_MESSAGE type_name: ".real.Thing.Part" }
            field { name: "other" number: 2 label: LABEL_OPTIONAL type: TYPE_MESSAGE type_name: ".real.Other" })")));
        PG_VERIFY_OK(loaded);
        QVERIFY(test::messageIn(*loaded, "real.Thing.Part"));
        QVERIFY(test::problemsOf(*loaded).contains("real.Other"));
    }

    void readsRealGoldens() {
        PG_REQUIRE_SHARED();
        const auto loaded = loadSchema(test::sharedPath("brief/tensorflow.-attr-value.pbtxt"));
        PG_VERIFY_OK(loaded);
        QCOMPARE(test::problemsOf(*loaded), "");
        QCOMPARE(test::messageIn(*loaded, "tensorflow.AttrValue")->field_count(), 10);
        QVERIFY(!loadSchema(test::sharedPath("brief/tensorflow.-graph-keys.pbtxt")));

        const auto all = loadSchema(test::sharedPath("corpus/tf-api-golden"));
        PG_VERIFY_OK(all);
        QCOMPARE(test::problemsOf(*all), "");
        QVERIFY(test::messageIn(*all, "tensorflow.ConfigProto") &&
                test::messageIn(*all, "tensorflow.MetaGraphDef"));
    }

    void readsRealSets() {
        PG_REQUIRE_SHARED();
        for (const test::CorpusFile& file : test::corpus()) {
            if (!file.path.startsWith("descriptor-set/") ||
                (file.path.contains("editions") && !PG_PROTOBUF_HAS_EDITIONS))
                continue;
            const auto loaded = loadSchema(file.absolutePath());
            PG_VERIFY_OK(loaded);
            const bool lacksAnImport =
                file.path.contains("pcomp-options") || file.path.contains("pcomp-source-info");
            QVERIFY2(lacksAnImport || loaded->problems.empty(), qPrintable(test::problemsOf(*loaded)));
        }
    }

    void decodesTheGoldenMessagesAsProtocDoes() {
        PG_REQUIRE_SHARED();
        const QString schema = test::sharedPath("corpus/descriptor-set/scope-unittest/unittest.proto.pb");
        const auto loaded = loadSchema(schema);
        PG_VERIFY_OK(loaded);
        pb::DynamicMessageFactory factory;
        for (const auto& [path, type] : {std::pair("pb-message/golden_message", "TestAllTypes"),
                                         {"pb-message/golden_message", "TestAllExtensions"},
                                         {"pb-oneof/golden_message_oneof_implemented", "TestAllTypes"},
                                         {"pb-proto3/golden_message_proto3", "TestAllTypes"},
                                         {"pb-packed/golden_packed_fields_message", "TestPackedTypes"}}) {
            const QString file = test::sharedPath("corpus/protobuf-golden/") + '/' + path;
            const std::string name = std::string(loaded->pools[0]->files()[0]->package()) + '.' + type;
            const pb::Descriptor* descriptor = test::messageIn(*loaded, name);
            if (!descriptor && std::string_view(type) == "TestAllExtensions")
                continue;
            QVERIFY2(descriptor, type);
            const std::unique_ptr<pb::Message> message(factory.GetPrototype(descriptor)->New());
            std::string text;
            QVERIFY(message->ParseFromString(test::readFile(file)) &&
                    pb::TextFormat::PrintToString(*message, &text));
            std::string printed = test::protocOutput(
                {"--descriptor_set_in=" + schema, "--decode=" + QString::fromStdString(name)}, file);
            std::erase(printed, '\r'); // On Windows, protoc writes CRLF.
            QCOMPARE(text, printed);
        }
    }
};

PG_TEST_SUITE(DescriptorSetTest)

} // namespace pg

#include "descriptor_set_test.moc"
