#include "proto/document/recovery/journal_format.h"

#include "proto/io/file_source.h"
#include "proto/io/varint.h"
#include "proto/syntax/framing.h"

namespace pg::journal {
namespace {

// The parts of each structure, listed once for both directions.

auto partsOf(Range& it) {
    return std::tie(it.begin, it.end);
}
auto partsOf(Format& it) {
    return std::tie(it.encoding, it.framing, it.wrappings);
}
auto partsOf(Anchor& it) {
    return std::tie(it.path, it.identifier, it.digest, it.siblings);
}
auto partsOf(Detached& it) {
    return std::tie(it.type, it.bits, it.syntax, it.bytes);
}
auto partsOf(PathEdit& it) {
    return std::tie(it.kind, it.path, it.newField, it.anchors, it.before, it.range, it.content);
}
auto partsOf(Head& it) {
    return std::tie(it.path, it.title, it.format, it.syntax, it.size, it.digest, it.content);
}
auto partsOf(TypeChoice& it) {
    return std::tie(it.fullName);
}
auto partsOf(Piece& it) {
    return std::tie(it.text, it.inBase);
}
auto partsOf(Replacement& it) {
    return std::tie(it.range, it.pieces);
}
auto partsOf(Applied& it) {
    return std::tie(it.label, it.path, it.splices);
}
auto partsOf(Described& it) {
    return std::tie(it.edits);
}
auto partsOf(Undone& /*it*/) {
    return std::tie();
}

/// Numbers are varints; everything of varying length starts with its length.
class EntryWriter {
public:
    std::string take() { return std::move(m_bytes); }

    void put(std::string& text) {
        appendVarint(m_bytes, text.size());
        m_bytes += text;
    }
    void put(QString& text) { putCopy(text.toStdString()); }
    void put(Rope& bytes) { putCopy(bytes.toString()); }

    /// They end their entry, and encode() adds their bytes without copying them.
    void put(Replacements& list) { appendVarint(m_bytes, list.count); }

    template <typename T>
    void put(std::optional<T>& maybe) {
        putCopy(maybe ? std::vector<T>{*maybe} : std::vector<T>());
    }

    template <typename T>
    void put(std::vector<T>& list) {
        appendVarint(m_bytes, list.size());
        for (T& element : list)
            put(element);
    }

    template <typename T>
    void put(T& value) {
        if constexpr (std::is_scalar_v<T>)
            appendVarint(m_bytes, static_cast<std::uint64_t>(value));
        else
            std::apply([&](auto&... parts) { (put(parts), ...); }, partsOf(value));
    }

    template <typename T>
    void putCopy(T value) {
        put(value);
    }

private:
    std::string m_bytes;
};

/// Past the end it reads zeros, and no length makes it allocate more than is left.
class EntryReader {
public:
    explicit EntryReader(std::string_view bytes) : m_rest(bytes) {}

    void get(std::string& text) {
        const auto size = next<std::size_t>();
        text = m_rest.substr(0, size);
        m_rest.remove_prefix(text.size());
    }
    void get(QString& text) { text = QString::fromStdString(next<std::string>()); }
    void get(Rope& bytes) { bytes = Rope(next<std::string>()); }

    void get(Replacements& list) {
        get(list.count);
        list.encoded = Rope(std::string(std::exchange(m_rest, {})));
    }

    template <typename T>
    void get(std::optional<T>& maybe) {
        if (next<bool>())
            maybe = next<T>();
    }

    template <typename T>
    void get(std::vector<T>& list) {
        getElements(list, next<std::size_t>());
    }

    template <typename T>
    void getElements(std::vector<T>& list, std::size_t count) {
        for (; count > 0 && !m_rest.empty(); --count)
            get(list.emplace_back());
    }

    template <typename T>
    void get(T& value) {
        if constexpr (std::is_scalar_v<T>) {
            std::uint64_t bits = 0;
            const int size = readVarint(m_rest, bits);
            m_rest.remove_prefix(size > 0 ? size : m_rest.size());
            value = static_cast<T>(bits);
        } else {
            std::apply([&](auto&... parts) { (get(parts), ...); }, partsOf(value));
        }
    }

    template <typename T>
    T next() {
        T value{};
        get(value);
        return value;
    }

    /// The alternative of Entry that has an index.
    template <std::size_t candidate = 0>
    Entry nextEntry(std::size_t index) {
        if constexpr (candidate + 1 < std::variant_size_v<Entry>) {
            if (index != candidate)
                return nextEntry<candidate + 1>(index);
        }
        return next<std::variant_alternative_t<candidate, Entry>>();
    }

private:
    std::string_view m_rest;
};

} // namespace

Digest Head::digestOfBase(const Rope& content, std::int64_t fileTime) {
    if (content.size() <= largestInMemory)
        return digestOf(content.span());
    constexpr Offset samples = 256;
    auto digest = static_cast<Digest>(fileTime);
    for (Offset i = 0; i < samples; ++i)
        digest = digestOf(content.span().sub(content.size() / samples * i, content.size()).prefix(4 << 10),
                          digest);
    return digest;
}

std::string encodeReplacement(Replacement replacement) {
    EntryWriter writer;
    writer.put(replacement);
    return writer.take();
}

std::vector<Replacement> Replacements::decoded() const {
    std::vector<Replacement> list;
    std::string scratch;
    EntryReader(encoded.span().view(scratch)).getElements(list, count);
    return list;
}

Rope encode(Entry& entry) {
    EntryWriter writer;
    writer.putCopy(entry.index());
    std::visit([&](auto& alternative) { writer.put(alternative); }, entry);
    const Framing& framing = Framing::of(Syntax::TfRecord);
    Rope payload(writer.take());
    if (const auto* applied = std::get_if<Applied>(&entry))
        payload = payload.spliced(
            std::array{Splice{{payload.size(), payload.size()}, {}, applied->splices.encoded}});
    return Rope().spliced(std::array{Splice{{}, framing.header(payload.size(), nullptr), payload},
                                     Splice{{}, framing.footer(payload.span())}});
}

Result<std::vector<Entry>> decode(const Rope& file, std::size_t most) {
    if (file.span().prefix(firstLine.size()).toString() != firstLine)
        return Error::invalid(QObject::tr("These unsaved edits were kept by another version of Protoglass."));
    const Framing& framing = Framing::of(Syntax::TfRecord);
    ByteWindow window(file.span());
    std::vector<Entry> entries;
    std::string scratch;
    for (Offset at = firstLine.size(); at < file.size() && entries.size() < most;) {
        const Field record = framing.read(window, at);
        if (record.flaw != Flaw::None || !framing.isIntact(record))
            break;
        EntryReader reader(record.value.view(scratch));
        entries.push_back(reader.nextEntry(reader.next<std::size_t>()));
        at = record.end;
    }
    return entries;
}

} // namespace pg::journal
