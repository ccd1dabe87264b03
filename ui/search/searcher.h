#pragma once

#include "proto/query/search/search.h"
#include "ui/common/streamed_list.h"
#include "ui/shell/workspace.h"

#include <QCoreApplication>
#include <QPointer>

namespace pg {

/// A hit without its node.
struct HitRow {
    Place place;
    std::string path;
    std::string value;
    bool inKey = false;
    bool inValue = false;
};

class HitList final : public StreamedList<HitRow> {
    Q_DECLARE_TR_FUNCTIONS(pg::HitList)

public:
    explicit HitList(QObject* parent) : StreamedList({tr("Path"), tr("Value")}, parent) {}

    QVariant data(const QModelIndex& index, int role) const override;
};

/// The search of the current document, which it repeats whenever that changes.
class Searcher : public QObject {
    Q_OBJECT

public:
    explicit Searcher(Workspace& workspace);

    HitList& hits() const { return *m_hits; }
    const SearchPattern& pattern() const { return m_pattern; }
    void setPattern(SearchPattern pattern);

    /// Keeps to what is selected in the tree at this moment, or goes back to the whole document.
    void setScoped(bool isScoped);
    bool isScoped() const { return m_scope.has_value(); }

    /// How many hits there are and where, or what is wrong.
    QString status() const;

    /// -1 for none.
    int currentHit() const { return m_current; }
    void goTo(int hit);
    void step(int steps);

    void replaceCurrent(const std::string& replacement);

    /// Counts, asks, and then replaces.
    void replaceAll(const std::string& replacement);

Q_SIGNALS:
    void changed();

private:
    void attach(DocumentSession* session);
    void restart();
    void start(const Matcher& matcher);
    void takeHits(std::vector<HitRow> rows);
    void finish(const Result<bool>& hasMore);
    void confirmReplacing(const Replacements& tally, DocumentSession::BulkFill fill);

    Workspace& m_workspace;
    QPointer<DocumentSession> m_session;
    SearchPattern m_pattern;
    std::optional<Matcher> m_matcher;
    std::optional<Place> m_scope;
    HitList* m_hits = new HitList(this);
    QString m_failure;
    bool m_hasMore = false;
    int m_current = -1;
    std::optional<int> m_wanted; ///< A hit to go to once it has been found; -1 is the last.
    std::optional<Place> m_replaced;
    Job m_job;
    Job m_countJob;
};

} // namespace pg
