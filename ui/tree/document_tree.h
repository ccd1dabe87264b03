#pragma once

#include "ui/tree/level_scanner.h"
#include "ui/tree/tree_model.h"

#include <QTreeView>

namespace pg {

/// A session's tree. It owns the user's place: the session learns its current node and selection from here.
class DocumentTree : public QTreeView {
    Q_OBJECT

public:
    explicit DocumentTree(DocumentSession& session, QWidget* parent = nullptr);

    DocumentSession& session() const { return m_session; }
    const TreeModel& rows() const { return m_model; }

    /// Opens the editor of the current row's value or key, if it has one.
    bool editCurrent(TreeModel::Column column);

    /// Commits the open editor, if any. False when it stays open with a refusal.
    bool finishEditing();

    void setShowsUnset(bool shows);

    /// Expands what is under the current row, level by level, within a budget. False if some was left.
    bool expandBelowCurrent();
    void collapseEverything();

Q_SIGNALS:
    void firstPainted();

    /// The current value is too long for an editor in its row.
    void valuePaneWanted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyboardSearch(const QString& search) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    void setUpColumns();
    void fitColumns();
    void widenFieldColumn();
    void showChildren(const QModelIndex& index);
    void keepingPlace(const std::function<void()>& change);
    void followRoot();
    void goTo(const QModelIndex& index);
    void activate(const QModelIndex& index);
    void onExpanded(const QModelIndex& index);
    void onCollapsed(const QModelIndex& index);
    void openFirstRows();
    void publishPlace();
    Selection selectedNodes() const;

    DocumentSession& m_session;
    TreeModel m_model;
    LevelScanner m_scanner;
    int m_generation;
    bool m_isUpdating = false;
    bool m_expandsExactly = false; ///< Rather than going on into a lone child.
    bool m_hasPainted = false;
    bool m_hasUserWidths = false;
};

} // namespace pg
