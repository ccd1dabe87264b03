#pragma once

#include <QWidget>

#include <vector>

class QToolButton;

namespace pg {

class DocumentSession;
class Workspace;

/// Buttons for what can be done with the current row, so that nobody has to look through the menus for it.
class CommandStrip final : public QWidget {
public:
    explicit CommandStrip(Workspace& workspace);

    void showNode(const DocumentSession* session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showWhatFits();

    std::vector<QToolButton*> m_buttons;
    bool m_isOnMessage = false;
};

} // namespace pg
