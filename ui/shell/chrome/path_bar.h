#pragma once

#include "ui/common/job.h"

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace pg {

class Workspace;

/// Shows the current node's path, and goes to one that is typed.
class PathBar : public QLineEdit {
    Q_OBJECT

public:
    explicit PathBar(Workspace& workspace, QWidget* parent = nullptr);

    /// Leaves alone what the user is typing.
    void showCurrentPath();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void go();
    void leave();
    void suggest(const QString& typed);
    void offer(const QStringList& completions);

    Workspace& m_workspace;
    QCompleter* m_completer = nullptr;
    QStringListModel* m_completions = nullptr;
    Job m_completionJob;
};

} // namespace pg
