#include "ui/common/action_button.h"

#include "ui/common/look.h"

#include <QAction>
#include <QEvent>

namespace pg {

ActionButton::ActionButton(QAction* action, QWidget* parent) : QToolButton(parent) {
    setDefaultAction(action);
    setAutoRaise(true);
    setFocusPolicy(Qt::NoFocus);
}

bool ActionButton::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const QString keys = defaultAction()->shortcut().toString(QKeySequence::NativeText);
        setToolTip(plainToolTip(defaultAction()->toolTip() + (keys.isEmpty() ? keys : " (" + keys + ')')));
    }
    return QToolButton::event(event);
}

} // namespace pg
