#include "ui/value/scalar_view.h"

#include "proto/schema/reference/comments.h"
#include "ui/common/toned_label.h"
#include "ui/editors/value_editor.h"

#include <QBoxLayout>

namespace pg {
namespace {

QString detailsOfScalar(const Node& node) {
    const Result<Value> value = node.value();
    if (!value || !isNumeric(value->type) || value->type == ValueType::Bool)
        return {};
    if (const pb::EnumDescriptor* enumeration = node.valueType().enumeration)
        return ScalarView::tr("Number %1\n%2")
            .arg(value->integer())
            .arg(commentOf(enumeration->FindValueByNumber(static_cast<int>(value->integer()))));
    const QString hex = QString::number(is32Bit(value->type) ? value->bits & 0xffffffffU : value->bits, 16);
    if (isFloating(value->type))
        return ScalarView::tr("Bits 0x%1").arg(hex.rightJustified(is32Bit(value->type) ? 8 : 16, '0'));
    const QString grouped = isSigned(value->type)
                                ? QLocale().toString(static_cast<qlonglong>(value->integer()))
                                : QLocale().toString(static_cast<qulonglong>(value->bits));
    const QString inHex = ScalarView::tr("Hex 0x%1").arg(hex);
    return grouped.contains(QLocale().groupSeparator()) ? grouped + " · " + inHex : inHex;
}

} // namespace

ScalarView::ScalarView() : m_layout(new QVBoxLayout(this)), m_details(new TonedLabel(Tone::Muted)) {
    m_layout->setContentsMargins({});
    m_layout->addWidget(m_details);
    m_layout->addStretch();
}

bool ScalarView::accepts(const Node& node) {
    return node.kind() == Node::Kind::Scalar && !isStringOrBytes(node.valueType().type) &&
           ValueEditor::fitsOnALine(node);
}

void ScalarView::load() {
    ValueEditor* old = std::exchange(m_editor, ValueEditor::create(node(), this));
    m_editor->setObjectName("valueLine");
    m_editor->keepChoicesClosed();
    m_layout->insertWidget(0, m_editor);
    m_editor->show();
    if (old) {
        // This may be running inside one of the old editor's own events.
        if (old->hasFocus())
            m_editor->setFocus();
        old->hide();
        old->deleteLater();
    }
    setFocusProxy(m_editor);
    watch(m_editor);
    connect(m_editor, &QLineEdit::returnPressed, this, &ScalarView::apply);
    connect(m_editor, &ValueEditor::picked, this, &ScalarView::apply);
    m_details->setText(detailsOfScalar(node()));
}

bool ScalarView::hasDraft() const {
    return m_editor && m_editor->isChanged();
}

Status ScalarView::store() {
    return storeValue(m_editor->value());
}

void ScalarView::markApplied() {
    m_editor->markCommitted();
}

void ScalarView::showRefusal(const QString& reason) {
    m_editor->showRefusal(reason);
}

} // namespace pg
