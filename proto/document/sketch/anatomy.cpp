#include "proto/document/sketch/anatomy.h"

#include "proto/document/scan/item.h"
#include "proto/io/varint.h"

namespace pg {
namespace {

class Dissection {
public:
    using Role = BytePart::Role;

    Dissection(const Node& root, Offset from) : m_root(root), m_at(from) {
        // A header can only be read from its start.
        if (const Node first = root.locate(from);
            first.range().contains(from) && from < first.valueRange().begin)
            m_at = first.range().begin;
    }

    std::vector<BytePart> upTo(Offset end, Progress& progress) && {
        while (m_at < end && !progress.isCancelled()) {
            const Offset before = m_at;
            step(m_root.locate(m_at));
            m_at = std::max(m_at, before + 1);
        }
        return std::move(m_parts);
    }

private:
    void add(Role role, Offset end) {
        if (end > m_at)
            m_parts.push_back({{std::exchange(m_at, end), end}, role});
    }

    void step(const Node& node) {
        const Range value = node.valueRange();
        if (node.kind() == Node::Kind::Damage)
            add(Role::Damage, node.range().end);
        else if (value.contains(m_at))
            addContent(node);
        else if (m_root.syntax() == Syntax::Text)
            add(Role::Tag, m_at < value.begin && node.range().contains(m_at) ? value.begin : m_at + 1);
        else if (isStream(node.syntax()))
            addFrame(node);
        else
            addHeader(node);
    }

    /// Inside a message, only a byte that belongs to no field leads here.
    void addContent(const Node& node) {
        const bool isOpen = node.body().span.rope == &m_root.snapshot().bytes();
        if (!isOpen && node.kind() != Node::Kind::List)
            add(Role::Payload, node.valueRange().end);
        else if (node.isProvisional())
            m_at = node.valueRange().end;
        else if (m_root.syntax() != Syntax::Text)
            addHeader(node);
    }

    void addFrame(const Node& record) {
        const bool isHeader = m_at < record.valueRange().begin;
        const bool isBad = record.flaw() == (isHeader ? Flaw::Cut : Flaw::BadChecksum);
        add(isBad      ? Role::Damage
            : isHeader ? Role::Length
                       : Role::Checksum,
            isHeader ? record.valueRange().begin : record.range().end);
    }

    std::uint64_t addVarint(Role role) {
        const Span rest = m_root.snapshot().bytes().span();
        std::uint64_t number = 0;
        add(role, m_at + readVarint(rest.sub(m_at, rest.end).prefix(maxVarintSize).toString(), number));
        return number;
    }

    void addHeader(const Node& node) {
        const bool isInEntry = node.entry() && m_at > node.range().begin;
        const std::uint64_t tag = addVarint(Role::Tag);
        const auto form = static_cast<Form>(tag & 7);
        const std::uint64_t length =
            form == Form::Bytes ? addVarint(node.flaw() == Flaw::Cut ? Role::Damage : Role::Length) : 0;
        if (!isInEntry || tag >> 3 == 2)
            return;
        // A map's key is no node of its own.
        const Offset size = form == Form::Fixed32   ? 4
                            : form == Form::Fixed64 ? 8
                                                    : static_cast<std::uint32_t>(length);
        if (form == Form::Varint)
            addVarint(Role::Payload);
        else
            add(Role::Payload, std::min(m_at + size, node.range().end));
    }

    const Node& m_root;
    Offset m_at;
    std::vector<BytePart> m_parts;
};

} // namespace

std::vector<BytePart> anatomyOf(const Node& root, Range window, Progress& progress) {
    return Dissection(root, window.begin)
        .upTo(std::min(window.end, root.snapshot().bytes().size()), progress);
}

} // namespace pg
