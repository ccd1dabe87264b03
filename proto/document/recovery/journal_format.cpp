#include "proto/document/recovery/journal_format.h"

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
    /// What was put, without the large values: they are to be spliced in.
    std::string bytes;
    std::vector<Splice> largeValues;

    void put(std::string& text) {
        appendVarint(bytes, text.size());
        bytes += text;
    }
    void put(QString& text) { putCopy(text.toStdString()); }
    void put(Rope& value) {
        appendVarint(bytes, value.size());
        putBytesOf(value);
    }

    template <typename T>
    void put(Encoded<T>& list) {
        appendVarint(bytes, list.count);
        putBytesOf(list.bytes);
    }

    template <typename T>
    void put(std::optional<T>& maybe) {
        putCopy(maybe ? std::vector<T>{*maybe} : std::vector<T>());
    }

    template <typename T>
    void put(std::vector<T>& list) {
        appendVarint(bytes, list.size());
        for (T& element : list)
            put(element);
    }

    template <typename T>
    void put(T& value) {
        if constexpr (std::is_scalar_v<T>)
            appendVarint(bytes, static_cast<std::uint64_t>(value));
        else
            std::apply([&](auto&... parts) { (put(parts), ...); }, partsOf(value));
    }

    template <typename T>
    void putCopy(T value) {
        put(value);
    }

private:
    void putBytesOf(const Rope& value) {
        if (constexpr Offset longestCopied = 4 << 10; value.size() > longestCopied)
            largeValues.push_back({{std::ssize(bytes), std::ssize(bytes)}, {}, value});
        else
            bytes += value.toString();
    }
};

/// Past the end it reads zeros, and no length makes it allocate more than is left.
class EntryReader {
public:
    explicit EntryReader(const Span& bytes) : m_window(bytes), m_at(bytes.begin) {}

    void get(std::string& text) { text = take(next<std::uint64_t>()).toString(); }
    void get(QString& text) { text = QString::fromStdString(next<std::string>()); }
    void get(Rope& bytes) { bytes = take(next<std::uint64_t>()).toRope(); }

    template <typename T>
    void get(Encoded<T>& list) {
        get(list.count);
        list.bytes = take(left()).toRope();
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
        for (; count > 0 && left() > 0; --count)
            get(list.emplace_back());
    }

    template <typename T>
    void get(T& value) {
        if constexpr (std::is_scalar_v<T>) {
            std::uint64_t bits = 0;
            const int size = left() > 0 ? readVarint(m_window.at(m_at), bits) : 0;
            take(size > 0 ? size : left());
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
    std::uint64_t left() const { return m_window.span().end - m_at; }

    Span take(std::uint64_t most) {
        const Offset begin = std::exchange(m_at, m_at + static_cast<Offset>(std::min(most, left())));
        return m_window.sub(begin, m_at);
    }

    ByteWindow m_window;
    Offset m_at;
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

template <typename Element>
std::vector<Element> Encoded<Element>::decoded() const {
    std::vector<Element> list;
    EntryReader(bytes.span()).getElements(list, count);
    return list;
}

template <typename Element>
void Encoder<Element>::add(Element element) {
    EntryWriter writer;
    writer.put(element);
    for (Splice& value : writer.largeValues) {
        value.range.begin = value.range.end += m_spool.size();
        m_largeValues.push_back(std::move(value));
    }
    if (m_status)
        m_status = m_spool.write(writer.bytes);
    ++m_count;
}

template <typename Element>
Result<Encoded<Element>> Encoder<Element>::finish() {
    PG_TRY(m_status);
    const Result<Rope> bytes = m_spool.finish();
    PG_TRY(bytes);
    return Encoded<Element>{m_count, bytes->spliced(m_largeValues)};
}

template struct Encoded<Replacement>;
template struct Encoded<PathEdit>;
template class Encoder<Replacement>;
template class Encoder<PathEdit>;

Rope encode(Entry entry) {
    EntryWriter writer;
    writer.putCopy(entry.index());
    std::visit([&](auto& alternative) { writer.put(alternative); }, entry);
    const Framing& framing = Framing::of(Syntax::TfRecord);
    const Rope payload = Rope(std::move(writer.bytes)).spliced(writer.largeValues);
    return Rope().spliced(std::array{Splice{{}, framing.header(payload.size(), nullptr), payload},
                                     Splice{{}, framing.footer(payload.span())}});
}

Result<std::vector<Entry>> decode(const Rope& file, std::size_t most) {
    if (file.span().prefix(firstLine.size()).toString() != firstLine)
        return Error::invalid(QObject::tr("These unsaved edits were kept by another version of Protoglass."));
    const Framing& framing = Framing::of(Syntax::TfRecord);
    ByteWindow window(file.span());
    std::vector<Entry> entries;
    for (Offset at = firstLine.size(); at < file.size() && entries.size() < most;) {
        const Field record = framing.read(window, at);
        if (record.flaw != Flaw::None || !framing.isIntact(record))
            break;
        // A copy, since what is read goes on referring to it and the file is removed.
        const Rope payload(record.value.toString());
        EntryReader reader(payload.span());
        entries.push_back(reader.nextEntry(reader.next<std::size_t>()));
        at = record.end;
    }
    return entries;
}

} // namespace pg::journal
