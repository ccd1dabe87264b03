#include "proto/document/convert/transcode.h"

#include "proto/document/node/guess.h"
#include "proto/document/node/node_data.h"
#include "proto/document/scan/item_reader.h"
#include "proto/document/scan/ordinary.h"
#include "proto/document/scan/walker.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

bool isOrImports(const pb::FileDescriptor& file, const pb::FileDescriptor& wanted) {
    for (int i = 0; i < file.dependency_count(); ++i) {
        if (file.dependency(i) == &wanted)
            return true;
    }
    return &file == &wanted;
}

class TextPrinter : public Walker<TextPrinter> {
public:
    /// With no sink it only counts the losses.
    TextPrinter(const TextOptions& options, Sink* sink, int depth, Progress& progress)
        : Walker(depth, progress), m_options(&options), m_sink(sink), m_isDry(!sink) {}

    /// The type that the text will be parsed as.
    void setOutermost(const MessageType* type) { m_outermost = type; }

    /// Takes one item at a time and flushes at once, so that a sink can stop it early.
    void beFrugal() { m_flushSize = 1024; }

    Result<Losses> finish() {
        flush();
        if (progress().isCancelled())
            return Error::cancelled();
        PG_TRY(m_status);
        return m_losses;
    }

    void visit(const Item& item, const Level& level) {
        if (item.isOverridden || item.isMerged || item.form == Form::EmptyRun || isStopped())
            return;
        if (item.flaw != Flaw::None) [[unlikely]]
            noteDamage(item);
        if (!item.type) [[unlikely]]
            printUnknown(item, level);
        else if (item.type->message)
            printMessage(item.type->textName, item, level, item.type->message);
        else if (!item.type->owner->isAny() || !printedAsAny(item, level))
            printScalar(item.type->textName, item, *item.type);
        flushIfFull();
    }

    void visitLevel(const Level& level) {
        if (!level.isWide() || m_flushSize == usualFlushSize)
            return Walker::visitLevel(level);
        visitInTurn(level);
    }

    TextPrinter fork() const {
        TextPrinter printer(*m_options, nullptr, depth(), progress());
        printer.m_isDry = m_isDry;
        printer.m_indent = m_indent;
        printer.m_outermost = m_outermost;
        printer.m_text.reserve(m_isDry ? 0 : 4 * usualFlushSize);
        return printer;
    }

    void join(TextPrinter&& later) {
        m_losses.add(later.m_losses);
        if (!m_sink) {
            m_text += later.m_text;
            return;
        }
        flush();
        m_text = std::move(later.m_text);
        flush();
    }

private:
    static constexpr std::size_t usualFlushSize = 256 << 10;

    void flush() {
        if (m_sink && m_status && !m_text.empty())
            m_status = m_sink->write(m_text);
        m_text.clear();
        if (!m_status)
            stop();
    }

    void flushIfFull() {
        if (m_text.size() >= m_flushSize && m_sink)
            flush();
    }

    void startLine(std::string_view name, std::string_view then) {
        if (m_isDry)
            return;
        m_text.append(m_indent).append(name).append(then);
    }

    void noteDamage(const Item& item) {
        m_losses.add(Losses::Damage, item.begin);
        if (m_options->forReading)
            startLine("# ", describe(item.flaw).toStdString() + '\n');
    }

    void printMessage(std::string_view name, const Item& item, const Level& level, const MessageType* type) {
        if (type && item.form == Form::Bytes && !item.hasParts && m_flushSize == usualFlushSize &&
            isOrdinary(item.value, *type, depth()))
            return m_isDry ? void() : printOrdinary(name, item.value, *type);
        openBlock(name);
        if (!walkInto(item, level, type))
            m_losses.add(Losses::Damage, item.begin);
        closeBlock();
    }

    /// No rule of a level applies, so the items are printed as they come.
    void printOrdinary(std::string_view name, const Span& message, const MessageType& type) {
        openBlock(name);
        WireItemReader reader(message, {.type = &type});
        for (Item item; reader.next(item);) {
            if (item.form == Form::EmptyRun)
                continue;
            if (item.type->message)
                printOrdinary(item.type->textName, item.value, *item.type->message);
            else
                printScalar(item.type->textName, item, *item.type);
        }
        closeBlock();
    }

    void openBlock(std::string_view name) {
        startLine(name, " {\n");
        m_indent += m_options->indent;
    }

    void closeBlock() {
        m_indent.resize(m_indent.size() - m_options->indent.size());
        startLine("}", "\n");
    }

    void printScalar(std::string_view name, const Item& item, const FieldType& as) {
        if (isNumeric(as.type)) {
            const std::optional<std::uint64_t> bits = readBits(item, as);
            if (!bits)
                return printAsWritten(name, item, Losses::BadValue);
            if (isFloating(as.type) && hasNanPayload(as.type, *bits))
                m_losses.add(Losses::NanPayload, item.begin);
            if (m_isDry)
                return;
            startLine(name, ": ");
            appendToken(m_text, as, *bits);
            m_text += '\n';
        } else if (const std::optional<std::string_view> bytes = readBytes(item, m_scratch); !bytes) {
            printAsWritten(name, item, Losses::BadValue);
        } else if (!m_isDry) {
            startLine(name, ": \"");
            printEscaped(*bytes, as.type == ValueType::String ? Escaping::Utf8 : Escaping::Ascii);
            m_text += "\"\n";
        }
    }

    /// In parts, so that the text of a huge value never has to fit in memory.
    void printEscaped(std::string_view bytes, Escaping escaping) {
        while (bytes.size() > m_flushSize && !isStopped()) {
            std::size_t part = m_flushSize;
            for (int i = 0; i < 3 && (bytes[part] & 0xc0) == 0x80; ++i)
                --part;
            appendEscaped(m_text, bytes.substr(0, part), escaping, '"');
            bytes.remove_prefix(part);
            flushIfFull();
        }
        if (!isStopped())
            appendEscaped(m_text, bytes, escaping, '"');
    }

    void printAsWritten(std::string_view name, const Item& item, Losses::Kind loss) {
        if (item.type)
            m_losses.add(loss, item.begin);
        if (m_options->forReading)
            startLine(name, ": " + item.value.toString() + '\n');
    }

    void printUnknown(const Item& item, const Level& level) {
        if (item.form == Form::Damage)
            return;
        m_losses.add(Losses::UnknownField, item.begin);
        if (!m_options->forReading)
            return;
        const std::string name = item.name.empty() ? std::to_string(item.number) : std::string(item.name);
        if (item.form == Form::Token)
            return printAsWritten(name, item, Losses::UnknownField);
        const Reading guess = item.form == Form::Block || item.form == Form::Group
                                  ? Reading{ValueType::Message}
                                  : guessReading(item);
        if (guess.type == ValueType::Message)
            printMessage(name, item, level, nullptr);
        else
            printScalar(name, item, FieldType::plain(guess.isPacked ? ValueType::Bytes : guess.type));
    }

    /// A parser encodes a spelt-out payload afresh. So it must know the type, and arrive at the same bytes.
    bool survivesSpelling(const Item& url, const Item& payload, const Level& level, const MessageType& type) {
        return m_outermost && isOrImports(*m_outermost->descriptor().file(), *type.descriptor().file()) &&
               readBytes(url, m_scratch) == "type.googleapis.com/" + type.fullName() &&
               isOrdinary(payload.value, type, depth()) &&
               isCanonicalWire(level.body().inner(payload.value, &type), depth());
    }

    bool printedAsAny(const Item& item, const Level& level) {
        const Item* url = level.winner(*item.type->owner->byNumber(1));
        const Item* payload = level.winner(*item.type->owner->byNumber(2));
        if (!url || !payload)
            return false;
        const MessageType* type = payloadTypeOf(level);
        const bool isDecodable = type && payload->form == Form::Bytes;
        if (payload->form != Form::Block &&
            !(isDecodable && (m_options->forReading || survivesSpelling(*url, *payload, level, *type))))
            return false;
        if (item.type == payload->type)
            printMessage('[' + std::string(readBytes(*url, m_scratch).value_or("")) + ']', *payload, level,
                         type);
        return true;
    }

    const TextOptions* m_options;
    const MessageType* m_outermost = nullptr;
    Sink* m_sink;
    bool m_isDry;
    std::size_t m_flushSize = usualFlushSize;
    std::string m_text;
    std::string m_indent;
    std::string m_scratch;
    Losses m_losses;
    Status m_status;
};

class BoundedSink final : public Sink {
public:
    explicit BoundedSink(Offset most) : m_most(most) {}

    Status write(std::string_view bytes) override {
        m_text += bytes;
        return std::ssize(m_text) < m_most ? Status() : Error::cancelled();
    }
    std::string take() { return std::move(m_text); }

private:
    Offset m_most;
    std::string m_text;
};

Result<Losses> print(const Node& message, Sink* sink, const TextOptions& options, Progress& progress) {
    TextPrinter printer(options, sink, message.depth(), progress);
    printer.setOutermost(message.messageType());
    progress.start(message.size());
    printer.walk(message.body());
    return printer.finish();
}

/// False once the sink has had enough.
bool printForReading(const Node& node, Sink& sink, Offset most) {
    if (node.data().role != NodeData::Role::Group && node.hasElements()) {
        return node.forEach([&](const Node& element) {
            const std::string heading = element.hasFields() ? "# " + element.path() + '\n' : "";
            return sink.write(heading) && printForReading(element, sink, most) && sink.write("\n");
        });
    }
    if (!node.hasElements() && !node.hasFields()) {
        const Result<Value> value = node.value(most);
        return sink
            .write(value ? formatLiteral(node.valueType(), *value)
                         : "# " + (node.flaw() == Flaw::None ? value.error().message : describe(node.flaw()))
                                      .toStdString())
            .ok();
    }
    const TextOptions options{.forReading = true};
    TextPrinter printer(options, &sink, node.depth(), Progress::unwatched());
    if (most < std::numeric_limits<Offset>::max())
        printer.beFrugal();
    if (node.hasFields()) {
        printer.walk(node.body());
    } else {
        const Level& level = node.data().elementLevel();
        level.forEachElement(node.data().elementSlot(), 0, [&](const Item& element) {
            printer.visit(element, level);
            return !printer.isStopped();
        });
    }
    return printer.finish().ok();
}

} // namespace

Result<Losses> writeText(const Node& message, Sink& sink, const TextOptions& options, Progress& progress) {
    return print(message, &sink, options, progress);
}

Result<Losses> findTextLosses(const Node& message, Progress& progress) {
    return print(message, nullptr, {}, progress);
}

std::string textForReading(const Node& node, Offset most) {
    BoundedSink sink(most);
    printForReading(node, sink, most);
    return sink.take();
}

} // namespace pg
