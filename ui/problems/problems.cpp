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

/// The index reaches the end of a stream long before the check does.
std::optional<Problem> cutEndOf(const Node& root) {
    constexpr Offset largestLookedAt = 4 << 20;
    if (!root.hasElements() || root.isProvisional() || root.count() == 0)
        return std::nullopt;
    const Node last = root.at(root.count() - 1);
    if (last.size() > largestLookedAt || last.flaw() == Flaw::None)
        return std::nullopt;
    Problem problem{.message = describe(last.flaw())};
    problem.where.offset = last.range().begin;
    problem.where.path = QString::fromStdString(last.path());
    return problem;
}

std::optional<Problem> firstKnownDamage(DocumentSession& session) {
    const ProblemWatch& watch = ProblemWatch::of(session);
    if (watch.state() != ProblemWatch::State::Done)
        return cutEndOf(session.root());
    const std::vector<Problem>& problems = watch.report()->problems;
    const auto found = std::ranges::find(problems, Problem::Kind::Damage, &Problem::kind);
    return found == problems.end() ? std::nullopt : std::optional(*found);
}

void goToDamage(Workspace& workspace, DocumentSession& session) {
    if (ProblemWatch::of(session).state() == ProblemWatch::State::Done)
        workspace.showPane("problems");
    if (const std::optional<Problem> damage = firstKnownDamage(session))
        session.reveal(placeOf(*damage));
    workspace.focusTree();
}

/// Damage hides data, so it is announced, once; other problems wait in their pane.
void announceDamage(Workspace& workspace, DocumentSession& session, bool& wasDamaged) {
    const bool isChecked = ProblemWatch::of(session).state() == ProblemWatch::State::Done;
    // A small document's check is about to say more.
    if (!isChecked && session.root().snapshot().bytes().size() <= ProblemWatch::checkedAtOnce)
        return;
    const std::optional<Problem> damage = firstKnownDamage(session);
    if (damage && !wasDamaged) {
        session.notices().post(
            {Notice::Level::Warning,
             QObject::tr("Damage at byte %1. %2 Saving keeps the damaged bytes unless you delete them.")
                 .arg(formatCount(damage->where.offset), damage->message),
             {{QObject::tr("Go to the Damage"), [&workspace, &session] { goToDamage(workspace, session); }}},
             "damage"});
    } else if (!damage && (isChecked || session.isModified())) {
        session.notices().dismiss("damage");
    }
    wasDamaged = damage || (wasDamaged && !isChecked);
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
    const std::vector<Problem>& problems = watch.report()->problems;
    if (problems.empty() && cutEndOf(session.root()))
        return goToDamage(workspace, session);
    if (problems.empty())
        return workspace.showStatus(watch.state() == ProblemWatch::State::Done
                                        ? QObject::tr("No problems")
                                        : QObject::tr("Not checked yet"));
    const Offset here = session.current().parent() ? session.current().range().begin : -1;
    const auto nextOf = [&](const auto& first, const auto& end) -> const Problem& {
        const auto next = std::find_if(first, end, [&](const Problem& problem) {
            const Offset at = problem.where.offset;
            return isForwards ? at > here && session.root().locate(at).range().begin != here : at < here;
        });
        return next == end ? *first : *next;
    };
    const Problem& problem =
        isForwards ? nextOf(problems.begin(), problems.end()) : nextOf(problems.rbegin(), problems.rend());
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
