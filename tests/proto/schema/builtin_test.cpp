#include "proto/io/compression.h"
#include "proto/schema/builtin.h"
#include "proto/schema/reference/comments.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

#include <QDirIterator>

#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/text_format.h>

namespace pg {

class BuiltinTest : public QObject {
    Q_OBJECT

    static const pb::DescriptorPool& builtins() { return builtinSchemas()->descriptors(); }

    /// Everything that decides how data is read or written, a line for each fact.
    template <typename Scope>
    static void appendEnumFacts(const Scope& scope, QStringList& facts) {
        for (int i = 0; i < scope.enum_type_count(); ++i) {
            for (int j = 0; j < scope.enum_type(i)->value_count(); ++j) {
                const pb::EnumValueDescriptor& value = *scope.enum_type(i)->value(j);
                facts.append(
                    QString::fromStdString(std::string(value.full_name()) + std::to_string(value.number())));
            }
        }
    }

    static void appendFacts(const pb::Descriptor& message, QStringList& facts) {
        facts.append(QString::fromStdString(std::string(message.full_name())));
        for (int i = 0; i < message.field_count(); ++i) {
            pb::FieldDescriptorProto field;
            message.field(i)->CopyTo(&field);
            field.clear_options();
            field.clear_json_name();
            facts.append(QString::fromStdString(field.SerializeAsString()) +
                         (message.field(i)->is_packed() ? "packed" : "") +
                         (message.field(i)->has_presence() ? "presence" : ""));
        }
        for (int i = 0; i < message.nested_type_count(); ++i)
            appendFacts(*message.nested_type(i), facts);
        appendEnumFacts(message, facts);
    }

    static QStringList factsOf(const pb::FileDescriptor& file) {
        QStringList facts;
        for (int i = 0; i < file.message_type_count(); ++i)
            appendFacts(*file.message_type(i), facts);
        appendEnumFacts(file, facts);
        facts.sort();
        return facts;
    }

private Q_SLOTS:
    void holdsEveryFileOfTheResources() {
        const QDir root(test::projectPath("resources/schemas"));
        int count = 0;
        for (QDirIterator files(root.path(), {"*.proto"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext(); ++count) {
            const std::string name = root.relativeFilePath(files.next()).toStdString();
            QVERIFY2(builtins().FindFileByName(name), name.c_str());
        }
        QVERIFY(count > 40);
        QCOMPARE(commentedBuiltinSchemas()->files().size(), builtinSchemas()->files().size());
        for (const char* name : {"Any", "Timestamp", "Duration", "Struct", "Int32Value", "FieldMask", "Empty",
                                 "Type", "Api", "FileDescriptorSet"})
            QVERIFY2(builtins().FindMessageTypeByName(std::string("google.protobuf.") + name), name);
    }

    void hasComments() {
        const pb::Descriptor* saver = builtins().FindMessageTypeByName("tensorflow.SaverDef");
        QVERIFY(commentOf(saver).contains("checkpoints"));
        QCOMPARE(commentOf(saver->FindFieldByName("sharded")), "Each device writes its own file.");
        QCOMPARE(commentOf(saver->enum_type(0)), "File formats of checkpoints.");
        QCOMPARE(commentOf(saver->enum_type(0)->FindValueByName("V1")), "One table file.");
        QCOMPARE(commentOf(static_cast<const pb::Descriptor*>(nullptr)), "");
    }

    void agreesWithTheUpstreamDescriptors() {
        PG_REQUIRE_SHARED();
        for (const char* name : {"tensorflow", "keras", "onnx", "tensorboard_projector"}) {
            pb::FileDescriptorSet set;
            QVERIFY(
                set.ParseFromString(test::readFile(test::sharedPath(QString("schemas/%1.binpb").arg(name)))));
            pb::DescriptorPool upstream;
            for (const pb::FileDescriptorProto& proto : set.file()) {
                const pb::FileDescriptor* theirs = upstream.BuildFile(proto);
                const pb::FileDescriptor* ours = builtins().FindFileByName(proto.name());
                QVERIFY2(theirs && ours, proto.name().c_str());
                QCOMPARE(factsOf(*ours), factsOf(*theirs));
            }
        }
    }

    void leavesNothingUnknownInRealFiles() {
        PG_REQUIRE_SHARED();
        const QStringList folders{"pprof",         "gtfs-realtime", "vector-tile",
                                  "sentencepiece", "onnx-tensor",   "tf-api-golden"};
        pb::DynamicMessageFactory factory;
        for (const test::CorpusFile& file : test::corpus()) {
            if (!folders.contains(file.path.section('/', 0, 0)))
                continue;
            const pb::Descriptor* type = builtins().FindMessageTypeByName(file.type.toStdString());
            QVERIFY2(type, qPrintable(file.type));
            const Rope stored(test::readFile(file.absolutePath()));
            const std::string bytes =
                file.container == "gzip" ? *inflateFrame(stored.span()) : stored.toString();
            const std::unique_ptr<pb::Message> message(factory.GetPrototype(type)->New());
            QVERIFY2(file.encoding == "text" ? pb::TextFormat::ParseFromString(bytes, message.get())
                                             : message->ParseFromString(bytes),
                     qPrintable(file.path));
            const std::size_t size = message->ByteSizeLong();
            message->DiscardUnknownFields();
            QVERIFY2(message->ByteSizeLong() == size, qPrintable(file.path));
        }
    }
};

PG_TEST_SUITE(BuiltinTest)

} // namespace pg

#include "builtin_test.moc"
