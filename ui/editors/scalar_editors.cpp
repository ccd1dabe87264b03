#include "ui/editors/scalar_editors.h"

#include "proto/document/sketch/reading_choice.h"
#include "proto/schema/literal.h"
#include "ui/editors/exact_text.h"

#include <QRegularExpression>

#include <cmath>

namespace pg {
namespace {

/// Text format has no plus sign, but people type one.
QString typedNumber(const QString& text) {
    const QString number = text.trimmed();
    return number.startsWith('+') && !number.startsWith("+-") ? number.mid(1) : number;
}

} // namespace

Result<Value> IntegerEditor::parse(const QString& text) const {
    // Text format would read 010 as eight, which nobody who edits a cell means.
    static const QRegularExpression leadingZeros("^(-?)0+(?=[0-9])");
    const QString number = typedNumber(text).replace(leadingZeros, "\\1");
    Result<Value> value = ValueEditor::parse(number);
    if (value || !m_isGuess)
        return value;
    Result<Value> other = parseValue(FieldType::plain(withOtherSign(field().type)), number.toStdString());
    return other ? other : value;
}

Result<Value> FloatEditor::parse(const QString& text) const {
    const QString number = typedNumber(text).replace(locale().decimalPoint(), ".");
    Result<Value> value = ValueEditor::parse(number);
    if (value && std::isinf(value->approximate()) && !number.contains("inf", Qt::CaseInsensitive))
        return Error::invalid(tr("%1 is too large for a %2. Type inf for infinity.")
                                  .arg(number, QString::fromStdString(field().typeName())));
    return value;
}

QString StringEditor::spell(const Value& value) const {
    return exactText(value.bytes);
}

BytesEditor::BytesEditor(const FieldType& field, QWidget* parent) : ValueEditor(field, parent) {
    setToolTip(tr("Escapes such as \\n, \\x1f and \\377 stand for single bytes, and \\\\ for a backslash."));
}

QString BytesEditor::spell(const Value& value) const {
    return escapedText(value.bytes);
}

Result<Value> BytesEditor::parse(const QString& text) const {
    const Result<std::string> bytes = unescapedBytes(text);
    PG_TRY(bytes);
    return parseValue(field(), *bytes);
}

Result<Value> TokenEditor::parse(const QString& text) const {
    const QString token = text.trimmed();
    const bool isQuoted = token.startsWith('"') || token.startsWith('\'');
    return parseLiteral(isQuoted ? FieldType::plain(ValueType::String) : field(), token.toStdString());
}

} // namespace pg
