#pragma once

#include "proto/query/table/table.h"
#include "ui/session/document_session.h"

namespace pg {

/// One document's table: what was asked for, and the answer, which it works out in the background.
class TableLoader : public QObject {
    Q_OBJECT

public:
    /// The session's own, made on first use.
    static TableLoader& of(DocumentSession& session);

    DocumentSession& session() const { return m_session; }
    const TableSpec& spec() const { return m_spec; }
    const Table& table() const { return m_table; }

    /// Why the last request failed; the table is then the one from before, or empty.
    const QString& failure() const { return m_failure; }

    /// Whether the table is of the document as it is now, so that it can be edited.
    bool isCurrent() const;

    /// Shows other rows, with the filter and the columns that they had when they were last shown.
    void showPath(const std::string& path) { show({path}); }

    /// The same, where `first` applies to rows that have not been shown before.
    void show(const TableSpec& first);

    void change(const std::function<void(TableSpec&)>& adjust);

    /// Reloads if the document has changed.
    void catchUp();

    /// Rows stay where they are after an edit of their cells, as in a spreadsheet. Call it after such an
    /// edit.
    void keepRows() { m_keptFor = m_session.root().snapshot().bytes(); }

Q_SIGNALS:
    void loaded();

private:
    explicit TableLoader(DocumentSession& session) : QObject(&session), m_session(session) {}

    void load(bool keepsRows);
    void take(Result<Table> table);
    void discoverTheRest();

    DocumentSession& m_session;
    TableSpec m_spec;
    std::map<std::string, TableSpec> m_earlierSpecs;
    Table m_table;
    QString m_failure;
    Node m_askedOf; ///< The root that the last request was for.
    std::optional<Rope> m_keptFor;
    bool m_isNewSource = true;
    Job m_job;
    Job m_columnJob;
};

} // namespace pg
