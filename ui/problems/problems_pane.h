#pragma once

#include "ui/problems/problem_watch.h"
#include "ui/shell/pane.h"

#include <QPointer>

class QLabel;
class QPushButton;
class QTreeView;

namespace pg {

class ProblemModel;

/// Lists the current document's problems. Choosing one goes to its row.
class ProblemsPane final : public Pane {
    Q_OBJECT

public:
    ProblemsPane();

    void refresh(DocumentSession* session, Changes changes) override;

private:
    void layOut();
    void showReport();
    void enableButtons();
    void goTo(const QModelIndex& index);
    void showMenu(const QPoint& at);
    void checkOrStop();
    bool isUpToDate() const;
    QString summary() const;

    /// The selected damage; all of it when nothing is selected.
    std::vector<Place> chosenDamage() const;

    QPointer<DocumentSession> m_session;
    QPointer<ProblemWatch> m_watch;
    ProblemModel* m_model;
    QTreeView* m_list;
    QLabel* m_summary;
    QPushButton* m_repair;
    QPushButton* m_delete;
    QPushButton* m_check;
};

} // namespace pg
