#include "app/pglass/command.h"
#include "proto/document/record_count.h"
#include "proto/syntax/framing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pg {
namespace {

QString compressionOf(const Format& format) {
    for (const Wrapping wrapping : format.wrappings) {
        switch (wrapping) {
        case Wrapping::Gzip: return "gzip";
        case Wrapping::Zlib: return "zlib";
        case Wrapping::Zstd: return "zstd";
        default: break;
        }
    }
    return "none";
}

QJsonObject factsOf(const Document& document) {
    constexpr qsizetype mostCandidates = 10;
    const Format& format = document.format;
    const Snapshot& snapshot = document.history.current();
    const MessageType* type = document.interpretation->type;
    QJsonArray candidates;
    for (const Candidate& candidate : document.candidates) {
        if (candidates.size() < mostCandidates)
            candidates << QString::fromStdString(std::string(candidate.descriptor->full_name()));
    }
    const auto encoding =
        std::ranges::find(encodingNames(), format.encoding, &std::pair<std::string, Encoding>::second);
    const bool isFramed = format.encoding == Encoding::Binary && isStream(snapshot.syntax());
    return {
        {"type", type ? QJsonValue(QString::fromStdString(type->fullName())) : QJsonValue()},
        {"encoding", QString::fromStdString(encoding->first)},
        {"framing",
         QString::fromStdString(std::string(isFramed ? Framing::of(snapshot.syntax()).name() : "none"))},
        {"compression", compressionOf(format)},
        {"records", isStream(snapshot.syntax()) ? QJsonValue(qint64{countRecords(snapshot)}) : QJsonValue()},
        {"candidates", candidates},
    };
}

QString factLines(const QJsonObject& facts) {
    constexpr int labelWidth = 13;
    QString lines;
    for (const QString key : {"type", "encoding", "framing", "compression", "records", "candidates"}) {
        const QJsonValue fact = facts[key];
        QString text =
            fact.isArray() ? fact.toVariant().toStringList().join(", ") : fact.toVariant().toString();
        if (text.isEmpty() && key == "type")
            text = QObject::tr("none");
        if (!text.isEmpty())
            lines += (key + ':').leftJustified(labelWidth) + text + '\n';
    }
    return lines;
}

class InfoCommand final : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.positional("FILE", m_file, fileHelp);
        arguments.flag("--json", m_asJson, "Print one JSON object, for scripts");
        arguments.epilogue("The JSON has type (null when nothing fits), encoding, framing, compression,\n"
                           "records (null unless it is a stream) and candidates (best first).");
    }

    Status run(Invocation& invocation) override {
        invocation.allowUntypedJson();
        const Result<Document> document = invocation.open(m_file);
        PG_TRY(document);
        const QJsonObject facts = factsOf(*document);
        const QByteArray text = m_asJson ? QJsonDocument(facts).toJson() : factLines(facts).toUtf8();
        return invocation.write([&](Sink& out) { return out.write(text.toStdString()); });
    }

private:
    std::string m_file;
    bool m_asJson = false;
};

PG_COMMAND(InfoCommand, "info", "Say what a file holds: its type, encoding, framing and compression");

} // namespace
} // namespace pg
