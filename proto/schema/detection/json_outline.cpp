#include "proto/schema/detection/outline.h"

namespace pg {
namespace {

/// Collects the keys of the start of a text, which a JSON parser would refuse for being cut short.
/// It checks nothing: importing does that.
class JsonSampler {
public:
    explicit JsonSampler(std::string_view json) : m_rest(json) {
        m_outline.notation = Outline::Notation::Json;
    }

    Outline run() {
        while (skipTo("{"))
            readObject(m_outline.messages.front(), 0);
        return std::move(m_outline);
    }

private:
    bool skipTo(std::string_view marks) {
        m_rest.remove_prefix(std::min(m_rest.find_first_of(marks), m_rest.size()));
        return !m_rest.empty();
    }

    bool skipSpace() {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n:,"), m_rest.size()));
        return !m_rest.empty();
    }

    std::string_view take(std::size_t size) {
        const std::string_view taken = m_rest.substr(0, size);
        m_rest.remove_prefix(taken.size());
        return taken;
    }

    std::string_view readString() {
        take(1);
        std::size_t end = 0;
        while (end < m_rest.size() && m_rest[end] != '"')
            end += m_rest[end] == '\\' ? 2 : 1;
        const std::string_view text = take(end);
        take(1);
        return text;
    }

    void readObject(Outline::Message& message, int depth) {
        ++message.count;
        take(1);
        while (skipTo("\"}") && m_rest.front() == '"') {
            const std::string_view key = readString();
            readValue(message, key, false, depth);
        }
        take(1);
    }

    void readValue(Outline::Message& message, std::string_view key, bool isElement, int depth) {
        if (depth > 4 * Outline::deepest)
            m_rest = {};
        if (!skipSpace())
            return;
        if (m_rest.front() == '[') {
            for (take(1); skipSpace() && m_rest.front() != ']';)
                readValue(message, key, true, depth + 1);
            take(1);
            return;
        }
        const Form form = m_rest.front() == '{'   ? Form::Block
                          : m_rest.front() == '"' ? Form::String
                                                  : Form::Token;
        Outline::Member* member = m_rest.starts_with("null") ? nullptr : message.note(0, key, form);
        if (member)
            member->repeats |= isElement;
        if (form == Form::Block)
            readObject(member ? m_outline.innerOf(*member) : m_outline.messages.emplace_back(), depth + 1);
        else if (form == Form::String)
            readString();
        else
            take(m_rest.find_first_of(",]}", 1));
    }

    Outline m_outline;
    std::string_view m_rest;
};

} // namespace

Outline outlineOfJson(std::string_view json) {
    return JsonSampler(json.substr(0, 32 << 10)).run();
}

} // namespace pg
