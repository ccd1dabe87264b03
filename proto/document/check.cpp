#include "proto/document/check.h"

#include "proto/document/lens/check_lens.h"
#include "proto/document/node/guess.h"
#include "proto/document/node/node_data.h"
#include "proto/document/scan/inspection.h"
#include "proto/document/scan/ordinary.h"
#include "proto/document/scan/walker.h"
#include "proto/document/sketch/sketch.h"
#include "proto/io/compression.h"
#include "proto/syntax/framing.h"
#include "proto/syntax/text_reader.h"

#include <QScopedValueRollback>

namespace pg {
namespace {

/// A type that the user is still naming the fields of lacks the others on purpose.
bool isMerelyUnnamed(const Symptom& symptom, const Item& item, const MessageType* owner) {
    return symptom.cause == Symptom::Cause::Unknown && owner && Sketch::isBuilt(*owner) &&
           !owner->byNumber(item.number);
}

class Checker : public Walker<Checker> {
public:
    /// How many more errors and warnings are worth putting in words. Shared, so that a flood costs only a
    /// count.
    struct Room {
        std::atomic<Count> errors;
        std::atomic<Count> warnings;
    };

    Checker(int depth, Room& room, const CheckLenses& lenses, Progress& progress)
        : Walker(depth, progress), m_room(&room), m_lenses(lenses) {}

    CheckReport takeReport() { return std::move(m_report); }

    /// Problems inside are reported at this place, as their own offsets are not the file's.
    void pinTo(Offset at) { m_pinned = at; }

    void visit(const Item& item, const Level& level) {
        if (!isPlainlySound(item)) [[unlikely]] {
            if (const std::optional<Symptom> symptom = inspect(item, level.body()))
                report(*symptom, item, level.body().type);
        }
        if (item.type && item.type->message) {
            if (!item.isMerged && item.form != Form::EmptyRun)
                enter(item, level, item.type->message);
        } else if (!item.type || item.type->owner->isAny()) [[unlikely]] {
            enterUndeclared(item, level);
        }
    }

    void visitLevel(const Level& level) {
        // What an overridden message lacks does not matter to a parser, but its damage does.
        forEachMissingField(level, [&](const Symptom& symptom) {
            if (!m_isInOverridden)
                report(symptom, m_entered ? *m_entered : Item{{.begin = -1}}, nullptr);
        });
        if (const CheckLens* lens = m_lenses.of(level.body().type);
            lens && !m_isInOverridden && !isBareList(level.body().syntax)) [[unlikely]]
            checkByLens(*lens, level);
        Walker::visitLevel(level);
    }

    Checker fork() const {
        Checker checker(depth(), *m_room, m_lenses, progress());
        checker.m_pinned = m_pinned;
        checker.m_isInOverridden = m_isInOverridden;
        checker.m_isInBytes = m_isInBytes;
        return checker;
    }

    void join(Checker&& later) {
        m_report.errors += later.m_report.errors;
        m_report.warnings += later.m_report.warnings;
        for (Problem& problem : later.m_report.problems) {
            if (takeRoom(problem.severity == Problem::Severity::Error))
                m_report.problems.push_back(std::move(problem));
        }
    }

private:
    /// Only the first walker takes room, as it does so in the order of the file.
    bool takeRoom(bool isError) {
        std::atomic<Count>& room = isError ? m_room->errors : m_room->warnings;
        return isFork() ? room > 0 : room-- > 0;
    }

    void report(const Symptom& symptom, const Item& item, const MessageType* owner) {
        if (isMerelyUnnamed(symptom, item, owner))
            return;
        const bool isError = symptom.isError() && !m_isInBytes;
        ++(isError ? m_report.errors : m_report.warnings);
        if (!takeRoom(isError))
            return;
        Problem& problem = m_report.problems.emplace_back(symptom.toProblem(item, owner));
        problem.severity = isError ? Problem::Severity::Error : Problem::Severity::Warning;
        problem.where.offset = m_pinned >= 0 ? m_pinned : item.begin;
    }

    void checkByLens(const CheckLens& lens, const Level& level) {
        lens.check(level,
                   {m_lenses.file(), progress(),
                    [this](Offset at, QString message) { warn(at, std::move(message)); },
                    [&](const Item& bytes, const MessageType& type) { enterBytes(bytes, level, type); }});
    }

    void warn(Offset at, QString message) {
        ++m_report.warnings;
        if (takeRoom(false))
            m_report.problems.push_back({Problem::Severity::Warning,
                                         Problem::Kind::Lens,
                                         std::move(message),
                                         {.offset = m_pinned >= 0 ? m_pinned : at}});
    }

    bool needsNoLook(const Span& message, const MessageType& type) {
        return isOrdinary(message, type, depth(),
                          [this](const MessageType& inner) { return m_lenses.of(&inner) != nullptr; });
    }

    void enter(const Item& item, const Level& level, const MessageType* type) {
        if (type && item.form == Form::Bytes && !item.hasParts && needsNoLook(item.value, *type))
            return;
        const QScopedValueRollback entered(m_entered, &item);
        const QScopedValueRollback overridden(m_isInOverridden, m_isInOverridden || item.isOverridden);
        if (!walkInto(item, level, type))
            report({Symptom::Cause::TooDeep}, item, nullptr);
    }

    void enterUndeclared(const Item& item, const Level& level) {
        if (item.type) {
            const MessageType* type = item.type->number == 2 ? payloadTypeOf(level) : nullptr;
            if (item.form == Form::Block || (type && item.form == Form::Bytes && !item.isOverridden))
                enter(item, level, type);
        } else if (item.form == Form::Block || item.form == Form::Group) {
            enter(item, level, nullptr);
        } else if (item.form == Form::Record && (item.bits & trailersFrame) == 0) {
            enterRecord(item, level.body());
        }
    }

    void enterBytes(const Item& item, const Level& level, const MessageType& type) {
        const QScopedValueRollback entered(m_entered, &item);
        const QScopedValueRollback inBytes(m_isInBytes, true);
        std::string scratch;
        if (item.form == Form::Bytes) {
            walkInto(level.body().inner(item.value, &type));
        } else if (const std::optional<std::string_view> bytes = readBytes(item, scratch)) {
            const QScopedValueRollback pinned(m_pinned, item.begin);
            const Rope decoded{std::string(*bytes)};
            walkInto({decoded.span(), {}, Syntax::Wire, &type, nullptr});
        }
    }

    void enterRecord(const Item& record, const Body& stream) {
        const QScopedValueRollback entered(m_entered, &record);
        const QScopedValueRollback pinned(m_pinned);
        Body body = stream.inner(record.value, stream.type);
        Rope inflated;
        if ((record.bits & compressedFrame) != 0) {
            Result<std::string> bytes = inflateFrame(record.value);
            if (!bytes)
                return report({Symptom::Cause::Flaw, Flaw::BadCompression}, record, nullptr);
            inflated = Rope(*std::move(bytes));
            body = {inflated.span(), {}, Syntax::Wire, stream.type, nullptr};
            m_pinned = record.begin;
        }
        if (stream.type ? !needsNoLook(body.span, *stream.type) : looksLikeMessage(body.span, false))
            walkInto(body);
    }

    Room* m_room;
    CheckLenses m_lenses;
    CheckReport m_report;
    const Item* m_entered = nullptr;
    Offset m_pinned = -1;
    bool m_isInOverridden = false;
    bool m_isInBytes = false;
};

void addPlaces(const Node& node, std::vector<Problem>& problems) {
    std::ranges::stable_sort(problems, {}, [](const Problem& problem) { return problem.where.offset; });
    std::vector<Location*> locations;
    std::vector<Offset> offsets(problems.size());
    std::ranges::transform(problems, offsets.begin(),
                           [](const Problem& problem) { return problem.where.offset; });
    const Node around = node.data().role == NodeData::Role::Group ? node.parent() : node;
    around.locate(offsets, [&](const Node& place) {
        Location& where = problems[locations.size()].where;
        where.path = QString::fromStdString((where.offset < 0 ? node : place).path());
        where.offset = where.offset < 0 ? node.range().begin : where.offset;
        locations.push_back(&where);
    });
    if (node.snapshot().syntax() == Syntax::Text)
        addLinesAndColumns(node.snapshot().bytes(), locations);
}

} // namespace

Result<CheckReport> check(const Node& node, const CheckOptions& options, Progress& progress) {
    Checker::Room room{options.mostListed, options.mostListed};
    const CheckLenses lenses(options.isSyntaxOnly ? nullptr : node.interpretation()->lenses.get(),
                             options.file);
    Checker checker(node.depth(), room, lenses, progress);
    progress.start(node.size());
    if (node.data().role == NodeData::Role::Group) {
        const Level& level = node.data().elementLevel();
        level.forEachElement(node.data().elementSlot(), 0, [&](const Item& element) {
            checker.visit(element, level);
            return !checker.isStopped();
        });
    } else if (const Body body = node.body(); body.span.rope) {
        if (body.span.rope != &node.snapshot().bytes())
            checker.pinTo(node.range().begin);
        checker.walk(body);
    }
    if (progress.isCancelled())
        return Error::cancelled();
    CheckReport report = checker.takeReport();
    addPlaces(node, report.problems);
    return report;
}

std::vector<Problem> problemsOf(const Node& node) {
    std::vector<Problem> problems;
    const auto inspectNode = [&](const NodeData& data) {
        if (!data.parent || !data.isPresent || data.role == NodeData::Role::Group ||
            (data.isInProvisional && data.item.form == Form::Block))
            return;
        const Body& around = data.holder()->level().body();
        if (const std::optional<Symptom> symptom = inspect(data.item, around);
            symptom && !isMerelyUnnamed(*symptom, data.item, around.type))
            problems.push_back(symptom->toProblem(data.item, around.type));
    };
    inspectNode(node.data());
    if (const Node entry = node.entry()) {
        inspectNode(entry.data());
        inspectNode(entry.child(entry.messageType()->keyField()).data());
    }
    const auto add = [&](const Symptom& symptom) {
        problems.push_back(symptom.toProblem(node.data().item, nullptr));
    };
    if (node.kind() == Node::Kind::Message && !node.hasFields())
        add({Symptom::Cause::TooDeep});
    else if (const MessageType* type = node.messageType();
             type && !type->requiredFields().empty() && node.isPresent() && !node.isProvisional())
        forEachMissingField(node.data().level(), add);
    return problems;
}

bool breaksOff(const Node& root) {
    bool isCut = false;
    const Offset last = root.snapshot().bytes().size() - 1;
    root.data().level().forEachAround({&last, 1}, [&](const Item& item, Count, std::span<const Offset>) {
        isCut = item.form == Form::Damage || item.flaw == Flaw::Cut || item.flaw == Flaw::UnclosedBlock;
    });
    return isCut;
}

void addLinesAndColumns(const Rope& text, std::span<Location* const> locations) {
    const Span whole = text.span();
    Offset done = whole.prefix(std::ssize(utf8ByteOrderMark)).toString() == utf8ByteOrderMark
                      ? std::ssize(utf8ByteOrderMark)
                      : 0;
    Count line = 1;
    Count column = 1;
    for (Location* location : locations) {
        const Offset at = std::clamp(location->offset, done, whole.end);
        whole.sub(std::exchange(done, at), at).forEachStretch([&](std::string_view stretch) {
            if (const std::size_t lastBreak = stretch.rfind('\n'); lastBreak != std::string_view::npos) {
                line += std::ranges::count(stretch, '\n');
                column = 1;
                stretch.remove_prefix(lastBreak + 1);
            }
            column += std::ranges::count_if(stretch, [](char c) { return (c & 0xc0) != 0x80; });
        });
        location->line = line;
        location->column = column;
    }
}

} // namespace pg
