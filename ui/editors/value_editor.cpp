#include "ui/editors/value_editor.h"

#include "proto/schema/literal.h"
#include "ui/editors/choice_editor.h"
#include "ui/editors/exact_text.h"
#include "ui/editors/scalar_editors.h"

#include <QLabel>

namespace pg {
namespace {

constexpr Offset longestInlineValue = 1000;

ValueEditor* editorOfKind(const FieldType& field, const Value& value, bool isGuess, QWidget* parent) {
    if (field.type == ValueType::Bool)
        return new BoolEditor(field, parent);
    if (field.enumeration)
        return new EnumEditor(field, parent);
    if (isFloating(field.type))
        return new FloatEditor(field, parent);
    if (isNumeric(field.type))
        return new IntegerEditor(field, isGuess, parent);
    if (field.type == ValueType::Token)
        return new TokenEditor(field, parent);
    if (field.type == ValueType::String && isPlainText(value.bytes) &&
        value.bytes.find('\n') == std::string::npos)
        return new StringEditor(field, parent);
    return new BytesEditor(field, parent);
}

/// A literal that its field cannot read is offered as it was written, to be corrected.
QString writtenText(const Node& node) {
    const Range range = node.valueRange();
    const bool isQuoted = isStringOrBytes(node.valueType().type);
    const QString text = exactText(node.snapshot().bytes().slice(range).toString());
    return isQuoted && text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0]
               ? text.mid(1, text.size() - 2)
               : text;
}

} // namespace

bool ValueEditor::fitsOnALine(const Node& node) {
    if (!node || node.kind() != Node::Kind::Scalar || isMessageOrGroup(node.valueType().type) ||
        node.hasElements())
        return false;
    const Result<Value> value = node.value(longestInlineValue + 1);
    if (!value)
        return node.valueRange().size() <= longestInlineValue;
    const bool hasLines = value->bytes.find('\n') != std::string::npos &&
                          (value->type == ValueType::String || isPlainText(value->bytes));
    return std::ssize(value->bytes) <= longestInlineValue && !hasLines;
}

ValueEditor* ValueEditor::create(const Node& node, QWidget* parent) {
    if (!fitsOnALine(node))
        return nullptr;
    const Result<Value> value = node.value();
    ValueEditor* editor = editorOfKind(node.valueType(), value ? *value : Value(), node.isGuess(), parent);
    editor->begin(node, value ? editor->spell(*value) : writtenText(node), node.isPresent());
    editor->setAccessibleName(tr("Value of %1").arg(QString::fromStdString(node.path())));
    return editor;
}

ValueEditor* ValueEditor::createForKey(const Node& mapValue, QWidget* parent) {
    const std::optional<Value> key = mapValue.key();
    if (!key)
        return nullptr;
    ValueEditor* editor = editorOfKind(mapValue.parent().field()->message->keyField(), *key, false, parent);
    editor->begin(mapValue, editor->spell(*key), mapValue.isPresent());
    editor->setAccessibleName(tr("Key of %1").arg(QString::fromStdString(mapValue.path())));
    return editor;
}

ValueEditor::ValueEditor(const FieldType& field, QWidget* parent) : QLineEdit(parent), m_field(field) {
    // The default limit would cut a long paste short without a word.
    setMaxLength(std::numeric_limits<int>::max());
    connect(this, &QLineEdit::textEdited, this, &ValueEditor::markTouched);
    connect(this, &QLineEdit::textChanged, this, &ValueEditor::clearRefusal);
}

ValueEditor::~ValueEditor() {
    clearRefusal();
}

void ValueEditor::begin(const Node& node, const QString& text, bool isPresent) {
    m_fieldOwner = node.interpretation();
    m_isPresent = isPresent;
    m_initialText = text;
    setText(text);
}

bool ValueEditor::isChanged() const {
    return completedText() != m_initialText || (m_isTouched && !m_isPresent);
}

void ValueEditor::markCommitted() {
    m_initialText = completedText();
    m_isPresent = true;
}

Result<Value> ValueEditor::value() const {
    return parse(completedText());
}

QString ValueEditor::spell(const Value& value) const {
    return QString::fromStdString(formatValue(m_field, value));
}

Result<Value> ValueEditor::parse(const QString& text) const {
    return parseValue(m_field, text.toStdString());
}

void ValueEditor::showRefusal(const QString& reason) {
    clearRefusal();
    m_refusal = new QLabel(window());
    m_refusal->setObjectName("refusal");
    m_refusal->setTextFormat(Qt::PlainText);
    m_refusal->setText(reason);
    m_refusal->setWordWrap(true);
    m_refusal->setMargin(fontMetrics().height() / 3);
    m_refusal->setFrameShape(QFrame::Box);
    m_refusal->setBackgroundRole(QPalette::ToolTipBase);
    m_refusal->setForegroundRole(QPalette::ToolTipText);
    m_refusal->setAutoFillBackground(true);
    m_refusal->setAttribute(Qt::WA_TransparentForMouseEvents);
    setAccessibleDescription(reason);
    placeRefusal();
    m_refusal->show();
}

QString ValueEditor::refusal() const {
    return m_refusal ? m_refusal->text() : QString();
}

void ValueEditor::placeRefusal() {
    if (!m_refusal)
        return;
    const QRect own(mapTo(window(), QPoint()), size());
    const int wide = std::min(window()->width(), std::max(width(), fontMetrics().averageCharWidth() * 56));
    const int high = m_refusal->heightForWidth(wide);
    const bool fitsBelow = own.bottom() + high < window()->height();
    m_refusal->setGeometry(std::min(own.left(), window()->width() - wide),
                           fitsBelow ? own.bottom() + 1 : own.top() - high, wide, high);
}

void ValueEditor::clearRefusal() {
    delete m_refusal.data();
    setAccessibleDescription({});
}

void ValueEditor::moveEvent(QMoveEvent* event) {
    QLineEdit::moveEvent(event);
    placeRefusal();
}

void ValueEditor::hideEvent(QHideEvent* event) {
    if (m_refusal)
        m_refusal->hide();
    QLineEdit::hideEvent(event);
}

} // namespace pg
