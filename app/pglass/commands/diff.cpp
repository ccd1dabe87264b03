#include "app/pglass/command.h"
#include "proto/query/diff/report.h"

namespace pg {
namespace {

class DiffCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("A", m_leftFile, "The file before; - is standard input");
        arguments.positional("B", m_rightFile, "The file after");
        arguments.repeatable("--ignore", "PATH", m_options.ignoredPaths, "Leave out what a path matches");
        arguments.flag("--ignore-order", m_options.ignoresOrder,
                       "Leave out messages that only moved in their list");
        arguments.epilogue("Each line starts with ~ (changed), + (added), - (removed) or > (moved).\n"
                           "Exits with 1 when the files differ in meaning.");
    }

    Status run(Invocation& invocation) override {
        if (m_leftFile == "-" && m_rightFile == "-")
            return Error::invalid(QObject::tr("Only one of the two files can be standard input."));
        const Result<Document> before = invocation.open(m_leftFile);
        PG_TRY(before);
        const Result<Document> after = invocation.open(m_rightFile);
        PG_TRY(after);
        const ComparedFile right = ComparedFile::of(*after, before->interpretation);
        const ComparedFile left = ComparedFile::of(*before, right.root.interpretation());
        warnOfTypes(left.root.interpretation()->type, right.root.interpretation()->type);
        return invocation.write([&](Sink& sink) -> Status {
            Status written;
            const auto print = [&](const DifferenceLine& line) {
                invocation.noteFinding();
                written = sink.write(line.text() + '\n');
                return written.ok();
            };
            PG_TRY(diffFiles(left, right, print, m_options));
            return written;
        });
    }

private:
    static void warnOfTypes(const MessageType* left, const MessageType* right) {
        if (left && right && left->fullName() != right->fullName())
            Invocation::warn(
                Error::invalid(QObject::tr("A reads as %1 and B as %2. Give --type to read both as one type.")
                                   .arg(left->fullName().c_str(), right->fullName().c_str())));
    }

    std::string m_leftFile;
    std::string m_rightFile;
    DiffOptions m_options;
};

PG_COMMAND(DiffCommand, "diff", "Print each difference in meaning between two files");

} // namespace
} // namespace pg
