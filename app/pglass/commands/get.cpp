#include "app/pglass/command.h"
#include "proto/document/convert/transcode.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

/// Without presence, an unset field cannot be told from one that holds its default.
bool readsAsDefault(const Node& absent) {
    if (absent.key())
        return absent.entry().isPresent();
    const FieldType* field = absent.field();
    return field && !field->hasPresence && !field->isRepeated && absent.parent().isPresent();
}

/// A declared bytes field prints as bytes whatever it is known to hold, so that scripts can rely on its form.
bool printsAsMessage(const Node& node) {
    return node.hasFields() && (node.kind() == Node::Kind::Message || !node.field());
}

class GetCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("FILE", m_file, fileHelp);
        arguments.positional("PATH", m_path, "What to print, such as node[0].name; . is everything");
        arguments.flag("--raw", m_isRaw, "Print one value exactly, with no escapes and no newline");
        arguments.epilogue("Scalars print one a line, with control characters and bytes escaped; messages\n"
                           "print in text format. Exits with 1 when nothing matches.\n\n"
                           "Examples:\n"
                           "  pglass get graph.pb 'node[op=\"Conv2D\"].name'\n"
                           "  pglass get train.tfrecord '[0].features'");
    }

    Status run(Invocation& invocation) override {
        const Result<Document> document = invocation.open(m_file);
        PG_TRY(document);
        const Node root = document->root();
        Invocation::warnIfCutShort(root);
        return invocation.write([&](Sink& out) { return printMatches(invocation, root, out); });
    }

private:
    Status printMatches(Invocation& invocation, const Node& root, Sink& out) {
        PG_TRY(invocation.forEachMatch(root, m_path, {.includeAbsent = true}, [&](const Node& node) {
            return node.isPresent() || readsAsDefault(node) ? take(invocation, node, out) : Status();
        }));
        if (!m_last)
            return invocation.noMatch(root, m_path);
        return m_isRaw ? printRaw(out, m_last) : Status();
    }

    Status take(Invocation& invocation, const Node& node, Sink& out) {
        if (node.flaw() != Flaw::None) {
            invocation.noteFinding();
            Invocation::warn(placed({Error::Kind::Invalid, describe(node.flaw()), {}}, node));
            if (node.kind() == Node::Kind::Damage)
                return {};
        }
        const Node previous = std::exchange(m_last, node);
        if (m_isRaw && previous)
            return Error::invalid(
                QObject::tr("--raw prints one value, and the path matches several. Add an index."));
        if (m_isRaw)
            return {};
        if (previous && printsAsMessage(node))
            PG_TRY(out.write("\n"));
        return print(invocation, out, node);
    }

    static Status print(Invocation& invocation, Sink& out, const Node& node) {
        if (printsAsMessage(node)) {
            const Result<Losses> losses = writeText(node, out, {.forReading = true});
            PG_TRY(losses);
            if (losses->tallies[Losses::Damage].count > 0 && node.flaw() == Flaw::None) {
                invocation.noteFinding();
                Invocation::warn(placed(
                    Error::invalid(QObject::tr("Part of this is damaged, and a # comment marks the place.")),
                    node));
            }
            return {};
        }
        if (node.hasElements()) {
            Status status;
            node.forEach([&](const Node& number) { return (status = print(invocation, out, number)).ok(); });
            return status;
        }
        const Result<Value> value = node.value();
        return value ? out.write(formatValue(node.valueType(), *value) + '\n') : placed(value.error(), node);
    }

    static Status printRaw(Sink& out, const Node& node) {
        if (node.kind() != Node::Kind::Scalar || wireFormOf(node.valueType().type) == Form::Bytes)
            return out.writeSpan(node.bytes().span());
        const Result<Value> value = node.value();
        return value ? out.write(formatValue(node.valueType(), *value)) : placed(value.error(), node);
    }

    static Error placed(Error error, const Node& node) {
        error.where = {.offset = node.range().begin, .path = QString::fromStdString(node.path())};
        return error;
    }

    std::string m_file;
    std::string m_path;
    bool m_isRaw = false;
    Node m_last;
};

PG_COMMAND(GetCommand, "get", "Print the values that a path matches");

} // namespace
} // namespace pg
