#include "proto/schema/recovery/recover.h"

#include "proto/io/compression.h"
#include "proto/schema/loading/repair.h"
#include "proto/schema/recovery/carver.h"
#include "proto/schema/recovery/literal_reader.h"
#include "proto/schema/recovery/managed_code.h"
#include "proto/schema/recovery/zip_entries.h"

namespace pg {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view gzipHeader = "\x1f\x8b\x08\x00"sv;

/// Enough to hold a descriptor's name, even in base64.
constexpr std::size_t descriptorHeadSize = 600;
constexpr std::size_t largestInflatedDescriptor = 32 << 20;

/// Gives up as soon as what is inflated turns out to be something else.
class DescriptorSink final : public Sink {
public:
    Status write(std::string_view bytes) override {
        m_bytes += bytes;
        const bool isOther =
            m_bytes.size() >= descriptorHeadSize &&
            findDescriptor(std::string_view(m_bytes).substr(0, descriptorHeadSize)) == nowhere;
        return isOther || m_bytes.size() > largestInflatedDescriptor ? Status(Error::cancelled()) : Status();
    }
    const std::string& bytes() const { return m_bytes; }

private:
    std::string m_bytes;
};

struct Inflated {
    std::string bytes;
    std::size_t consumed = 0;
    bool isCut = false;
};

Inflated inflateDescriptors(std::string_view compressed) {
    DescriptorSink sink;
    const Result<Inflation> inflation = inflateInto(Codec::Gzip, compressed, sink);
    if (!inflation)
        return {};
    const bool isWhole =
        inflation->end == Inflation::End::Clean || inflation->end == Inflation::End::Trailing;
    return {sink.bytes(), isWhole ? static_cast<std::size_t>(inflation->consumed) : 0, !isWhole};
}

struct Carvings {
    std::vector<Carving> found;
    std::size_t leftOver = 0; ///< Bytes after the last one.
};

Carvings carveAll(std::string_view bytes, Progress& progress = Progress::unwatched()) {
    Carvings all{.leftOver = bytes.size()};
    for (std::size_t at = findDescriptor(bytes); at != nowhere && !progress.isCancelled();
         at = findDescriptor(bytes, at)) {
        std::optional<Carving> carving = carveDescriptor(bytes.substr(at));
        at += carving ? carving->size : 1;
        if (carving) {
            all.found.push_back(std::move(*carving));
            all.leftOver = bytes.size() - at;
        }
    }
    return all;
}

/// The syntax comes last, so a descriptor that has it is whole. `endsEarly` is about the last one.
void keepCarvings(Carvings all, bool endsEarly, const QString& path, SchemaFile::Rank rank,
                  Findings& findings) {
    for (Carving& carving : all.found) {
        const bool isCut = endsEarly && &carving == &all.found.back() && !carving.file.has_syntax();
        if (isCut) {
            guessSyntax(carving.file);
            findings.problems.push_back(
                {Error::Kind::Invalid,
                 QObject::tr(
                     "The descriptor of %1 was cut short. The definitions before the cut were loaded, as %2; "
                     "any after it are missing.")
                     .arg(QString::fromStdString(carving.file.name()),
                          carving.file.has_syntax() ? "proto3" : "proto2"),
                 {path}});
        }
        findings.add(std::move(carving.file), path, isCut ? SchemaFile::Rank::Cut : rank);
    }
}

/// Whether a constant starts here with a descriptor's first byte, 0a, in any spelling, or with a gzip header.
bool mayStartDescriptor(std::string_view source) {
    if (source.front() == '0')
        return source.starts_with("0x0a,") || source.starts_with("0x0A,") || source.starts_with("0x1f,");
    source.remove_prefix(1);
    if (source.starts_with('C'))
        return source.size() > 1 && source[1] >= 'g' && source[1] <= 'v';
    return source.starts_with("\\n") || source.starts_with("\\012") || source.starts_with("\\x0") ||
           source.starts_with("\\u000");
}

/// Undoes base64 or gzip.
std::string payloadOf(const std::string& constant) {
    if (constant.starts_with('C'))
        return QByteArray::fromBase64(QByteArray::fromStdString(constant)).toStdString();
    return constant.starts_with(gzipHeader) ? inflateDescriptors(constant).bytes : constant;
}

bool startsDescriptor(std::string_view source, std::size_t at) {
    const std::string head = readLiteralRun(source, at, WideCharacters::Utf8, descriptorHeadSize).bytes;
    return head.starts_with(gzipHeader) || findDescriptor(payloadOf(head)) != nowhere;
}

/// Returns where the constant ends.
std::size_t recoverConstant(std::string_view source, std::size_t at, const QString& path,
                            Findings& findings) {
    const LiteralRun run = readLiteralRun(source, at, WideCharacters::Utf8);
    Carvings all = carveAll(payloadOf(run.bytes));
    // A C array has one byte more, for its terminator.
    if (all.leftOver > 1) {
        Carvings narrow = carveAll(payloadOf(readLiteralRun(source, at, WideCharacters::OneByte).bytes));
        if (!narrow.found.empty() && narrow.leftOver <= 1)
            all = std::move(narrow);
    }
    const bool endsEarly =
        run.endsWithSource || all.leftOver > 1 || (!all.found.empty() && all.found.back().ranOut);
    keepCarvings(std::move(all), endsEarly, path, SchemaFile::Rank::Code, findings);
    return run.end;
}

void recoverFromBytes(std::string_view bytes, const QString& path, Findings& findings, Progress& progress) {
    Carvings plain = carveAll(bytes, progress);
    // In a large file, what follows a descriptor may pass for a field that is longer than the rest of the
    // file.
    const bool endsEarly = !plain.found.empty() && plain.found.back().ranOut && bytes.starts_with('\n');
    keepCarvings(std::move(plain), endsEarly, path, SchemaFile::Rank::Program, findings);

    for (std::size_t at = bytes.find(gzipHeader); at != nowhere && !progress.isCancelled();
         at = bytes.find(gzipHeader, at)) {
        const Inflated inflated = inflateDescriptors(bytes.substr(at));
        Carvings all = carveAll(inflated.bytes);
        const bool isCut = inflated.isCut && all.leftOver > 0;
        keepCarvings(std::move(all), isCut, path, SchemaFile::Rank::Program, findings);
        at += std::max(inflated.consumed, gzipHeader.size());
    }
}

void recoverFromProgram(std::string_view bytes, const QString& path, Findings& findings, Progress& progress) {
    if (isJavaClass(bytes))
        return keepCarvings(carveAll(stringsOfJavaClass(bytes)), false, path, SchemaFile::Rank::Program,
                            findings);
    for (const std::string& row : stringRowsOfAssembly(bytes)) {
        if (row.starts_with('C'))
            keepCarvings(carveAll(payloadOf(row)), false, path, SchemaFile::Rank::Program, findings);
    }
    recoverFromBytes(bytes, path, findings, progress);
}

} // namespace

void recoverFromCode(std::string_view source, const QString& path, Findings& findings) {
    for (std::size_t at = 0; at < source.size(); ++at) {
        const char first = source[at];
        if ((first == '"' || first == '\'' || first == '0') && mayStartDescriptor(source.substr(at)) &&
            startsDescriptor(source, at))
            at = recoverConstant(source, at, path, findings) - 1;
    }
}

void recoverFromBinary(std::string_view bytes, const QString& path, Findings& findings, Progress& progress) {
    if (!bytes.starts_with("PK\3\4"))
        return recoverFromProgram(bytes, path, findings, progress);
    const auto isCode = [](std::string_view name) {
        return name.ends_with(".class") || name.ends_with(".so") || name.ends_with(".dll");
    };
    forEachZipEntry(bytes, isCode, [&](std::string_view content) {
        recoverFromProgram(content, path, findings, progress);
        return !progress.isCancelled();
    });
}

} // namespace pg
