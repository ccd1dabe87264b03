#include "proto/document/recovery/journal_writer.h"

namespace pg {
namespace {

Error tooLargeToJournal() {
    return {Error::Kind::Limit,
            QObject::tr("They hold more than %1 MiB of new data.").arg(journal::largestEntry >> 20),
            {}};
}

journal::TypeChoice typeChoiceOf(const InterpretationPtr& interpretation) {
    return {interpretation && interpretation->type ? interpretation->type->fullName() : std::string()};
}

} // namespace

JournalWriter::JournalWriter(JournalBase base, QString folder)
    : m_base(std::move(base)), m_folder(std::move(folder)), m_current(m_base.content) {}

void JournalWriter::setInterpretation(InterpretationPtr interpretation) {
    m_interpretation = std::move(interpretation);
    append(typeChoiceOf(m_interpretation));
}

void JournalWriter::record(const Transition& transition, const std::optional<Snapshot>& result,
                           Progress& progress) {
    const OffsetMap changes = transition.changes();
    const Snapshot before =
        std::exchange(m_current, result ? *result : m_current.after(changes, transition.after()));
    if (!m_standing.empty() && m_standing.back().transition.before().isSameAs(transition.after())) {
        m_standing.pop_back();
        append(journal::Undone());
        return;
    }
    const QString& label = transition.step->label;
    Standing standing{transition, transition.isUndo ? QObject::tr("Undo %1").arg(label) : label, {}};
    ensureFile();
    writeSplices(standing, changes, progress);
    if (progress.isCancelled())
        return;
    // Now, while the old values can still be read: another program may yet rewrite a mapped file.
    describe(standing, before, changes, progress);
    m_standing.push_back(std::move(standing));
}

Status JournalWriter::settle() {
    if (!isNeeded()) {
        m_file.reset();
        m_hasFailed = false;
    } else if (ensureFile(); m_file) {
        m_file->flush();
    }
    return std::exchange(m_unreported, {});
}

std::vector<DescribedStep> JournalWriter::steps() const {
    std::vector<DescribedStep> steps;
    for (const auto& [transition, label, edits] : m_standing) {
        steps.push_back({label, edits ? edits->decoded() : std::vector<PathEdit>(1)});
        if (!edits)
            steps.back().edits.front().path = transition.step->path;
    }
    return steps;
}

bool JournalWriter::isNeeded() const {
    return !m_standing.empty() || (m_base.path.isEmpty() && !m_base.content.bytes().empty());
}

void JournalWriter::ensureFile() {
    if (m_file || m_hasFailed)
        return;
    const Rope& bytes = m_base.content.bytes();
    const bool isEmbedded = m_base.path.isEmpty();
    auto file = isEmbedded && bytes.size() > journal::largestEntry ? tooLargeToJournal()
                                                                   : JournalFile::create(m_folder);
    if (!file)
        return fail(file.error());
    m_file = std::move(*file);
    append(journal::Head{m_base.path, m_base.title, m_base.format, m_base.content.syntax(), bytes.size(),
                         journal::Head::digestOfBase(bytes, m_base.fileTime),
                         isEmbedded ? std::optional(bytes) : std::nullopt});
    append(typeChoiceOf(m_interpretation));
}

/// What was written so far stays, as it still leads to an earlier state.
void JournalWriter::fail(const Error& error) {
    if (!std::exchange(m_hasFailed, true))
        m_unreported = error;
}

void JournalWriter::append(journal::Entry entry) {
    if (const Status written = m_file && !m_hasFailed ? m_file->append(std::move(entry)) : Status(); !written)
        fail(written.error());
}

void JournalWriter::writeSplices(const Standing& standing, const OffsetMap& changes, Progress& progress) {
    const Transition& transition = standing.transition;
    journal::Encoder<journal::Replacement> splices;
    Offset room = journal::largestEntry;
    const auto write = [&](const OffsetMap::Shift& shift) {
        if (progress.isCancelled())
            return;
        journal::Replacement splice{shift.before, {}};
        transition.after()
            .span()
            .sub(shift.after.begin, shift.after.end)
            .forEachStretch([&](std::string_view bytes) {
                if (const std::optional<Range> inBase = findInBase(bytes))
                    splice.pieces.push_back({{}, *inBase});
                else if (room -= std::ssize(bytes); room >= 0)
                    splice.pieces.push_back({std::string(bytes), {}});
            });
        if (room >= 0)
            splices.add(std::move(splice));
    };
    // Where a length and the value after it changed, one replacement is shorter than two.
    constexpr Offset widestGap = 12;
    std::optional<OffsetMap::Shift> pending;
    changes.forEachPart([&](const OffsetMap::Shift& part) {
        if (pending && part.before.begin - pending->before.end <= widestGap)
            pending = {{pending->before.begin, part.before.end}, {pending->after.begin, part.after.end}};
        else if (const auto complete = std::exchange(pending, part))
            write(*complete);
    });
    if (pending)
        write(*pending);
    if (progress.isCancelled())
        return;
    const auto encoded = room >= 0 ? splices.finish() : tooLargeToJournal();
    if (!encoded)
        return fail(encoded.error());
    append(journal::Applied{standing.label, transition.step->path, *encoded});
}

void JournalWriter::describe(Standing& standing, const Snapshot& before, const OffsetMap& changes,
                             Progress& progress) {
    journal::Encoder<PathEdit> edits;
    Offset valueBytes = 0;
    const auto add = [&](PathEdit&& edit) {
        valueBytes += edit.content.bytes.size();
        edits.add(std::move(edit));
    };
    if (!describeChanges(Node::root(before, m_interpretation), Node::root(m_current, m_interpretation),
                         changes, add, progress) ||
        !m_base.content.bytes().verify())
        return;
    if (const auto encoded = edits.finish())
        standing.edits = *encoded;
    // The splices alone serve unless the file changes too, which is not worth writing a large value twice.
    if (standing.edits && valueBytes <= (8 << 20))
        append(journal::Described{*standing.edits});
}

std::optional<Range> JournalWriter::findInBase(std::string_view bytes) {
    const Rope& base = m_base.content.bytes();
    if (bytes.size() < 256 || base.empty())
        return std::nullopt;
    for (Offset at = m_baseChunks.empty() ? 0 : base.size(); at < base.size();) {
        const Chunk chunk = base.chunkAt(at);
        m_baseChunks.emplace(chunk.data, chunk.range);
        at = chunk.range.end;
    }
    const auto next = m_baseChunks.upper_bound(bytes.data());
    if (next == m_baseChunks.begin())
        return std::nullopt;
    const auto& [data, range] = *std::prev(next);
    if (std::greater()(bytes.data() + bytes.size(), data + range.size()))
        return std::nullopt;
    const Offset begin = range.begin + (bytes.data() - data);
    return Range{begin, begin + std::ssize(bytes)};
}

} // namespace pg
