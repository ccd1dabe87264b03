#include "proto/schema/detection/outline.h"

#include "proto/io/compression.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/text_reader.h"
#include "proto/syntax/value.h"
#include "proto/syntax/wire_reader.h"

#include <map>

namespace pg {
namespace {

constexpr int samplesPerPlace = 16;

bool isTextPayload(std::string_view start, bool isWhole) {
    while (!isWhole && !start.empty() && (start.back() & 0x80) != 0)
        start.remove_suffix(1);
    return printableLength(start) == start.size() && isValidUtf8(start);
}

bool isVarintRun(std::string_view start, bool isWhole) {
    for (std::uint64_t value = 0; !start.empty();) {
        const int size = readVarint(start, value);
        if (size == 0)
            return !isWhole && start.size() < maxVarintSize;
        if (size > 1 && start[size - 1] == 0)
            return false;
        start.remove_prefix(size);
    }
    return true;
}

/// Reads breadth first, so that the budget goes to every branch however large the first one is.
class WireSampler {
public:
    void addRoot(const Span& bytes) { m_queue.push_back({bytes, nullptr, 0, 0, true}); }

    void addRecords(const Span& stream, const Framing& framing) {
        ByteWindow window(stream);
        for (Offset at = stream.begin, tries = 0; at < stream.end && tries < samplesPerPlace; ++tries) {
            const Field record = framing.read(window, at);
            at = record.end;
            if (record.form != Form::Record || (record.bits & trailersFrame) != 0)
                continue;
            addRoot((record.bits & compressedFrame) != 0 ? inflatedStart(record.value) : record.value);
        }
    }

    Outline run() {
        for (; !m_queue.empty() && m_budget > 0; m_queue.pop_front())
            sample(m_queue.front());
        return std::move(m_outline);
    }

private:
    struct Task {
        Span bytes;
        Outline::Message* holder; ///< Null for the root.
        std::size_t member;
        int depth;
        bool mayBeCut;
    };

    Span inflatedStart(const Span& frame) {
        constexpr Offset most = 16 << 10;
        const std::string start = frame.prefix(most).toString();
        const std::optional<Codec> codec = codecOf(start);
        return m_inflated.emplace_back(codec ? inflateStart(*codec, start, most).first : "").span();
    }

    /// Reads the first fields into m_fields, and tells whether they look like a message's.
    bool readFields(const Task& task) {
        // A long list of large elements costs a page each, which may have to come from the disk.
        const std::size_t most = task.bytes.size() > (1 << 20) || m_queue.size() > 8 ? 48 : 256;
        m_fields.clear();
        WireReader reader(task.bytes);
        for (Field field; m_fields.size() < most && reader.next(field); --m_budget) {
            if (field.form != Form::Damage)
                m_fields.push_back(field);
            if (field.flaw != Flaw::None)
                return field.flaw == Flaw::Cut && task.mayBeCut;
        }
        if (!task.holder && m_queue.size() == 1 && task.bytes.size() <= (1 << 20))
            readPastLongLists(reader);
        return true;
    }

    /// Takes only the first element of each list that follows.
    void readPastLongLists(WireReader& reader) {
        Field field;
        for (int left = 20'000; left > 0 && m_fields.size() < 320 && reader.next(field); --left) {
            if (field.flaw == Flaw::None && field.number != m_fields.back().number)
                m_fields.push_back(field);
        }
    }

    void sample(const Task& task) {
        const bool isMessage = readFields(task);
        if (!task.holder)
            return merge(task, m_outline.messages.front());
        Outline::Member& member = task.holder->members[task.member];
        const bool isText = describePayload(task, member);
        // What comes before the damage in a large message still tells its type.
        const bool isDamagedMessage = !isText && task.bytes.size() > 256 && !m_fields.empty();
        member.notMessages += isMessage || (isDamagedMessage && m_fields.size() > 1) ? 0 : 1;
        if (isMessage || isDamagedMessage)
            merge(task, m_outline.innerOf(member));
    }

    bool describePayload(const Task& task, Outline::Member& member) {
        if (task.bytes.empty())
            return false;
        const std::string_view start = task.bytes.prefix(64).view(m_scratch);
        const bool isWhole = std::ssize(start) == task.bytes.size() && !task.mayBeCut;
        const bool isText = isTextPayload(start, isWhole);
        ++member.payloads;
        member.notText += isText ? 0 : 1;
        member.notVarints += isVarintRun(start, isWhole) ? 0 : 1;
        member.allSizes |= task.mayBeCut ? 0 : task.bytes.size();
        return isText;
    }

    void merge(const Task& task, Outline::Message& message) {
        ++message.count;
        const bool reachedEnd = m_fields.empty() ? task.bytes.empty() : m_fields.back().end == task.bytes.end;
        message.wholeCount += reachedEnd && (!task.mayBeCut || !task.holder) ? 1 : 0;
        for (const Field& field : m_fields) {
            Outline::Member* member = message.note(field.number, {}, field.form);
            if (!member)
                continue;
            if (field.form != Form::Bytes && field.form != Form::Group) {
                noteNumber(*member, field.bits);
            } else if (task.depth < Outline::deepest) {
                const std::size_t index = member - message.members.data();
                if (m_queued[{&message, index}]++ < samplesPerPlace)
                    m_queue.push_back(
                        {field.value, &message, index, task.depth + 1, field.flaw == Flaw::Cut});
            }
        }
    }

    static void noteNumber(Outline::Member& member, std::uint64_t bits) {
        member.allBits |= bits;
        if (member.numbers.size() < 6 && std::ranges::find(member.numbers, bits) == member.numbers.end())
            member.numbers.push_back(bits);
    }

    Outline m_outline;
    std::deque<Task> m_queue;
    std::map<std::pair<const Outline::Message*, std::size_t>, int> m_queued;
    std::deque<Rope> m_inflated;
    std::vector<Field> m_fields;
    std::string m_scratch;
    int m_budget = 3000;
};

void sampleText(const Span& text, Outline& outline, Outline::Message& message, int depth) {
    ++message.count;
    TextReader reader(text);
    for (Field field; reader.next(field);) {
        if (field.form == Form::Damage || field.form == Form::EmptyRun)
            continue;
        Outline::Member* member = message.note(0, field.name, field.form);
        if (member && field.form == Form::Token && member->token.empty() && field.end < text.end)
            member->token = field.value.prefix(100).toString();
        if (member && field.form == Form::Block && depth < Outline::deepest)
            sampleText(field.value, outline, outline.innerOf(*member), depth + 1);
    }
}

Outline outlineOfText(const Span& text) {
    Outline outline;
    outline.notation = Outline::Notation::Text;
    const Offset firstField = TextReader(text).cursor().at;
    sampleText(text.sub(firstField, text.end).prefix(16 << 10), outline, outline.messages.front(), 0);
    return outline;
}

} // namespace

Outline::Member* Outline::Message::note(std::uint32_t number, std::string_view name, Form form) {
    constexpr std::size_t mostMembers = 96;
    const auto found = std::ranges::find_if(members, [&](const Member& member) {
        return member.number == number && member.form == form && member.name == name;
    });
    if (found == members.end() && members.size() == mostMembers)
        return nullptr;
    Member& member =
        found != members.end() ? *found : members.emplace_back(Member{number, std::string(name), form});
    if (std::exchange(member.lastHolder, count) == count)
        member.repeats = true;
    else
        ++member.holders;
    return &member;
}

Outline outlineOf(const Span& content, Syntax syntax) {
    if (syntax == Syntax::Text)
        return outlineOfText(content);
    WireSampler sampler;
    if (isStream(syntax))
        sampler.addRecords(content, Framing::of(syntax));
    else
        sampler.addRoot(content);
    return sampler.run();
}

std::size_t printableLength(std::string_view bytes) {
    const auto isControl = [](unsigned char c) { return (c < ' ' && (c < '\t' || c > '\r')) || c == 0x7f; };
    return std::ranges::find_if(bytes, isControl) - bytes.begin();
}

} // namespace pg
