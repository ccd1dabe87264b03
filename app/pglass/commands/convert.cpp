#include "app/pglass/command.h"

namespace pg {
namespace {

class ConvertCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("FILE", m_file, fileHelp);
        arguments.choice("--to", encodingNames(), m_encoding, true, "The encoding to write");
        arguments.flag("--allow-loss", m_allowsLoss,
                       "Go ahead even if that drops something, such as unknown fields");
        arguments.epilogue(
            "To the file's own encoding this is a plain save, with its framing and compression.\n"
            "A record stream becomes JSON Lines, and JSON Lines become the stream that --framing names.\n\n"
            "Examples:\n"
            "  pglass convert graph.pb --to text -o graph.pbtxt\n"
            "  pglass convert rows.jsonl --type Example --framing tfrecord --to binary -o rows.tfrecord");
    }

    Status run(Invocation& invocation) override {
        const Result<Document> document = invocation.open(m_file);
        PG_TRY(document);
        SaveRequest request = SaveRequest::of(*document);
        request.allowLoss = m_allowsLoss;
        if (m_encoding != document->format.encoding)
            request.format = {m_encoding, framingFor(*document, invocation.input())};
        return invocation.save(request, invocation.outputPath());
    }

private:
    std::optional<Syntax> framingFor(const Document& document, const InputOptions& input) const {
        const Syntax framing = input.framing.value_or(document.history.current().syntax());
        return m_encoding == Encoding::Binary && isStream(framing) ? std::optional(framing) : std::nullopt;
    }

    std::string m_file;
    Encoding m_encoding = Encoding::Binary;
    bool m_allowsLoss = false;
};

PG_COMMAND(ConvertCommand, "convert", "Write a file as binary, text format or JSON");

} // namespace
} // namespace pg
