#pragma once

#include "proto/query/diff/side_by_side.h"
#include "ui/common/streamed_list.h"
#include "ui/shell/workspace.h"

#include <QCoreApplication>
#include <QPointer>

class QBoxLayout;
class QLabel;
class QMenu;

namespace pg {

class ResultView;
class TextBox;

class DifferenceList final : public StreamedList<DifferenceLine> {
    Q_DECLARE_TR_FUNCTIONS(pg::DifferenceList)

public:
    explicit DifferenceList(QObject* parent)
        : StreamedList({tr("Path"), tr("Name"), tr("Difference")}, parent) {}

    QVariant data(const QModelIndex& index, int role) const override;
};

/// The differences between two documents, one of which is the current one, beside the two sides of the
/// selected difference. What the two are is up to a subclass.
class DifferencePane : public Pane {
    Q_DECLARE_TR_FUNCTIONS(pg::DifferencePane)

public:
    struct Side {
        ComparedFile content;
        QString title;
    };

    void step(int steps);

protected:
    explicit DifferencePane(const QString& name);

    /// `isDocumentOnRight` says which side the tree shows.
    void compare(DocumentSession& session, Side left, Side right, bool isDocumentOnRight);
    void showNothing(const QString& reason);

    /// Whether the comparison that is shown, or under way, is of these very bytes.
    bool isComparing(const Node& left, const Node& right) const;

    /// What to say when nothing differs.
    virtual QString describeSameness() const = 0;
    virtual void selectionChanged() {}

    void addButton(QWidget* button);
    const DifferenceLine* selected() const;
    const Side& left() const { return m_left; }
    const Side& right() const { return m_right; }
    DocumentSession* session() const { return m_session; }

private:
    void layOut();
    void restart();
    void finish(const Result<bool>& hasMore);
    void select(int row);
    void showSelected();
    void showSides(const SideBySide& sides);
    void revealSelected();
    void listIgnoring(QMenu& menu);
    void ignore(const std::string& path);

    QPointer<DocumentSession> m_session;
    Side m_left;
    Side m_right;
    bool m_isDocumentOnRight = true;
    DiffOptions m_options;
    int m_rowToKeep = 0;
    bool m_isSelectingItself = false;
    DifferenceList* m_differences;
    ResultView* m_list;
    QBoxLayout* m_bar;
    QLabel* m_status;
    QLabel* m_summary;
    std::array<QLabel*, 2> m_titles;
    std::array<TextBox*, 2> m_sides;
    Job m_job;
    Job m_sidesJob;
};

} // namespace pg
