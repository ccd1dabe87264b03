#include "proto/document/file/foreign.h"

#include "proto/syntax/text_reader.h"

#include <QRegularExpression>

#include <array>

namespace pg {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view magic;
    const char* what;
    const char* advice = nullptr;
    std::ptrdiff_t at = 0;      ///< From the end when negative.
    std::string_view clue = {}; ///< Must also occur near the start.
};

constexpr const char* unpackAdvice = QT_TRANSLATE_NOOP("QObject", "Unpack it and open what is inside.");
constexpr const char* schemaAdvice =
    QT_TRANSLATE_NOOP("QObject", "Load it as a schema source to recover any message types that it holds.");
constexpr const char* utf8Advice = QT_TRANSLATE_NOOP("QObject", "Save it as UTF-8 and open it again.");
constexpr const char* program = QT_TRANSLATE_NOOP("QObject", "a compiled program or library");

constexpr auto signatures = std::to_array<Signature>({
    {"\x89PNG\r\n", QT_TRANSLATE_NOOP("QObject", "a PNG image")},
    {"\xff\xd8\xff", QT_TRANSLATE_NOOP("QObject", "a JPEG image")},
    {"GIF8", QT_TRANSLATE_NOOP("QObject", "a GIF image")},
    {"WEBP", QT_TRANSLATE_NOOP("QObject", "a WebP image"), nullptr, 8},
    {"%PDF-", QT_TRANSLATE_NOOP("QObject", "a PDF document")},
    {"PK\3\4", QT_TRANSLATE_NOOP("QObject", "a .keras model (a zip archive of JSON and HDF5)"),
     QT_TRANSLATE_NOOP("QObject", "Export it as a SavedModel to see its graph."), 0, "keras_version"},
    {"PK\3\4", QT_TRANSLATE_NOOP("QObject", "a PyTorch checkpoint (a zip archive of pickles)"), nullptr, 0,
     "data.pkl"},
    {"PK\3\4", QT_TRANSLATE_NOOP("QObject", "a zip archive"), unpackAdvice},
    {"PK\5\6", QT_TRANSLATE_NOOP("QObject", "an empty zip archive")},
    {"ustar", QT_TRANSLATE_NOOP("QObject", "a tar archive"), unpackAdvice, 257},
    {"7z\xbc\xaf", QT_TRANSLATE_NOOP("QObject", "a 7-Zip archive"), unpackAdvice},
    {"\3757zXZ", QT_TRANSLATE_NOOP("QObject", "an xz archive"), unpackAdvice},
    {"BZh", QT_TRANSLATE_NOOP("QObject", "a bzip2 archive"), unpackAdvice, 0, "1AY&SY"},
    {"\x04\x22\x4d\x18", QT_TRANSLATE_NOOP("QObject", "an LZ4 archive"), unpackAdvice},
    {"sNaPpY", QT_TRANSLATE_NOOP("QObject", "a Snappy archive"), unpackAdvice, 4},
    {"TFL3", QT_TRANSLATE_NOOP("QObject", "a TFLite model (FlatBuffers)"),
     QT_TRANSLATE_NOOP("QObject", "Open the SavedModel that it was converted from."), 4},
    {"ORTM", QT_TRANSLATE_NOOP("QObject", "an ONNX Runtime model (FlatBuffers)"),
     QT_TRANSLATE_NOOP("QObject", "Open the .onnx file that it was converted from."), 4},
    {"\x89HDF\r\n", QT_TRANSLATE_NOOP("QObject", "an HDF5 file, such as a Keras .h5 model")},
    {"\x93NUMPY", QT_TRANSLATE_NOOP("QObject", "a NumPy array")},
    {"GGUF", QT_TRANSLATE_NOOP("QObject", "a GGUF model")},
    {"\0\0\0\0{\""sv, QT_TRANSLATE_NOOP("QObject", "a safetensors file"), nullptr, 4},
    {"PAR1", QT_TRANSLATE_NOOP("QObject", "a Parquet table")},
    {"SQLite format 3", QT_TRANSLATE_NOOP("QObject", "an SQLite database")},
    {"\x80\x04\x95", QT_TRANSLATE_NOOP("QObject", "a Python pickle")},
    {"\x80\x05\x95", QT_TRANSLATE_NOOP("QObject", "a Python pickle")},
    {"\x83\xaf\x70\xd1\x0d\x88\x4a\x3f",
     QT_TRANSLATE_NOOP("QObject", "a Riegeli file, such as a chunked saved_model.cpb")},
    {"\x57\xfb\x80\x8b\x24\x75\x47\xdb",
     QT_TRANSLATE_NOOP("QObject", "a sorted table, such as a checkpoint's .index"),
     QT_TRANSLATE_NOOP("QObject", "Open the .meta file or the saved_model.pb that goes with it."), -8},
    {"\177ELF", program, schemaAdvice},
    {"\xcf\xfa\xed\xfe", program, schemaAdvice},
    {"\xca\xfe\xba\xbe", program, schemaAdvice},
    {"MZ", program, schemaAdvice, 0, "PE\0\0"sv},
    {"\xff\xfe\0\0"sv, QT_TRANSLATE_NOOP("QObject", "UTF-32 text"), utf8Advice},
});

struct TextSignature {
    const char* pattern;
    const char* what;
    const char* advice = nullptr;
};

constexpr auto textSignatures = std::to_array<TextSignature>({
    {R"(\Aversion https://git-lfs\.)", QT_TRANSLATE_NOOP("QObject", "a Git LFS pointer"),
     QT_TRANSLATE_NOOP("QObject", "Run `git lfs pull` to get the real file.")},
    {R"((?is)\A\s*(<\?xml.*?>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body)\b)",
     QT_TRANSLATE_NOOP("QObject", "a saved web page (HTML)"),
     QT_TRANSLATE_NOOP("QObject", "Download the raw file instead of the page that shows it.")},
    {R"(\A\s*<\?xml)", QT_TRANSLATE_NOOP("QObject", "an XML document")},
    {R"((?m)\A[^\x00-\x08]*^(syntax|edition)\s*=\s*["']|\A[^\x00-\x08]*^message \w+\s*\{)",
     QT_TRANSLATE_NOOP("QObject", "a .proto schema"),
     QT_TRANSLATE_NOOP("QObject", "Load it as a schema, then open the data that it describes.")},
    {R"(\A(([\t\n\r -~]\x00){6}|(\x00[\t\n\r -~]){6}))",
     QT_TRANSLATE_NOOP("QObject", "UTF-16 text without a byte order mark"), utf8Advice},
});

QString sentences(const char* what, const char* advice) {
    return QObject::tr("This is %1, not protobuf data.").arg(QObject::tr(what)) +
           (advice ? ' ' + QObject::tr(advice) : QString());
}

bool matches(const Signature& signature, std::string_view bytes) {
    const std::ptrdiff_t at = signature.at < 0 ? std::ssize(bytes) + signature.at : signature.at;
    return at >= 0 && at < std::ssize(bytes) && bytes.substr(at).starts_with(signature.magic) &&
           bytes.substr(0, 4 << 10).find(signature.clue) != std::string_view::npos;
}

} // namespace

std::optional<QString> describeForeign(std::string_view bytes) {
    for (const Signature& signature : signatures) {
        if (matches(signature, bytes))
            return sentences(signature.what, signature.advice);
    }
    bytes = bytes.substr(bytes.starts_with(utf8ByteOrderMark) ? utf8ByteOrderMark.size() : 0, 4 << 10);
    const QString start = QString::fromLatin1(bytes.data(), std::ssize(bytes));
    for (const TextSignature& signature : textSignatures) {
        if (start.contains(QRegularExpression(signature.pattern)))
            return sentences(signature.what, signature.advice);
    }
    return std::nullopt;
}

} // namespace pg
