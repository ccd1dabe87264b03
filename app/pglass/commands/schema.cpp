#include "app/pglass/command.h"
#include "proto/schema/reference/schema_export.h"

#include <QFileInfo>

namespace pg {
namespace {

class SchemaCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.rest("SOURCE", m_sources, true,
                       ".proto files, descriptor sets, generated code, programs, or folders of them");
        arguments.choice<bool>("--to", {{"proto", true}, {"binpb", false}}, m_asSource, true,
                               "Write .proto source, or a binary FileDescriptorSet with its imports");
        arguments.epilogue(
            "With --to proto and -o FOLDER/, each file goes to its import path there, ready for protoc.\n"
            "Nothing in a source is ever run.\n\n"
            "Examples:\n"
            "  pglass schema client.exe --to proto -o recovered/\n"
            "  pglass schema protos/ --to binpb -o all.binpb");
    }

    Status run(Invocation& invocation) override {
        const Result<std::vector<SchemaPoolPtr>> pools = load(invocation.input());
        PG_TRY(pools);
        const SchemaExport schemas(*pools);
        for (const QString& name : schemas.repeatedNames())
            Invocation::tell(
                QObject::tr("warning: There are several files named %1. Only the first is written.")
                    .arg(name));
        const std::optional<QString> path = invocation.outputPath();
        if (m_asSource && path && (path->endsWith('/') || path->endsWith('\\') || QFileInfo(*path).isDir()))
            return schemas.writeProtoFolder(*path);
        return invocation.write([&](Sink& out) {
            return out.write(m_asSource ? schemas.protoSource() : schemas.descriptorSet());
        });
    }

private:
    Result<std::vector<SchemaPoolPtr>> load(InputOptions input) const {
        input.schemaSources.insert(input.schemaSources.begin(), m_sources.begin(), m_sources.end());
        std::vector<Error> notices;
        Result<std::vector<SchemaPoolPtr>> pools = input.loadSchemas(notices);
        std::ranges::for_each(notices, Invocation::warn);
        return pools;
    }

    std::vector<std::string> m_sources;
    bool m_asSource = true;
};

PG_COMMAND(SchemaCommand, "schema", "Recover the schemas from any schema source");

} // namespace
} // namespace pg
