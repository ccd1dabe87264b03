#include "proto/document/recovery/recover.h"

#include "proto/document/file/origin.h"
#include "proto/document/recovery/journal_file.h"
#include "proto/io/file_source.h"

#include <QDir>

namespace pg {
namespace {

/// What a journal comes to once the undone steps are taken out.
struct JournalState {
    journal::Head head;
    std::string typeName;
    std::vector<journal::Applied> applied;
    std::vector<DescribedStep> described;

    void operator()(journal::Head& entry) { head = std::move(entry); }
    void operator()(journal::TypeChoice& entry) { typeName = std::move(entry.fullName); }
    void operator()(journal::Applied& entry) {
        described.push_back({entry.label, {PathEdit{.path = entry.path}}});
        applied.push_back(std::move(entry));
    }
    void operator()(journal::Described& entry) {
        if (!described.empty())
            described.back().edits = entry.edits.decoded();
    }
    void operator()(journal::Undone& /*entry*/) {
        applied.resize(applied.size() - (applied.empty() ? 0 : 1));
        described.resize(applied.size());
    }
};

Error damagedJournal() {
    return Error::invalid(QObject::tr("The record of these unsaved edits is damaged."));
}

Result<JournalState> readJournal(const QString& path,
                                 std::size_t most = std::numeric_limits<std::size_t>::max()) {
    const Result<LoadedFile> file = loadFile(path);
    PG_TRY(file);
    Result<std::vector<journal::Entry>> entries = journal::decode(file->bytes, most);
    PG_TRY(entries);
    if (entries->empty() || !std::holds_alternative<journal::Head>(entries->front()))
        return damagedJournal();
    JournalState state;
    for (journal::Entry& entry : *entries)
        std::visit(state, entry);
    return state;
}

bool liesWithin(Range range, Offset from, Offset to) {
    return from <= range.begin && range.begin <= range.end && range.end <= to;
}

Status applyExactly(History& history, const journal::Applied& applied) {
    const Rope& base = history.saved().bytes();
    const Snapshot& current = history.current();
    std::vector<Splice> splices;
    for (const journal::Replacement& replacement : applied.splices.decoded()) {
        if (!liesWithin(replacement.range, splices.empty() ? 0 : splices.back().range.end,
                        current.bytes().size()))
            return damagedJournal();
        std::vector<Splice> pieces;
        for (const journal::Piece& piece : replacement.pieces) {
            if (!liesWithin(piece.inBase, 0, base.size()))
                return damagedJournal();
            pieces.push_back({{}, piece.text, base.slice(piece.inBase)});
        }
        splices.push_back(pieces.size() == 1 ? std::move(pieces.front())
                                             : Splice{{}, {}, Rope().spliced(pieces)});
        splices.back().range = replacement.range;
    }
    const OffsetMap changes(splices);
    return history.apply({current.bytes(), current.after(changes, current.bytes().spliced(splices)), changes},
                         applied.label, applied.path);
}

Result<Document> openEmbedded(const journal::Head& head, const OpenOptions& options) {
    Result<Document> document = newDocument(options);
    if (document) {
        document->format = head.format;
        document->history = History(Snapshot(*head.content, head.syntax));
        document->candidates = rankTypes(document->history.current(), {}, *options.schemas).candidates;
    }
    return document;
}

bool isBase(const Document& document, const journal::Head& head) {
    const Snapshot& content = document.history.current();
    const std::int64_t fileTime = document.origin->identity ? document.origin->identity->modified : 0;
    return content.syntax() == head.syntax && content.bytes().size() == head.size &&
           (head.content || journal::Head::digestOfBase(content.bytes(), fileTime) == head.digest);
}

Result<Document> openBase(const journal::Head& head, OpenOptions options, Progress& progress) {
    if (head.content)
        return openEmbedded(head, options);
    Result<Document> detected = openFile(head.path, options, progress);
    if (detected && detected->format == head.format)
        return detected;
    // Either the user had overruled what is detected, or the file has become something else.
    options.encoding = head.format.encodingToName();
    options.framing = head.format.framing.value_or(Syntax::Wire);
    options.inflateWithoutLimit = true;
    Result<Document> named = openFile(head.path, options, progress);
    return named && isBase(*named, head) ? named : detected;
}

Result<Restored> restoreByPath(Document document, std::span<const DescribedStep> steps, Progress& progress) {
    Result<std::vector<Conflict>> conflicts = replay(document, steps, progress);
    PG_TRY(conflicts);
    return Restored{std::move(document), std::move(*conflicts)};
}

} // namespace

void AbandonedJournal::discard() const {
    QFile::remove(path);
}

std::vector<AbandonedJournal> findAbandonedJournals(const QString& folder) {
    std::vector<AbandonedJournal> journals;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.journal"}, QDir::Files, QDir::Time)) {
        std::shared_ptr<QLockFile> lock = lockJournal(file.filePath());
        if (!lock || !QFile::exists(file.filePath()))
            continue;
        const Result<JournalState> state = readJournal(file.filePath(), 1);
        journals.push_back({file.filePath(), state ? state->head.title : QObject::tr("a document"),
                            file.lastModified(), std::move(lock)});
    }
    return journals;
}

Result<Restored> recover(const AbandonedJournal& journal, OpenOptions options, Progress& progress) {
    const Result<JournalState> state = readJournal(journal.path);
    PG_TRY(state);
    options = {options.schemas, options.lenses};
    if (state->typeName.empty() || options.schemas->find(state->typeName))
        options.typeName = state->typeName.empty() ? "none" : state->typeName;
    Result<Document> document = openBase(state->head, options, progress);
    PG_TRY(document);
    if (!isBase(*document, state->head))
        return restoreByPath(std::move(*document), state->described, progress);
    for (const journal::Applied& applied : state->applied)
        PG_TRY(applyExactly(document->history, applied));
    return Restored{std::move(*document), {}};
}

Result<Restored> reloadWithEdits(const Document& document, std::span<const DescribedStep> steps,
                                 Progress& progress) {
    Result<Document> reopened = reopen(document, progress);
    PG_TRY(reopened);
    return restoreByPath(std::move(*reopened), steps, progress);
}

} // namespace pg
