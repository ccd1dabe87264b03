#include "app/pglass/editing_command.h"

#include "proto/document/lens/model_files.h"
#include "proto/query/bulk_editor.h"
#include "proto/query/shown_value.h"

namespace pg {

void EditingCommand::declare(Arguments& arguments) {
    arguments.positional("FILE", m_file, fileHelp);
    declareChanges(arguments);
    arguments.flag("--in-place", m_isInPlace, "Replace FILE, atomically; give this or -o");
    arguments.flag("--allow-loss", m_allowsLoss,
                   "Save even if that drops something, such as JSON keys that the type lacks");
}

Status EditingCommand::checkDestination(const Invocation& invocation) const {
    if (m_isInPlace == invocation.isOutputNamed())
        return Error::invalid(QObject::tr("Say where the result goes, with either -o OUT or --in-place. "
                                          "-o - is standard output."));
    return {};
}

Result<Revision> EditingCommand::edit(Invocation& invocation, const Node& root) const {
    const std::vector<Change> all = changes();
    std::vector<bool> hasMatched(all.size());
    return Sweep::edit(root, std::ssize(all), [&](Edit& edit, Sweep& sweep) -> Status {
        for (std::size_t i = 0; i < all.size(); ++i) {
            const Change& change = all[i];
            BulkEditor<Node, Count> editor(&edit, [&](Edit* into, const Node& node, Count& matches) {
                ++matches;
                return sweep.takes(node, change.isRemoval) ? withPathOf(node, change.make(*into, node))
                                                           : Status();
            });
            MatchOptions options = change.options;
            options.within = sweep.stretch();
            options.visitBatch = editor.batchVisit();
            PG_TRY(invocation.forEachMatch(root, change.path, options, [&](const Node& node) {
                return editor.visit(node) ? Status() : editor.result().error();
            }));
            const Result<Count> matches = editor.result();
            PG_TRY(matches);
            hasMatched[i] = hasMatched[i] || *matches > 0;
            if (sweep.isAtEnd() && !hasMatched[i])
                return invocation.noMatch(root, change.path);
        }
        return {};
    });
}

Status EditingCommand::run(Invocation& invocation) {
    PG_TRY(checkDestination(invocation));
    Result<Document> document = invocation.open(m_file);
    PG_TRY(document);
    if (m_isInPlace && document->path.isEmpty())
        return Error::invalid(QObject::tr("Standard input or a pipe cannot be edited in place. Use -o OUT."));
    const Node root = document->root();
    PG_TRY(completeArguments());
    Result<Revision> revision = edit(invocation, root);
    PG_TRY(revision);
    const QString remark = revision->remark;
    PG_TRY(document->history.apply(*std::move(revision), {}));

    SaveRequest request = SaveRequest::of(*document);
    request.allowLoss = m_allowsLoss;
    request.allowReformat = true;
    const std::optional<QString> path = m_isInPlace ? document->path : invocation.outputPath();
    PG_TRY(invocation.save(request, path));
    if (!remark.isEmpty())
        Invocation::tell(QObject::tr("note: %1").arg(remark));
    for (const SaveNotice& notice : saveNoticesFor(root, request.root, path.value_or(QString())))
        Invocation::tell(QObject::tr("note: %1").arg(notice.message));
    return {};
}

} // namespace pg
