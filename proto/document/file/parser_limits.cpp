#include "proto/document/file/parser_limits.h"

#include "proto/document/scan/item.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/text_reader.h"
#include "proto/syntax/wire_reader.h"

#include <limits>

namespace pg {
namespace {

constexpr int deepestParsed = 100;
constexpr Offset largestParsed = std::numeric_limits<std::int32_t>::max();

/// Skips whatever is too short, or of a type too shallow, to reach the limit, which is nearly everything.
class DepthProbe {
public:
    explicit DepthProbe(Progress& progress) : m_progress(progress) {}

    bool isTooDeep(const Span& body, Syntax syntax, const MessageType* type, int room = deepestParsed) {
        if (room < 0)
            return true;
        // A level takes at least two bytes.
        if (body.size() <= Offset{2} * room || !type || !isRecursive(*type))
            return false;
        return syntax == Syntax::Text ? hasTooDeepField(TextReader(body), syntax, *type, room)
                                      : hasTooDeepField(WireReader(body), syntax, *type, room);
    }

    bool isRecursive(const MessageType& type) {
        // A type that is met again while it is being looked at counts as recursive.
        if (const auto [known, isNew] = m_isRecursive.emplace(&type, true); !isNew)
            return known->second;
        const auto leadsDeep = [&](const FieldType& field) {
            return field.message && isRecursive(*field.message);
        };
        const bool answer = std::ranges::any_of(type.fields(), leadsDeep);
        m_isRecursive[&type] = answer;
        return answer;
    }

private:
    template <typename Reader>
    bool hasTooDeepField(Reader reader, Syntax syntax, const MessageType& type, int room) {
        for (Field field; !m_progress.isCancelled() && reader.next(field);) {
            if (field.form != Form::Bytes && field.form != Form::Group && field.form != Form::Block)
                continue;
            const FieldType* declared =
                syntax == Syntax::Text ? type.byTextName(field.name) : type.byNumber(field.number);
            if (declared && declared->message && isTooDeep(field.value, syntax, declared->message, room - 1))
                return true;
        }
        return false;
    }

    Progress& m_progress;
    std::unordered_map<const MessageType*, bool> m_isRecursive;
};

class LimitCheck {
public:
    LimitCheck(Encoding encoding, Progress& progress)
        : m_encoding(encoding), m_progress(progress), m_probe(progress) {}

    std::optional<QString> ofMessage(const Span& bytes, Syntax syntax, const MessageType* type) {
        // Text shrinks on its way to binary, and libprotobuf's text parser has no limit on depth.
        if (bytes.size() > largestParsed && (syntax != Syntax::Text || m_encoding != Encoding::Binary))
            return QObject::tr("The message takes 2 GiB or more, which libprotobuf refuses to read.");
        if (m_encoding != Encoding::Text && m_probe.isTooDeep(bytes, syntax, type))
            return QObject::tr("Messages are nested more than %1 deep, which libprotobuf refuses to read.")
                .arg(deepestParsed);
        return std::nullopt;
    }

    std::optional<QString> ofStream(const Body& stream) {
        if (stream.span.size() <= largestParsed && !(stream.type && m_probe.isRecursive(*stream.type)))
            return std::nullopt;
        ByteWindow window(stream.span);
        Count index = 0;
        for (Offset at = stream.span.begin; at < stream.span.end && !m_progress.isCancelled(); ++index) {
            const Field record = Framing::of(stream.syntax).read(window, at);
            at = record.end;
            const bool isPlain = record.form == Form::Record && record.bits == 0;
            if (const auto warning =
                    isPlain ? ofMessage(record.value, Syntax::Wire, stream.type) : std::nullopt)
                return QObject::tr("Record %1: %2").arg(index).arg(*warning);
        }
        return std::nullopt;
    }

private:
    Encoding m_encoding;
    Progress& m_progress;
    DepthProbe m_probe;
};

} // namespace

std::optional<QString> warnOfParserLimits(const SaveRequest& request, Progress& progress) {
    if (!request.root.hasFields() && !request.root.hasElements())
        return std::nullopt;
    const Body body = request.root.body();
    LimitCheck check(request.format.encoding, progress);
    return isStream(body.syntax) ? check.ofStream(body) : check.ofMessage(body.span, body.syntax, body.type);
}

} // namespace pg
