#include "proto/document/lens/json_text.h"
#include "proto/syntax/text_literal.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace pg {

class JsonText::Comparer {
public:
    Comparer(const JsonText& before, const JsonText& after) : m_before(before), m_after(after) {}

    std::vector<Finding> compare(std::size_t before, std::size_t after, const QString& where) const {
        const std::string_view opener = m_before.spelling(before);
        if (opener == "{" && m_after.spelling(after) == "{")
            return compareObjects(before, after, where);
        if (opener == "[" && m_after.spelling(after) == "[")
            return compareArrays(before, after, where);
        if (isSameScalar(opener, m_after.spelling(after)))
            return {};
        return {{where, oneLine(m_before, before), oneLine(m_after, after), {}}};
    }

private:
    static QString decoded(std::string_view string) {
        if (string.find('\\') == std::string_view::npos)
            return QString::fromUtf8(string.data() + 1, std::ssize(string) - 2);
        return QJsonDocument::fromJson('[' + QByteArrayView(string).toByteArray() + ']')[0].toString();
    }

    static bool isSameScalar(std::string_view before, std::string_view after) {
        if (before == after)
            return true;
        if (before.starts_with('"') && after.starts_with('"'))
            return decoded(before) == decoded(after);
        // Integers are compared by their digits, since a double would round long ones.
        if (before.find_first_of(".eE") == before.npos && after.find_first_of(".eE") == after.npos)
            return false;
        const auto number = parseNumber(ValueType::Double, before);
        return number && number == parseNumber(ValueType::Double, after);
    }

    static QString oneLine(const JsonText& json, std::size_t value) {
        constexpr std::size_t mostBytes = 200;
        std::string text;
        std::size_t token = value;
        for (; token < json.m_tokens[value].next && text.size() < mostBytes; ++token) {
            const std::string_view spelling = json.spelling(token);
            text.append(spelling).append(spelling == "," || spelling == ":" ? " " : "");
        }
        return QString::fromStdString(token < json.m_tokens[value].next ? text + "…" : text);
    }

    /// The values in an array or an object. A value's key is two tokens before it.
    static std::vector<std::size_t> valuesIn(const JsonText& json, std::size_t opener) {
        std::vector<std::size_t> values;
        for (std::size_t token = opener + 1; token + 1 < json.m_tokens[opener].next; ++token) {
            if (json.m_tokens[token].next > 0) {
                values.push_back(token);
                token = json.m_tokens[token].next - 1;
            }
        }
        return values;
    }

    /// Either side is 0 where it has nothing, since only the outermost value starts there.
    void comparePair(std::vector<Finding>& out, std::size_t before, std::size_t after,
                     const QString& where) const {
        if (before > 0 && after > 0)
            std::ranges::move(compare(before, after, where), std::back_inserter(out));
        else
            out.push_back({where,
                           before > 0 ? oneLine(m_before, before) : QString(),
                           after > 0 ? oneLine(m_after, after) : QString(),
                           {}});
    }

    std::vector<Finding> compareObjects(std::size_t before, std::size_t after, const QString& where) const {
        std::map<QString, std::pair<std::size_t, std::size_t>> members;
        for (const std::size_t value : valuesIn(m_before, before))
            members[decoded(m_before.spelling(value - 2))].first = value;
        for (const std::size_t value : valuesIn(m_after, after))
            members[decoded(m_after.spelling(value - 2))].second = value;
        std::vector<Finding> findings;
        for (const auto& [key, values] : members) {
            const auto& [first, second] = values;
            const std::string quoted(first > 0 ? m_before.spelling(first - 2) : m_after.spelling(second - 2));
            const QString step =
                isIdentifier(key.toStdString()) ? '.' + key : QString::fromStdString('[' + quoted + ']');
            comparePair(findings, first, second, where + step);
        }
        return findings;
    }

    std::vector<Finding> compareArrays(std::size_t before, std::size_t after, const QString& where) const {
        std::vector<std::size_t> first = valuesIn(m_before, before);
        std::vector<std::size_t> second = valuesIn(m_after, after);
        while (first.size() != second.size() && !first.empty() && !second.empty() &&
               isSameText(first.back(), second.back())) {
            first.pop_back();
            second.pop_back();
        }
        std::vector<Finding> findings;
        for (std::size_t i = 0; i < std::max(first.size(), second.size()); ++i)
            comparePair(findings, i < first.size() ? first[i] : 0, i < second.size() ? second[i] : 0,
                        where + QStringLiteral("[%1]").arg(i));
        return findings;
    }

    bool isSameText(std::size_t before, std::size_t after) const {
        const std::size_t length = m_before.m_tokens[before].next - before;
        if (length != m_after.m_tokens[after].next - after)
            return false;
        for (std::size_t i = 0; i < length; ++i)
            if (m_before.spelling(before + i) != m_after.spelling(after + i))
                return false;
        return true;
    }

    const JsonText& m_before;
    const JsonText& m_after;
};

std::vector<Finding> JsonText::differencesTo(const JsonText& after) const {
    return Comparer(*this, after).compare(0, 0, {});
}

} // namespace pg
