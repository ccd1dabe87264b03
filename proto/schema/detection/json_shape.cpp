#include "proto/schema/detection/shape.h"

namespace pg {
namespace {

/// Collects the keys of the start of a text, which a JSON parser would refuse for being cut short.
/// It checks nothing: importing does that.
class JsonSampler {
public:
    explicit JsonSampler(std::string_view json) : m_rest(json) { m_shape.notation = Shape::Notation::Json; }

    Shape run() {
        while (skipTo("{"))
            readObject(m_shape.messages.front(), 0);
        return std::move(m_shape);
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

    void readObject(Shape::Message& message, int depth) {
        ++message.count;
        take(1);
        while (skipTo("\"}") && m_rest.front() == '"') {
            const std::string_view key = readString();
            readValue(message, key, false, depth);
        }
        take(1);
    }

    void readValue(Shape::Message& message, std::string_view key, bool isElement, int depth) {
        if (depth > 4 * Shape::deepest)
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
        Shape::Member* member = m_rest.starts_with("null") ? nullptr : message.note(0, key, form);
        if (member)
            member->repeats |= isElement;
        if (form == Form::Block)
            readObject(member ? m_shape.innerOf(*member) : m_shape.messages.emplace_back(), depth + 1);
        else if (form == Form::String)
            readString();
        else
            take(m_rest.find_first_of(",]}", 1));
    }

    Shape m_shape;
    std::string_view m_rest;
};

} // namespace

Shape shapeOfJson(std::string_view json) {
    return JsonSampler(json.substr(0, 32 << 10)).run();
}

} // namespace pg
