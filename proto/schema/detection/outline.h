#pragma once

#include "proto/syntax/field.h"

#include <deque>

namespace pg {

/// What a bounded sample of some content looks like, whatever its type. The occurrences of a field are folded
/// into one member, so that a type is scored against a few hundred members rather than against the bytes.
struct Outline {
    enum class Notation : std::uint8_t { Wire, Text, Json };
    struct Message;

    /// The occurrences of one field in one form. JSON uses the forms of text.
    struct Member {
        std::uint32_t number = 0;
        std::string name;
        Form form = Form::Varint;

        int holders = 0; ///< How many of the messages have it.
        int lastHolder = -1;
        bool repeats = false; ///< Within one message.

        std::vector<std::uint64_t> numbers; ///< A few distinct ones.
        std::uint64_t allBits = 0;          ///< Of every number, joined by or.
        std::string token;                  ///< The first one.

        // Counts of the length-delimited values that were looked into, empty ones aside.
        int payloads = 0;
        int notText = 0;
        int notMessages = 0;
        int notVarints = 0;
        Offset allSizes = 0; ///< Joined by or.

        Message* inner = nullptr;
    };

    /// The messages at one place, such as all the attributes of all the nodes.
    struct Message {
        int count = 0;
        int wholeCount = 0; ///< Those that were read to their end.
        std::vector<Member> members;

        /// Notes an occurrence in the message that was counted last. Null when there are too many members.
        Member* note(std::uint32_t number, std::string_view name, Form form);
    };

    Outline() = default;
    Outline(Outline&&) noexcept = default;
    Outline& operator=(Outline&&) noexcept = default;

    const Message& root() const { return messages.front(); }
    Message& innerOf(Member& member) {
        return *(member.inner ? member.inner : member.inner = &messages.emplace_back());
    }

    Notation notation = Notation::Wire;
    std::deque<Message> messages{1};

    static constexpr int deepest = 12;
};

/// Samples a message, or the records of a stream. The cost does not grow with the content.
Outline outlineOf(const Span& content, Syntax syntax);

/// Samples a JSON object, or the first objects of JSON Lines.
Outline outlineOfJson(std::string_view json);

/// How many bytes come before the first control character other than white space.
std::size_t printableLength(std::string_view bytes);

} // namespace pg
