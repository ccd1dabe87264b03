#include "proto/document/file/payload_text.h"
#include "proto/schema/loading/linker.h"
#include "proto/schema/loading/repair.h"
#include "proto/schema/recovery/recover.h"
#include "proto/schema/reference/schema_export.h"
#include "proto/syntax/text_literal.h"
#include "tests/fuzz/targets/invariants.h"
#include "tests/support/oracle.h"

namespace pg::fuzz {
namespace {

Status useFindings(Findings findings) {
    restoreImports(findings.files);
    const std::vector<SchemaPoolPtr> pools =
        linkPools(findings.files, "input", findings.problems, Progress::unwatched());
    const SchemaSetPtr schemas = SchemaSet::withBuiltin(pools);
    for (const SchemaPoolPtr& pool : pools) {
        for (const pb::Descriptor* message : pool->messages()) {
            for (const FieldType& field : schemas->type(*message).fields())
                field.typeName();
        }
    }
    const SchemaExport recovered(pools);
    recovered.protoSource();
    return expect(pb::FileDescriptorSet().ParsePartialFromString(recovered.descriptorSet()),
                  "libprotobuf cannot read a descriptor set that we write.");
}

Status runRecovery(std::string_view input) {
    Findings inCode;
    recoverFromCode(input, "input", inCode);
    PG_TRY(useFindings(std::move(inCode)));
    Findings inProgram;
    recoverFromBinary(input, "input", inProgram);
    return useFindings(std::move(inProgram));
}

std::vector<std::string> recoverySeeds() {
    std::vector<std::string> seeds;
    for (const char* type : {"t.M", "u.N"}) {
        pb::FileDescriptorProto file;
        test::kindSchemas()->find(type)->descriptor().file()->CopyTo(&file);
        const std::string bytes = file.SerializeAsString();
        std::string quoted;
        appendQuoted(quoted, bytes, Escaping::Ascii);
        seeds.push_back("\177ELF" + bytes + '\0');
        seeds.push_back("String[] descriptorData = {\n" + quoted + " + \"\"\n};");
        seeds.push_back("AddSerializedFile(b" + quoted + ')');
        seeds.push_back("FromBase64String(string.Concat(\"" + toBase64Text(bytes) + "\"));");
        seeds.push_back("var rawDesc = []byte{\n0x" +
                        QByteArray::fromStdString(toHexText(bytes)).replace(" ", ", 0x").toStdString() +
                        ",\n}");
    }
    return seeds;
}

} // namespace

const Target recovery{runRecovery, recoverySeeds};

} // namespace pg::fuzz
