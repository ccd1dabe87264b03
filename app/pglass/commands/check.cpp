#include "proto/document/check.h"
#include "app/pglass/command.h"

namespace pg {
namespace {

constexpr Count mostProblemsPrinted = 1'000'000;

/// What opening found: content that could not be decoded is an error, and the rest are warnings.
void addNotices(CheckReport& report, const std::vector<Error>& notices) {
    std::vector<Problem> problems;
    for (const Error& notice : notices) {
        const bool isError = notice.kind == Error::Kind::Invalid;
        ++(isError ? report.errors : report.warnings);
        problems.push_back({isError ? Problem::Severity::Error : Problem::Severity::Warning,
                            Problem::Kind::Damage, notice.message, notice.where});
    }
    report.problems.insert(report.problems.begin(), problems.begin(), problems.end());
}

QString totalsOf(const CheckReport& report) {
    QStringList totals;
    if (report.errors > 0)
        totals << (report.errors == 1 ? QObject::tr("1 error") : QObject::tr("%1 errors").arg(report.errors));
    if (report.warnings > 0)
        totals << (report.warnings == 1 ? QObject::tr("1 warning")
                                        : QObject::tr("%1 warnings").arg(report.warnings));
    if (report.errors + report.warnings > std::ssize(report.problems))
        totals << QObject::tr("of which %1 are listed").arg(report.problems.size());
    return totals.join(", ");
}

class CheckCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("FILE", m_file, fileHelp);
        arguments.flag("--syntax-only", m_isSyntaxOnly,
                       "Skip the checks that know about models, such as for missing inputs");
        arguments.epilogue(
            "Prints nothing for a sound file. Exits with 1 for errors. Unknown fields, overridden\n"
            "values and the model checks are warnings, which leave the status at 0.");
    }

    Status run(Invocation& invocation) override {
        const Result<CheckReport> report = examine(invocation.openQuietly(m_file));
        PG_TRY(report);
        if (report->errors > 0)
            invocation.noteFinding();
        PG_TRY(invocation.write([&](Sink& out) { return print(*report, out); }));
        if (!report->problems.empty())
            Invocation::tell(totalsOf(*report));
        return {};
    }

private:
    Result<CheckReport> examine(const Result<Document>& document) const {
        if (!document) {
            // Malformed JSON does not open at all, yet finding that is this command's job.
            const Location& where = document.error().where;
            if (where.line == 0 || (!where.file.isEmpty() && where.file.toStdString() != m_file))
                return document.error();
            CheckReport report;
            addNotices(report, {document.error()});
            return report;
        }
        Result<CheckReport> report =
            check(document->root(), {mostProblemsPrinted, m_isSyntaxOnly, document->path});
        if (report)
            addNotices(*report, document->notices);
        return report;
    }

    Status print(const CheckReport& report, Sink& out) const {
        for (const Problem& problem : report.problems) {
            Location where = problem.where;
            if (where.file.isEmpty())
                where.file = QString::fromStdString(m_file);
            const QString severity = problem.severity == Problem::Severity::Error ? "error" : "warning";
            PG_TRY(out.write(
                (where.describe() + ": " + severity + ": " + problem.message + '\n').toStdString()));
        }
        return {};
    }

    std::string m_file;
    bool m_isSyntaxOnly = false;
};

PG_COMMAND(CheckCommand, "check", "Read everything, and list each problem with its position and path");

} // namespace
} // namespace pg
