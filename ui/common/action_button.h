#pragma once

#include <QToolButton>

namespace pg {

/// A flat button for a command, whose tooltip teaches the shortcut. It leaves the keyboard where it is.
class ActionButton final : public QToolButton {
public:
    explicit ActionButton(QAction* action, QWidget* parent = nullptr);

protected:
    bool event(QEvent* event) override;
};

} // namespace pg
