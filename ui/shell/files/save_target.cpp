#include "ui/shell/files/save_target.h"

#include "proto/syntax/framing.h"
#include "ui/common/dialogs.h"

#include <QFileInfo>

namespace pg {
namespace {

struct EncodingChoice {
    Encoding encoding;
    QString title;
    QStringList suffixes; ///< The usual one first.
};

/// In the order of Encoding.
std::vector<EncodingChoice> encodingChoices() {
    return {
        {Encoding::Binary, QObject::tr("Binary"), {"binpb", "pb", "meta", "onnx", "tfrecord", "protoset"}},
        {Encoding::Text, QObject::tr("Text format"), {"txtpb", "pbtxt", "textproto", "prototxt"}},
        {Encoding::Json, QObject::tr("JSON"), {"json", "jsonl"}}};
}

/// What a file's name claims.
struct NameClaims {
    std::optional<Encoding> encoding;
    std::optional<Wrapping> compression;

    explicit NameClaims(const QString& path) {
        QStringList suffixes = QFileInfo(path).completeSuffix().toLower().split('.');
        for (const auto& [suffix, wrapping] :
             {std::pair("gz", Wrapping::Gzip), std::pair("zz", Wrapping::Zlib),
              std::pair("zst", Wrapping::Zstd)}) {
            if (suffixes.last() == suffix)
                compression = wrapping;
        }
        if (compression && suffixes.size() > 1)
            suffixes.removeLast();
        for (const EncodingChoice& choice : encodingChoices()) {
            if (choice.suffixes.contains(suffixes.last()))
                encoding = choice.encoding;
        }
    }
};

/// Names are often wrong, so only a claim that differs from the old name's changes anything.
Format formatFor(const QString& path, const QString& oldPath, Format format, std::optional<Encoding> filter) {
    const NameClaims claims(path);
    const NameClaims old(oldPath);
    const Encoding encoding = claims.encoding && claims.encoding != old.encoding
                                  ? *claims.encoding
                                  : filter.value_or(format.encoding);
    if (encoding != format.encoding || claims.compression != old.compression) {
        format.wrappings.clear();
        if (claims.compression)
            format.wrappings.push_back(*claims.compression);
    }
    format.encoding = encoding;
    return format;
}

} // namespace

std::optional<SaveTarget> askSaveTarget(QWidget* parent, const QString& title, const QString& suggestion,
                                        const Format& format) {
    const std::vector<EncodingChoice> choices = encodingChoices();
    QStringList filters{QObject::tr("Format from the file name, or else %1 (*)").arg(format.describe())};
    for (const EncodingChoice& choice : choices)
        filters << choice.title + " (*." + choice.suffixes.join(" *.") + ')';
    QString filter = filters.first();
    const QString path = askSavePath(parent, title, suggestion, filters.join(";;"), &filter);
    if (path.isEmpty())
        return std::nullopt;
    const qsizetype chosen = filters.indexOf(filter) - 1;
    const auto encoding = chosen < 0 ? std::nullopt : std::optional(choices.at(chosen).encoding);
    return SaveTarget{path, formatFor(path, suggestion, format, encoding)};
}

QString suffixFor(const Format& format) {
    const bool isFramed = format.encoding == Encoding::Binary && format.framing;
    const QString own = isFramed ? Framing::of(*format.framing).fileSuffix() : QString();
    return '.' + (own.isEmpty()
                      ? encodingChoices().at(static_cast<std::size_t>(format.encoding)).suffixes.first()
                      : own);
}

bool confirmLoss(QWidget* parent, const QString& path, const Error& loss) {
    const QString question = QObject::tr("Saving %1 cannot keep everything.").arg(QFileInfo(path).fileName());
    return askChoice(parent, question, loss.describe(), {QObject::tr("Save Anyway")}).has_value();
}

} // namespace pg
