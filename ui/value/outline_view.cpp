#include "ui/value/outline_view.h"

#include "proto/document/convert/transcode.h"
#include "proto/document/place.h"
#include "ui/common/look.h"
#include "ui/text/text_box.h"

#include <QBoxLayout>
#include <QLabel>

namespace pg {
namespace {

/// Laying out a long line is slow, and nobody reads a tensor's escapes.
QString outlineOf(const Node& node) {
    constexpr Offset mostBytes = 12'000;
    constexpr qsizetype longestLine = 200;
    const std::string text = textForReading(node, mostBytes);
    QStringList lines = QString::fromStdString(text.substr(0, mostBytes)).split('\n');
    for (QString& line : lines)
        if (line.size() > longestLine)
            line = line.left(longestLine) + QChar(0x2026);
    if (std::ssize(text) >= mostBytes)
        lines << OutlineView::tr("… The tree has the rest.");
    return lines.join('\n').trimmed();
}

} // namespace

OutlineView::OutlineView() : m_text(new TextBox(tr("Contents in text format"))), m_hint(hintLabel({})) {
    m_text->setObjectName("valueOutline");
    m_text->setReadOnly(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setFocusProxy(m_text);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_text);
    layout->addWidget(m_hint);
}

bool OutlineView::accepts(const Node& node) {
    return node.hasFields() || node.hasElements();
}

void OutlineView::showNode(DocumentSession&, const Node& node) {
    constexpr Offset readAtOnce = 1 << 14;
    m_job.abandon();
    m_hint->setText(node.hasFields() ? tr("This message is empty.") : tr("There are no elements."));
    if (node.isProvisional()) {
        m_hint->setText(tr("Still being read…"));
        return showText({});
    }
    if (node.size() <= readAtOnce)
        return showText(outlineOf(node));
    showText(QChar(0x2026));
    m_job.start(
        {}, [node](Progress&) { return outlineOf(node); }, [this](const QString& text) { showText(text); });
}

void OutlineView::showText(const QString& text) {
    if (text != m_text->toPlainText())
        m_text->setPlainText(text);
    m_text->setVisible(!text.isEmpty());
    m_hint->setVisible(text.isEmpty());
}

} // namespace pg
