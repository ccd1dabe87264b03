#include "ui/session/document_session.h"

#include "proto/document/path/path.h"

namespace pg {
namespace {

/// For a node that has no row to go to.
Notice unsetNotice(DocumentSession& session, const Node& node) {
    const QString path = QString::fromStdString(node.path());
    const auto add = [&session, node] {
        session.edit(DocumentSession::tr("Add %1").arg(QString::fromStdString(node.name())), node,
                     &Edit::create,
                     [&session, node] { session.revealPath(node.path(), DocumentSession::Visit::Follow); });
    };
    return {Notice::Level::Info,
            DocumentSession::tr("%1 is not set.").arg(path),
            {{DocumentSession::tr("Add It"), add}},
            {}};
}

} // namespace

Node DocumentSession::currentValue() const {
    return m_current.parent() ? shownValueOf(m_current) : m_current;
}

void DocumentSession::setPlace(Node current, Selection selection) {
    m_current = std::move(current);
    m_selection = std::move(selection);
    Q_EMIT currentChanged();
}

void DocumentSession::setHighlight(const QRegularExpression& pattern) {
    if (std::exchange(m_highlight, pattern) != pattern)
        Q_EMIT highlightChanged();
}

void DocumentSession::seek(const Place& place, std::function<void(const Node&)> found) {
    const auto deliver = [this, place, found = std::move(found)](const Node& node) {
        if (node && (!shareSnapshot(node, m_root) || node.interpretation() != interpretation())) {
            seek(place, found);
            return;
        }
        Node glanced = node ? sameNodeUnder(m_root, node) : node;
        if (node && !glanced) {
            noteScanned();
            glanced = sameNodeUnder(m_root, node);
        }
        found(glanced);
    };
    m_revealJob.abandon();
    if (isSmall()) {
        deliver(place.find(m_document.root()));
        return;
    }
    m_revealJob.start(
        tr("Finding the place"),
        [place, root = m_document.root()](Progress& progress) -> Result<Node> {
            const Node whole = root.scanned(progress);
            const Node node = whole ? place.find(whole) : whole;
            return progress.isCancelled() ? Result<Node>(Error::cancelled()) : node;
        },
        [deliver](const Result<Node>& node) {
            if (node)
                deliver(*node);
        });
}

void DocumentSession::reveal(const Place& place, Visit visit, std::function<void()> then) {
    seek(place, [this, place, visit, then = std::move(then)](const Node& node) {
        if (node) {
            arrive(node, visit);
            if (visit == Visit::Jump && !node.isPresent() && m_current.isPresent())
                m_notices.post(unsetNotice(*this, node));
            if (then)
                then();
        } else if (visit == Visit::Jump) {
            QString text = tr("Nothing is at %1.").arg(QString::fromStdString(place.path));
            // Looking again gives the reason, such as a misspelt name.
            if (const Result<Node> again = isSmall() ? nodeAt(m_document.root(), place.path, true) : m_root;
                !again && !again.error().message.contains(QString::fromStdString(place.path)))
                text += ' ' + again.error().message;
            m_notices.post({Notice::Level::Info, text, {}, {}});
        }
    });
}

void DocumentSession::reveal(const Node& node, Visit visit) {
    const bool isAtHand = shareSnapshot(node, m_root) && node.interpretation() == interpretation();
    if (const Node glanced = isAtHand ? sameNodeUnder(m_root, node) : Node()) {
        m_revealJob.abandon();
        arrive(glanced, visit);
    } else {
        reveal(Place::of(node), visit);
    }
}

void DocumentSession::revealStep(const std::string& path) {
    if (!path.empty() && path != "." && path != m_current.path())
        revealPath(path, Visit::Follow);
}

void DocumentSession::arrive(const Node& node, Visit visit) {
    if (Place here = Place::of(m_current); visit == Visit::Jump && here != Place::of(node)) {
        m_back.push_back(std::move(here));
        m_forward.clear();
    }
    Q_EMIT revealRequested(node);
    Q_EMIT stateChanged();
}

void DocumentSession::travel(std::vector<Place>& from, std::vector<Place>& to) {
    if (from.empty())
        return;
    const Place place = std::move(from.back());
    from.pop_back();
    to.push_back(Place::of(m_current));
    reveal(place, Visit::Follow);
    Q_EMIT stateChanged();
}

void DocumentSession::goBack() {
    travel(m_back, m_forward);
}

void DocumentSession::goForward() {
    travel(m_forward, m_back);
}

} // namespace pg
