#include "ui/search/searcher.h"

#include "ui/common/dialogs.h"

namespace pg {
namespace {

HitRow rowOfHit(const Hit& hit, const Matcher& matcher) {
    constexpr Offset longestValue = 160;
    HitRow row{Place::of(hit.node), {}, describeHit(hit, matcher, longestValue), hit.inKey, hit.inValue};
    if (row.place.offset >= 0)
        row.path = hit.node.path() + (hit.node.kind() == Node::Kind::Damage ? QObject::tr(" (damaged)")
                                                                            : QObject::tr(" (overridden)"))
                                         .toStdString();
    return row;
}

QRegularExpression highlightFor(const SearchPattern& pattern) {
    const QString text = QString::fromStdString(pattern.text);
    // Unlike the search itself this engine backtracks, and it runs for every cell that is painted.
    const QRegularExpression expression(pattern.isRegex ? "(*LIMIT_MATCH=2000)" + text
                                                        : QRegularExpression::escape(text),
                                        pattern.isCaseSensitive ? QRegularExpression::NoPatternOption
                                                                : QRegularExpression::CaseInsensitiveOption);
    return expression.isValid() ? expression : QRegularExpression();
}

Result<Node> scopeUnder(const Node& root, const std::optional<Place>& scope) {
    if (const Node node = scope ? scope->find(root) : root)
        return node;
    return Error{Error::Kind::NotFound, QObject::tr("What was selected is no longer there."), {}};
}

} // namespace

QVariant HitList::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const HitRow& hit = row(index.row());
    const QString text = QString::fromStdString(index.column() == 1 ? hit.value
                                                : hit.path.empty()  ? hit.place.path
                                                                    : hit.path);
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

Searcher::Searcher(Workspace& workspace) : QObject(&workspace), m_workspace(workspace) {
    connect(&workspace, &Workspace::currentSessionChanged, this, &Searcher::attach);
}

void Searcher::attach(DocumentSession* session) {
    if (m_session)
        m_session->disconnect(this);
    m_session = session;
    m_scope.reset();
    m_current = -1;
    if (session) {
        connect(session, &DocumentSession::contentChanged, this, &Searcher::restart);
        connect(session, &DocumentSession::interpretationChanged, this, &Searcher::restart);
    }
    restart();
}

void Searcher::setPattern(SearchPattern pattern) {
    m_pattern = std::move(pattern);
    m_current = -1;
    m_wanted.reset();
    restart();
}

void Searcher::setScoped(bool isScoped) {
    m_scope = isScoped && m_session ? std::optional(Place::of(m_session->current())) : std::nullopt;
    setPattern(m_pattern);
}

void Searcher::restart() {
    m_job.abandon();
    m_countJob.abandon();
    m_hits->clear();
    m_hasMore = false;
    const Result<Matcher> matcher = Matcher::compile(m_pattern);
    m_matcher = matcher && m_session ? std::optional(*matcher) : std::nullopt;
    m_failure = matcher || m_pattern.text.empty() ? QString() : matcher.error().message;
    if (const QRegularExpression highlight = matcher ? highlightFor(m_pattern) : QRegularExpression();
        m_session && highlight != m_session->highlight())
        m_session->setHighlight(highlight);
    if (m_matcher)
        start(*m_matcher);
    else
        m_workspace.setPaneBadge(QStringLiteral("search"), {});
    Q_EMIT changed();
}

void Searcher::start(const Matcher& matcher) {
    const auto take = [this](std::vector<HitRow> rows) { takeHits(std::move(rows)); };
    m_job.start(
        tr("Searching"),
        [root = m_session->document().root(), scope = m_scope, matcher,
         take](Progress& progress, const Job::Post& post) -> Result<bool> {
            const Result<Node> node = scopeUnder(root, scope);
            PG_TRY(node);
            HitList::Feed feed(post, take);
            PG_TRY(search(
                *node, matcher, [&](const Hit& hit) { return feed.add(rowOfHit(hit, matcher)); }, progress));
            return feed.hasOverflowed();
        },
        [this](const Result<bool>& hasMore) { finish(hasMore); });
}

void Searcher::takeHits(std::vector<HitRow> rows) {
    m_hits->append(std::move(rows));
    // A replacement may match again, and is then passed over.
    if (m_wanted >= 0 && m_wanted < m_hits->rowCount() &&
        std::exchange(m_replaced, {}) == m_hits->row(m_wanted.value_or(0)).place)
        m_wanted = m_wanted.value_or(0) + 1;
    if (m_wanted >= 0 && m_wanted < m_hits->rowCount())
        goTo(m_wanted.value_or(0));
    Q_EMIT changed();
}

void Searcher::finish(const Result<bool>& hasMore) {
    m_hasMore = hasMore && *hasMore;
    m_failure = hasMore ? QString() : hasMore.error().message;
    m_current = std::min(m_current, m_hits->rowCount() - 1);
    if (m_wanted)
        goTo(m_hits->rowAfter(-1, *m_wanted < 0 ? -1 : 1));
    m_workspace.setPaneBadge(QStringLiteral("search"),
                             formatCount(m_hits->rowCount()) + (m_hasMore ? "+" : ""));
    Q_EMIT changed();
}

QString Searcher::status() const {
    if (!m_matcher || !m_failure.isEmpty())
        return m_failure;
    const QString count = formatCount(m_hits->rowCount());
    const QString hits = m_job.isRunning()         ? tr("Searching… %1").arg(count)
                         : m_hasMore               ? tr("The first %1 hits").arg(count)
                         : m_hits->rowCount() == 0 ? tr("No hits")
                         : m_current >= 0          ? tr("%1 of %2").arg(formatCount(m_current + 1), count)
                                                   : tr("Hits: %1").arg(count);
    return m_scope ? tr("%1 in %2").arg(hits, QString::fromStdString(m_scope->path)) : hits;
}

void Searcher::goTo(int hit) {
    m_wanted.reset();
    if (hit < 0 || hit >= m_hits->rowCount() || !m_session)
        return;
    m_current = hit;
    m_session->reveal(m_hits->row(hit).place);
    Q_EMIT changed();
}

void Searcher::step(int steps) {
    const int next = m_current + steps;
    if (m_job.isRunning() && (next < 0 || next >= m_hits->rowCount()))
        m_wanted = std::max(next, -1);
    else
        goTo(m_hits->rowAfter(m_current, steps));
}

void Searcher::replaceCurrent(const std::string& replacement) {
    if (m_current < 0 || m_current >= m_hits->rowCount() || !m_matcher)
        return step(1);
    const auto fill = [row = m_hits->row(m_current), matcher = *m_matcher,
                       replacement](Edit& edit, const Node& root, Progress&) -> Status {
        const Result<Node> node = scopeUnder(root, row.place);
        PG_TRY(node);
        Replacements tally;
        PG_TRY(replaceIn({*node, false, row.inKey, row.inValue}, matcher, replacement, &edit, tally));
        if (tally.skipped > 0 || (!row.inKey && !row.inValue))
            return Error::refused(
                tr("Field names, binary data and overridden or damaged values are not replaced."));
        return {};
    };
    m_session->editInBackground(tr("Replace"), fill,
                                [this, session = m_session, hit = m_current,
                                 place = m_hits->row(m_current).place](const Status& status) {
                                    if (!status)
                                        return session->notices().postError(status.error());
                                    if (!m_job.isRunning())
                                        return step(1);
                                    m_wanted = hit;
                                    m_replaced = place;
                                });
}

void Searcher::replaceAll(const std::string& replacement) {
    if (!m_matcher)
        return;
    const auto replace = [scope = m_scope, matcher = *m_matcher, replacement](
                             Edit* edit, const Node& root, Progress& progress) -> Result<Replacements> {
        const Result<Node> node = scopeUnder(root, scope);
        PG_TRY(node);
        return pg::replaceAll(*node, matcher, replacement, edit, progress);
    };
    m_countJob.start(
        tr("Counting"),
        [replace, root = m_session->document().root()](Progress& progress) {
            return replace(nullptr, root, progress);
        },
        [this, replace](const Result<Replacements>& tally) {
            if (!tally)
                return m_session->notices().postError(tally.error());
            confirmReplacing(*tally, [replace](Edit& edit, const Node& root, Progress& progress) -> Status {
                PG_TRY(replace(&edit, root, progress));
                return {};
            });
        });
}

void Searcher::confirmReplacing(const Replacements& tally, DocumentSession::BulkFill fill) {
    const QString skipped =
        tally.skipped == 0 ? QString()
                           : tr("Hits in binary data and in overridden or damaged values are left alone: %1.")
                                 .arg(formatCount(tally.skipped));
    if (tally.changed == 0)
        return m_session->notices().post(
            {Notice::Level::Info, (tr("No value or key would change.") + ' ' + skipped).trimmed()});
    const QPointer<DocumentSession> session = m_session;
    const QString question = tally.changed == 1 ? tr("Replace in 1 value?")
                                                : tr("Replace in %1 values?").arg(formatCount(tally.changed));
    if (askChoice(m_workspace.window(), question,
                  (tr("One Undo takes it all back.") + ' ' + skipped).trimmed(), {tr("Replace")}) &&
        session)
        session->editInBackground(tr("Replace all"), std::move(fill));
}

} // namespace pg
