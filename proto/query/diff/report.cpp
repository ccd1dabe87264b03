#include "proto/query/diff/report.h"

#include "proto/query/chunks.h"
#include "proto/query/diff/pairing.h"
#include "proto/query/shown_value.h"
#include "proto/schema/identifying_field.h"
#include "proto/schema/literal.h"

namespace pg {
namespace {

constexpr Offset longestQuoted = 120;

bool isPlainString(const Node& node) {
    return node && node.kind() == Node::Kind::Scalar && isStringOrBytes(node.valueType().type) &&
           !node.hasFields() && !node.hasElements();
}

std::string spellSide(const Node& node, const Node& other) {
    if (!isPlainString(node))
        return node ? shownSummary(node) : std::string();
    const Rope bytes = node.bytes();
    const bool isLong = bytes.size() > longestQuoted;
    // The quoted stretch of a long string must show the difference.
    const Offset mismatch =
        isLong && isPlainString(other) ? bytes.span().sharedStart(other.bytes().span()) : 0;
    const Offset begin = std::max<Offset>(0, mismatch - longestQuoted / 4);
    const Offset end = std::min(bytes.size(), begin + longestQuoted);
    const std::string part = bytes.slice({begin, end}).toString();
    std::string text = begin > 0 ? "…" : "";
    appendQuoted(text, part, isValidUtf8(part) ? Escaping::Utf8 : Escaping::Ascii);
    return end < bytes.size() ? text + "…" : text;
}

std::string nearestElementName(const Node& node) {
    for (Node around = node; around; around = around.parent()) {
        const MessageType* type = around.isElement() && !around.key() ? around.messageType() : nullptr;
        Node identity = type ? around : Node();
        for (const std::string& name : type ? identifyingField(*type) : std::vector<std::string>())
            identity = identity.child(name);
        if (identity.isPresent() && identity.kind() == Node::Kind::Scalar)
            return shownSummary(identity);
    }
    return {};
}

void takeFinding(DifferenceLine& line, const Finding& finding) {
    line.path += finding.where.toStdString();
    line.before = finding.before.toStdString();
    line.after = finding.after.toStdString();
    line.note = finding.note.toStdString();
    if (line.before.empty() != line.after.empty())
        line.kind = line.before.empty() ? Difference::Kind::Added : Difference::Kind::Removed;
}

} // namespace

DifferenceLine DifferenceLine::of(const Difference& difference) {
    const auto& [kind, left, right, around, position, finding] = difference;
    DifferenceLine line{.kind = kind,
                        .path = difference.node().path(),
                        .element = nearestElementName(difference.node()),
                        .leftPath = (left ? left : around).path(),
                        .rightPath = (right ? right : around).path()};
    if (finding) {
        takeFinding(line, *finding);
    } else if (kind == Difference::Kind::Moved) {
        line.note = QObject::tr("moved from [%1]").arg(left.index()).toStdString();
    } else {
        line.before = spellSide(left, right);
        line.after = spellSide(right, left);
    }
    return line;
}

std::string DifferenceLine::values(std::string_view arrow) const {
    const bool isOneValue = kind != Difference::Kind::Changed || (before == after && !note.empty());
    const std::string both =
        isOneValue ? (after.empty() ? before : after) : before + std::string(arrow) + after;
    return both + (both.empty() || note.empty() ? "" : "; ") + note;
}

std::string DifferenceLine::text() const {
    constexpr std::string_view signs = "~+->";
    return signs[static_cast<std::size_t>(kind)] + (' ' + path) +
           (element.empty() ? "" : " (" + element + ')') + ": " + values(" -> ");
}

ComparedFile ComparedFile::of(const Document& document, const InterpretationPtr& other) {
    const auto isOthersType = [&](const Candidate& candidate) {
        return candidate.descriptor->full_name() == other->type->fullName();
    };
    const bool adopts = other->type && (!document.interpretation->type ||
                                        std::ranges::any_of(document.candidates, isOthersType));
    return {Node::root(document.history.current(), adopts ? other : document.interpretation), document.path};
}

Status diffFiles(const ComparedFile& left, const ComparedFile& right,
                 const std::function<bool(DifferenceLine)>& visit, const DiffOptions& options,
                 Progress& progress) {
    bool goOn = true;
    const auto spell = [&](const Difference& difference) {
        return goOn = visit(DifferenceLine::of(difference));
    };
    PG_TRY(diff(left.root, right.root, spell, options, progress));
    if (!goOn || left.file == right.file)
        return {};
    for (const Finding& finding :
         compareOutsideWeights(left.root, left.file, right.root, right.file, progress)) {
        DifferenceLine line{.path = QObject::tr("weight ").toStdString()};
        takeFinding(line, finding);
        if (!visit(std::move(line)))
            break;
    }
    return unlessCancelled(progress);
}

Status revertLine(Edit& edit, const Node& left, const Node& right, const DifferenceLine& line,
                  Progress& progress) {
    std::optional<Difference> found;
    const auto look = [&](const Difference& difference) {
        if (line.path.starts_with(difference.node().path()) && DifferenceLine::of(difference) == line)
            found = difference;
        return !found;
    };
    PG_TRY(diff(left, right, look, {}, progress));
    if (!found)
        return Error{Error::Kind::NotFound, QObject::tr("That change is no longer in the document."), {}};
    return revert(edit, *found);
}

} // namespace pg
