#pragma once

#include "proto/document/sketch/sketch.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLineEdit;

namespace pg {

class TonedLabel;

/// Asks for a name, and stays open with the reason for as long as it is refused.
class NameDialog : public QDialog {
    Q_OBJECT

public:
    NameDialog(const QString& title, const QString& explanation, const QString& name, QWidget* parent);

    /// Runs the dialog until `take` accepts what it holds, or the user cancels.
    bool ask(std::function<Status()> take);

    std::string name() const;
    void accept() override;

protected:
    QFormLayout* form() const { return m_form; }

private:
    QFormLayout* m_form;
    QLineEdit* m_name;
    TonedLabel* m_refusal;
    std::function<Status()> m_take;
};

/// Asks for the name and the type of a node's field.
class FieldDialog final : public NameDialog {
    Q_OBJECT

public:
    FieldDialog(const Node& node, const SketchField& proposal, QWidget* parent);

    Result<SketchField> field() const;

private:
    std::vector<Reading> m_readings;
    QComboBox* m_types;
    QLineEdit* m_values;
    QCheckBox* m_repeated;
};

} // namespace pg
