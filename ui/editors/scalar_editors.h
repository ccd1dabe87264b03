#pragma once

#include "ui/editors/value_editor.h"

#include <QCoreApplication>

namespace pg {

/// Decimal or hexadecimal, checked against the range of its type.
class IntegerEditor final : public ValueEditor {
public:
    /// When the type is a guess, so is its sign, and any number of the same wire form is taken.
    IntegerEditor(const FieldType& field, bool isGuess, QWidget* parent)
        : ValueEditor(field, parent), m_isGuess(isGuess) {}

private:
    Result<Value> parse(const QString& text) const override;

    bool m_isGuess;
};

/// Shows a point in every locale, and also takes the locale's own decimal separator.
class FloatEditor final : public ValueEditor {
    Q_DECLARE_TR_FUNCTIONS(pg::FloatEditor)

public:
    FloatEditor(const FieldType& field, QWidget* parent) : ValueEditor(field, parent) {}

private:
    Result<Value> parse(const QString& text) const override;
};

/// Plain text, in which every character stands for itself.
class StringEditor final : public ValueEditor {
public:
    StringEditor(const FieldType& field, QWidget* parent) : ValueEditor(field, parent) {}

private:
    QString spell(const Value& value) const override;
};

/// Bytes, and strings that are not plain text, with backslash escapes.
class BytesEditor final : public ValueEditor {
    Q_DECLARE_TR_FUNCTIONS(pg::BytesEditor)

public:
    BytesEditor(const FieldType& field, QWidget* parent);

private:
    QString spell(const Value& value) const override;
    Result<Value> parse(const QString& text) const override;
};

/// A number or a word in text that has no schema. Quotes make it a string.
class TokenEditor final : public ValueEditor {
public:
    TokenEditor(const FieldType& field, QWidget* parent) : ValueEditor(field, parent) {}

private:
    Result<Value> parse(const QString& text) const override;
};

} // namespace pg
