#pragma once

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace pg {

/// A line for a test in the path language, which completes the path that the cursor is in.
class FilterEdit : public QLineEdit {
    Q_OBJECT

public:
    explicit FilterEdit(QWidget* parent = nullptr);

    void setPaths(const QStringList& paths);

Q_SIGNALS:
    /// Down was pressed on a filter that has been applied.
    void rowsWanted();

protected:
    bool focusNextPrevChild(bool isForward) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Where the path before the cursor starts; -1 when the cursor is in a value.
    int pathStart() const;
    void offer();
    void take(const QString& path);

    QStringListModel* m_paths;
    QCompleter* m_completer;
};

} // namespace pg
