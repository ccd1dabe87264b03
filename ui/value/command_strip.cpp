#include "ui/value/command_strip.h"

#include "ui/common/action_button.h"
#include "ui/shell/workspace.h"

#include <QAction>
#include <QBoxLayout>

namespace pg {

CommandStrip::CommandStrip(Workspace& workspace) {
    setObjectName("valueCommands");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(2);
    row->setSizeConstraint(QLayout::SetNoConstraint);
    for (const char* id :
         {"links.follow", "edit.addElement", "edit.switchOneof", "edit.renameKey", "edit.addField"}) {
        auto* button = new ActionButton(workspace.action(id));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        row->addWidget(m_buttons.emplace_back(button));
    }
    row->addStretch();
}

void CommandStrip::showNode(const DocumentSession* session) {
    m_isOnMessage = session && session->currentValue().hasFields();
    showWhatFits();
}

void CommandStrip::resizeEvent(QResizeEvent*) {
    showWhatFits();
}

void CommandStrip::showWhatFits() {
    int room = width();
    bool hasAny = false;
    for (QToolButton* button : m_buttons) {
        const QAction* action = button->defaultAction();
        const bool applies =
            action->isEnabled() && (m_isOnMessage || action->objectName() != u"edit.addField");
        room -= applies ? button->sizeHint().width() + layout()->spacing() : 0;
        button->setVisible(applies && (room >= 0 || !hasAny));
        hasAny = hasAny || applies;
    }
    setVisible(hasAny);
}

} // namespace pg
