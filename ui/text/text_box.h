#pragma once

#include "ui/common/look.h"

#include <QPlainTextEdit>
#include <QTimer>

namespace pg {

/// Highlighted text in a fixed-pitch font. A long text goes in a slice at a time, so the window stays alive.
class TextBox : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit TextBox(const QString& accessibleName, QWidget* parent = nullptr);

    /// With `keepsPlace`, the cursor and the scroll position return once the text is in.
    void load(const QString& text, bool isEditable, bool keepsPlace = false);
    bool isLoading() const { return m_slicer.isActive(); }

    /// Unlike toPlainText(), keeps no-break spaces.
    std::string exactText() const;

    /// Lines count from 0. Replaces the earlier marks.
    void markLines(const std::vector<std::pair<int, QColor>>& lines);
    void goTo(int line, int column = 0);

Q_SIGNALS:
    /// The user changed the text.
    void edited();

protected:
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void loadSlice();

    QTimer m_slicer;
    QString m_loading;
    qsizetype m_loaded = 0;
    bool m_isEditable = false;
    int m_cursorAt = 0;
    int m_scrolledTo = 0;
};

} // namespace pg
