#include "proto/document/path/path_syntax.h"

#include "proto/syntax/text_literal.h"

#include <QScopedValueRollback>

#include <re2/re2.h>

namespace pg {
namespace {

bool isNameChar(char c) {
    return (c >= '0' && c <= '9') || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/// Recursive descent. After the first failure the rest of the text counts as read, which unwinds everything.
class PathParser {
public:
    explicit PathParser(std::string_view text) : m_text(text) {}

    Result<PathSyntax> parse(bool asTest) {
        PathSyntax syntax{std::string(m_text)};
        if (asTest)
            syntax.test = readAlternatives();
        else
            syntax.steps = readPath();
        if (peek() != '\0' || m_at < m_text.size())
            fail(QObject::tr("Expected a field name, \".\" or \"[\" here, as in node[0].attr[\"T\"]."));
        if (m_error)
            return *m_error;
        return syntax;
    }

private:
    static constexpr int mostNesting = 64;
    static constexpr std::size_t mostSteps = 1024;

    void fail(const QString& message) {
        if (!m_error) {
            const QString before = QString::fromUtf8(m_text.data(), static_cast<qsizetype>(m_at));
            m_error = Error::invalid(
                QObject::tr("The path is not valid at character %1. %2").arg(before.size() + 1).arg(message));
            m_error->where.column = before.size() + 1;
        }
        m_at = m_text.size();
    }

    char peek() {
        while (m_at < m_text.size() &&
               (m_text[m_at] == ' ' || (m_text[m_at] >= '\t' && m_text[m_at] <= '\r')))
            ++m_at;
        return m_at < m_text.size() ? m_text[m_at] : '\0';
    }

    bool take(std::string_view symbol) {
        peek();
        const bool isThere = m_text.substr(m_at).starts_with(symbol);
        m_at += isThere ? symbol.size() : 0;
        return isThere;
    }

    /// Reads name characters, and any of `others`.
    std::string takeWord(std::string_view others = {}) {
        peek();
        const std::size_t begin = m_at;
        while (m_at < m_text.size() &&
               (isNameChar(m_text[m_at]) || others.find(m_text[m_at]) != std::string_view::npos))
            ++m_at;
        return std::string(m_text.substr(begin, m_at - begin));
    }

    bool takeKeyword(std::string_view keyword) {
        const std::size_t begin = m_at;
        if (takeWord() == keyword)
            return true;
        m_at = begin;
        return false;
    }

    /// `name`, a number, or `(pkg.extension)`; empty when there is none here.
    std::string takeName() {
        const std::size_t begin = m_at;
        if (!take("("))
            return takeWord();
        if (const std::string name = takeWord("./-:"); !name.empty() && take(")"))
            return '(' + name + ')';
        m_at = begin;
        return {};
    }

    /// As it is written, with its quotes.
    std::string takeLiteral() {
        const char quote = peek();
        if (quote != '"' && quote != '\'')
            return takeWord("+-.");
        const std::size_t begin = m_at++;
        while (m_at < m_text.size() && m_text[m_at] != quote)
            m_at += m_text[m_at] == '\\' ? 2 : 1;
        if (m_at >= m_text.size()) {
            m_at = begin;
            fail(QObject::tr("The string has no closing quote."));
            return {};
        }
        return std::string(m_text.substr(begin, ++m_at - begin));
    }

    std::vector<PathStep> readPath() {
        std::vector<PathStep> steps;
        for (bool isFirst = true; steps.size() < mostSteps; isFirst = false) {
            if (take("[")) {
                steps.push_back(readSelector());
                continue;
            }
            const bool isDescendant = take("..");
            if (!isDescendant && !take(".") && !isFirst)
                return steps;
            std::string name = takeName();
            if (!name.empty())
                steps.push_back(
                    {isDescendant ? PathStep::Kind::Descendant : PathStep::Kind::Field, std::move(name)});
            else if (isDescendant || !isFirst)
                fail(QObject::tr("Expected a field name or number after the dot."));
        }
        fail(QObject::tr("It has more than %1 steps.").arg(mostSteps));
        return steps;
    }

    PathStep readSelector() {
        using enum PathStep::Kind;
        const std::size_t begin = m_at;
        PathStep step{Literal, take("*") ? "*" : takeLiteral()};
        const bool isWord = isIdentifier(step.text.substr(0, step.text.find('.'))) && step.text != "true" &&
                            step.text != "false";
        if (!step.text.empty() && !isWord && take("]")) {
            step.kind = step.text == "*" ? All : step.text == "+" ? Append : Literal;
            return step;
        }
        if (!m_error)
            m_at = begin;
        step = {Test, {}, std::make_shared<const PathTest>(readAlternatives())};
        if (!take("]"))
            fail(QObject::tr("Expected \"]\", \"and\" or \"or\"."));
        return step;
    }

    template <typename Read>
    PathTest readJoined(PathTest::Kind kind, std::string_view keyword, const Read& read) {
        PathTest joined{kind};
        do
            joined.operands.push_back(read());
        while (takeKeyword(keyword));
        return joined.operands.size() == 1 ? std::move(joined.operands.front()) : std::move(joined);
    }

    PathTest readAlternatives() {
        const QScopedValueRollback nesting(m_nesting, m_nesting + 1);
        if (m_nesting > mostNesting) {
            fail(QObject::tr("Its tests nest more than %1 deep.").arg(mostNesting));
            return {};
        }
        return readJoined(PathTest::Kind::Or, "or", [&] {
            return readJoined(PathTest::Kind::And, "and", [&] { return readPrimary(); });
        });
    }

    PathTest readPrimary() {
        const std::size_t begin = m_at;
        const std::string name = peek() == '(' ? takeName() : std::string();
        const bool goesOn =
            !name.empty() && std::string_view(".[=!<>~").find(peek()) != std::string_view::npos;
        m_at = begin;
        if (goesOn || !take("("))
            return readComparison();
        PathTest grouped = readAlternatives();
        if (!take(")"))
            fail(QObject::tr("Expected \")\"."));
        if (name.empty())
            return grouped;
        // `(a.b)` is both an extension and a path in parentheses.
        grouped.isLenient = true;
        return {PathTest::Kind::Or,
                {std::move(grouped), {.path = {{PathStep::Kind::Field, name}}, .isLenient = true}}};
    }

    PathTest readComparison() {
        using enum PathTest::Kind;
        static constexpr std::array<std::pair<std::string_view, PathTest::Kind>, 8> operators{
            {{"==", Equal},
             {"=", Equal},
             {"!=", NotEqual},
             {"<=", LessOrEqual},
             {"<", Less},
             {">=", GreaterOrEqual},
             {">", Greater},
             {"~", Matches}}};
        peek();
        const std::size_t begin = m_at;
        PathTest test{.path = readPath()};
        for (const auto& [symbol, kind] : operators) {
            if (take(symbol)) {
                test.kind = kind;
                readOperand(test);
                break;
            }
        }
        if (m_at == begin)
            fail(QObject::tr("Expected an index, a key in quotes, \"*\", or a test such as op=\"Conv2D\"."));
        return test;
    }

    void readOperand(PathTest& test) {
        const std::string written = takeLiteral();
        const bool isQuoted = written.starts_with('"') || written.starts_with('\'');
        if (written.empty())
            return fail(QObject::tr("Expected a value to compare with."));
        if (!isQuoted || !appendUnquoted(test.literal, written)) {
            // People write "\d" in a pattern, though text format would have "\\d".
            if (isQuoted && test.kind != PathTest::Kind::Matches)
                return fail(QObject::tr(
                    "The string has an escape that text format does not know. Write a backslash as \\\\."));
            test.literal = isQuoted ? written.substr(1, written.size() - 2) : written;
        }
        if (test.kind != PathTest::Kind::Matches)
            return;
        test.regex = std::make_shared<const RE2>(test.literal, RE2::Quiet);
        if (!test.regex->ok())
            fail(QObject::tr("The regular expression is not valid: %1.")
                     .arg(QString::fromStdString(test.regex->error())));
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    int m_nesting = 0;
    std::optional<Error> m_error;
};

} // namespace

Result<PathSyntax> parsePathSyntax(std::string_view text, bool asTest) {
    return PathParser(text).parse(asTest);
}

} // namespace pg
