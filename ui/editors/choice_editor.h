#pragma once

#include "ui/editors/value_editor.h"

#include <QCoreApplication>

class QCompleter;

namespace pg {

/// A line with a list of choices under it, which typing narrows.
class ChoiceEditor : public ValueEditor {
    Q_DECLARE_TR_FUNCTIONS(pg::ChoiceEditor)

public:
    void keepChoicesClosed() override { m_hasOffered = true; }

protected:
    ChoiceEditor(const FieldType& field, const QStringList& choices, QWidget* parent);

    QString completedText() const override;
    bool event(QEvent* event) override;

private:
    void offer(const QString& filter);
    void pick(const QString& choice);
    bool handleKey(int key);

    QCompleter* m_choices;
    bool m_hasOffered = false;
};

class BoolEditor final : public ChoiceEditor {
public:
    BoolEditor(const FieldType& field, QWidget* parent) : ChoiceEditor(field, {"false", "true"}, parent) {}
};

/// Takes a name, or a number if the enum allows it.
class EnumEditor final : public ChoiceEditor {
public:
    EnumEditor(const FieldType& field, QWidget* parent);
};

} // namespace pg
