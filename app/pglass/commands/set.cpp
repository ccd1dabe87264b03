#include "app/pglass/editing_command.h"
#include "proto/io/file_source.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

Result<std::string> readValueFile(const std::string& name) {
    if (name == "-") {
        const Result<Rope> bytes = readStandardInput();
        PG_TRY(bytes);
        return bytes->toString();
    }
    const Result<LoadedFile> file = loadFile(QString::fromStdString(name));
    PG_TRY(file);
    return file->bytes.toString();
}

bool isInBrackets(const std::string& value) {
    const QByteArrayView text = QByteArrayView(value).trimmed();
    return text.startsWith('[') && text.endsWith(']');
}

class SetCommand final : public EditingCommand {
    void declareChanges(Arguments& arguments) override {
        arguments.rest("PATH_VALUE", m_words, true, "A path and its value, then any more such pairs");
        arguments.option("--from-file", "SOURCE", m_valueFile,
                         "Read the last path's value from a file; - is standard input");
        arguments.option("--as", "TYPE", m_typeName,
                         "The type of a field that no schema declares, such as sint64, float or string");
        arguments.epilogue(
            "A value is literal for a string or bytes field, and text format otherwise. Missing\n"
            "parents and map keys are created, and [+] appends to a list.\n\n"
            "Examples:\n"
            "  pglass set model.meta saver_def.max_to_keep 10 --in-place\n"
            "  pglass set graph.pb 'node[0].attr[\"T\"]' 'type: DT_HALF' -o new.pb\n"
            "  pglass set unknown.bin 2.1 -1 --as sint32 -o new.bin");
    }

    std::vector<Change> changes() const override {
        std::vector<Change> all;
        for (std::size_t i = 0; i < m_words.size(); i += 2) {
            const std::string& value = m_words[i + 1];
            all.push_back(
                {.path = m_words[i],
                 .options = {.includeAbsent = true, .keepsListsOfLiterals = isInBrackets(value)},
                 .make = [this, &value](Edit& edit, const Node& node) { return setOne(edit, node, value); }});
        }
        return all;
    }

    Status completeArguments() override {
        m_type = valueTypeNamed(m_typeName.value_or(""));
        if (m_typeName && !m_type)
            return Error::invalid(
                QObject::tr("--as takes a type as a .proto file spells it, such as int64, sint32, "
                            "bool, float, double, string or bytes, or else message."));
        if (m_valueFile && m_words.size() % 2 == 0)
            return Error::invalid(
                QObject::tr("--from-file supplies the last path's value, so leave that value out."));
        if (m_valueFile == "-" && file() == "-")
            return Error::invalid(QObject::tr("Standard input cannot supply both the file and the value."));
        if (m_valueFile) {
            Result<std::string> value = readValueFile(*m_valueFile);
            PG_TRY(value);
            m_words.push_back(*std::move(value));
        }
        if (m_words.size() % 2 != 0)
            return Error::invalid(
                QObject::tr("The path '%1' has no value after it.").arg(m_words.back().c_str()));
        return {};
    }

    Status setOne(Edit& edit, const Node& node, const std::string& text) const {
        if (!m_type || (node.field() && node.field()->type == m_type))
            return edit.setFromText(node, text);
        if (node.field())
            return Error::invalid(
                QObject::tr("The schema says that this is %1. --as is for fields that no schema "
                            "declares; --type none sets the schema aside.")
                    .arg(node.typeName().c_str()));
        if (isMessageOrGroup(*m_type))
            return edit.setFromText(node.asMessage(), text);
        const Result<Value> value = parseValue(FieldType::plain(*m_type), text);
        return value ? edit.set(node, *value) : value.error();
    }

    std::vector<std::string> m_words;
    std::optional<std::string> m_valueFile;
    std::optional<std::string> m_typeName;
    std::optional<ValueType> m_type;
};

PG_COMMAND(SetCommand, "set", "Change or add values, and leave every other byte as it is");

} // namespace
} // namespace pg
