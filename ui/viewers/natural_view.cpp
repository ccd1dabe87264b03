#include "ui/viewers/natural_view.h"

#include "proto/document/lens/natural_text.h"
#include "ui/common/toned_label.h"
#include "ui/editors/editor_events.h"
#include "ui/editors/exact_text.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace pg {

NaturalView::NaturalView() : m_editor(new QLineEdit), m_refusal(new TonedLabel(Tone::Error)) {
    m_editor->setObjectName("naturalLine");
    m_editor->setAccessibleName(tr("Value"));
    m_editor->setMaxLength(std::numeric_limits<int>::max());
    m_editor->installEventFilter(this);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_editor);
    layout->addWidget(m_refusal);
    layout->addStretch();
    setFocusProxy(m_editor);
    connect(m_editor, &QLineEdit::returnPressed, this, &NaturalView::apply);
    connect(m_editor, &QLineEdit::textChanged, m_refusal, &QLabel::clear);
}

bool NaturalView::accepts(const Node& node) {
    const std::optional<std::string> text = naturalTextOf(node);
    return text && isPlainText(*text) && text->find('\n') == std::string::npos;
}

void NaturalView::showNode(DocumentSession& session, const Node& node) {
    const bool isUnchanged =
        m_session == &session && m_node && m_node.path() == node.path() && m_node.hasSameBytes(node);
    m_session = &session;
    m_node = node;
    if (isUnchanged)
        return;
    m_editor->setText(exactText(naturalTextOf(node).value_or(std::string())));
    m_editor->setCursorPosition(0);
}

void NaturalView::apply() {
    if (!m_session || !m_editor->isModified())
        return;
    const auto set = [text = m_editor->text().toStdString()](Edit& edit, const Node& target) {
        return edit.setFromText(target, text);
    };
    const Status status =
        m_session->tryEdit(tr("Set %1").arg(QString::fromStdString(m_node.name())), m_node, set);
    m_editor->setModified(!status);
    m_refusal->setText(status ? QString() : status.error().message);
}

bool NaturalView::eventFilter(QObject* /*object*/, QEvent* event) {
    if (isLeavingEditor(*event) || isAboutToSaveOrClose(*event))
        apply();
    return false;
}

} // namespace pg
