#include "ui/problems/problems.h"

#include "ui/problems/damage_edits.h"
#include "ui/problems/problems_pane.h"
#include "ui/shell/workspace.h"

namespace pg {
namespace {

void showProblemCount(Workspace& workspace) {
    DocumentSession* session = workspace.current();
    const auto report = session ? ProblemWatch::of(*session).report() : nullptr;
    const Count count = report ? report->errors + report->warnings : 0;
    workspace.setPaneBadge("problems", count > 0 ? formatCount(count) : QString());
    workspace.updateActions();
}

const Problem* firstDamage(DocumentSession& session) {
    const std::vector<Problem>& problems = ProblemWatch::of(session).report()->problems;
    const auto found = std::ranges::find(problems, Problem::Kind::Damage, &Problem::kind);
    return found == problems.end() ? nullptr : &*found;
}

/// Damage hides data, so it is announced, once; other problems wait in their pane.
void announceDamage(Workspace& workspace, DocumentSession& session, bool& wasDamaged) {
    if (ProblemWatch::of(session).state() != ProblemWatch::State::Done)
        return;
    const Problem* damage = firstDamage(session);
    const auto goThere = [&workspace, &session] {
        workspace.showPane("problems");
        if (const Problem* first = firstDamage(session))
            session.reveal(placeOf(*first, ProblemWatch::of(session).state() == ProblemWatch::State::Done));
        workspace.focusTree();
    };
    if (!damage)
        session.notices().dismiss("damage");
    else if (!wasDamaged)
        session.notices().post(
            {Notice::Level::Warning,
             QObject::tr("This file is damaged at %1. All that can be read is shown, and saving "
                         "keeps the damaged bytes unless you delete them.")
                 .arg(damage->where.describe()),
             {{QObject::tr("Go to the Damage"), goThere}},
             "damage"});
    wasDamaged = damage != nullptr;
}

void watchForProblems(Workspace& workspace, DocumentSession* session) {
    ProblemWatch* watch = &ProblemWatch::of(*session);
    QObject::connect(watch, &ProblemWatch::changed, &workspace,
                     [&workspace, session, wasDamaged = false]() mutable {
                         showProblemCount(workspace);
                         announceDamage(workspace, *session, wasDamaged);
                     });
    workspace.afterStartUp([watch = QPointer(watch)] {
        if (watch)
            watch->start();
    });
}

/// Problems are in the order of the file, and the search wraps round.
void goToProblem(Workspace& workspace, DocumentSession& session, bool isForwards) {
    const ProblemWatch& watch = ProblemWatch::of(session);
    std::vector<Problem> problems = watch.report()->problems;
    if (problems.empty())
        return workspace.showStatus(watch.state() == ProblemWatch::State::Done
                                        ? QObject::tr("No problems")
                                        : QObject::tr("Not checked yet"));
    if (!isForwards)
        std::ranges::reverse(problems);
    const Offset here = session.current().parent() ? session.current().range().begin : -1;
    const auto next = std::ranges::find_if(problems, [&](const Problem& problem) {
        const Offset at = problem.where.offset;
        return isForwards ? at > here && session.root().locate(at).range().begin != here : at < here;
    });
    const Problem& problem = next == problems.end() ? problems.front() : *next;
    session.reveal(placeOf(problem, watch.state() == ProblemWatch::State::Done));
    workspace.showStatus(problem.message);
}

void addProblemActions(Workspace& workspace) {
    for (const bool isForwards : {true, false})
        workspace.addAction(
            {.id = isForwards ? "go.nextProblem" : "go.previousProblem",
             .text = isForwards ? QObject::tr("Next &Problem") : QObject::tr("Previous Problem"),
             .menu = ActionSpec::Menu::Go,
             .order = isForwards ? 400 : 401,
             .shortcut = isForwards ? QKeySequence(Qt::Key_F8) : QKeySequence(Qt::SHIFT | Qt::Key_F8),
             .runOn = [&workspace, isForwards](DocumentSession& session) {
                 goToProblem(workspace, session, isForwards);
             }});
    workspace.addAction(
        {.id = "edit.repair",
         .text = QObject::tr("Repair"),
         .menu = ActionSpec::Menu::Edit,
         .order = 680,
         .inContextMenu = true,
         .runOn = [](DocumentSession& session) { repairDamage(session, {Place::of(session.current())}); },
         .enabledWhen = [](const DocumentSession& session) { return needsRepair(session.current()); }});
    workspace.addAction(
        {.id = "edit.deleteDamage",
         .text = QObject::tr("Delete Damage"),
         .menu = ActionSpec::Menu::Edit,
         .order = 681,
         .inContextMenu = true,
         .runOn = [](DocumentSession& session) { deleteDamage(session, {Place::of(session.current())}); },
         .enabledWhen =
             [](const DocumentSession& session) { return !damagedPart(session.current()).isNull(); }});
}

} // namespace

void installProblems(Workspace& workspace) {
    workspace.addPane({.id = "problems",
                       .title = QObject::tr("Problems"),
                       .area = PaneSpec::Area::Bottom,
                       .order = 10,
                       .create = [] { return new ProblemsPane; }});
    QObject::connect(&workspace, &Workspace::sessionAdded, &workspace,
                     [&workspace](DocumentSession* session) { watchForProblems(workspace, session); });
    QObject::connect(&workspace, &Workspace::currentSessionChanged, &workspace,
                     [&workspace] { showProblemCount(workspace); });
    addProblemActions(workspace);
}

} // namespace pg
