#include "app/pglass/command.h"
#include "proto/query/search/search.h"

namespace pg {
namespace {

class FindCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("FILE", m_file, fileHelp);
        arguments.positional("TEXT", m_pattern.text, "What to look for in field names, map keys and values");
        arguments.flag("--regex", m_pattern.isRegex, "TEXT is a regular expression, in RE2's syntax");
        arguments.flag("--case-sensitive", m_pattern.isCaseSensitive, "Tell upper from lower case");
        arguments.epilogue(
            "Prints a path, a tab and a value for each match. Exits with 1 when there is none.");
    }

    Status run(Invocation& invocation) override {
        const Result<Matcher> matcher = Matcher::compile(m_pattern);
        PG_TRY(matcher);
        const Result<Document> document = invocation.open(m_file);
        PG_TRY(document);
        const Node root = document->root();
        Invocation::warnIfCutShort(root);
        return invocation.write([&](Sink& sink) -> Status {
            std::optional<Status> written;
            PG_TRY(search(root, *matcher, [&](const Hit& hit) {
                written = sink.write(lineFor(hit, *matcher));
                return written->ok();
            }));
            if (!written)
                invocation.noteFinding();
            return written.value_or(Status());
        });
    }

private:
    static std::string lineFor(const Hit& hit, const Matcher& matcher) {
        constexpr Offset longestValue = 1000;
        const char* mark = !isUnreachable(hit.node)                ? ""
                           : hit.node.kind() == Node::Kind::Damage ? " (damaged)"
                                                                   : " (overridden)";
        return hit.node.path() + mark + '\t' + describeHit(hit, matcher, longestValue) + '\n';
    }

    std::string m_file;
    SearchPattern m_pattern;
};

PG_COMMAND(FindCommand, "find", "Print the path and value of each match for a text");

} // namespace
} // namespace pg
