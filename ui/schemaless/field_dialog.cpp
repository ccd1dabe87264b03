#include "ui/schemaless/field_dialog.h"

#include "proto/document/sketch/reading_choice.h"
#include "ui/common/toned_label.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>

namespace pg {

NameDialog::NameDialog(const QString& title, const QString& explanation, const QString& name, QWidget* parent)
    : QDialog(parent), m_form(new QFormLayout), m_name(new QLineEdit(name)),
      m_refusal(new TonedLabel(Tone::Error)) {
    setWindowTitle(title);
    setMinimumWidth(fontMetrics().averageCharWidth() * 60);
    auto* note = new TonedLabel(Tone::Muted);
    note->setText(explanation);
    m_form->addRow(tr("&Name:"), m_name);
    m_refusal->setObjectName("refusal");
    m_refusal->hide();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &NameDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &NameDialog::reject);
    connect(m_name, &QLineEdit::textEdited, m_refusal, &QWidget::hide);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(note);
    layout->addLayout(m_form);
    layout->addWidget(m_refusal);
    layout->addStretch();
    layout->addWidget(buttons);
    m_name->selectAll();
    m_name->setFocus();
}

bool NameDialog::ask(std::function<Status()> take) {
    m_take = std::move(take);
    return exec() == Accepted;
}

std::string NameDialog::name() const {
    return m_name->text().trimmed().toStdString();
}

void NameDialog::accept() {
    const Status status = m_take();
    if (status)
        return QDialog::accept();
    m_refusal->setText(status.error().message);
    m_refusal->show();
    m_name->setFocus();
    resize(width(), std::max(height(), heightForWidth(width())));
}

FieldDialog::FieldDialog(const Node& node, const SketchField& proposal, QWidget* parent)
    : NameDialog(tr("Name Field %1").arg(proposal.number),
                 tr("For every occurrence of the field. The file's bytes do not change."),
                 QString::fromStdString(proposal.name), parent),
      m_readings(Sketch::typesFor(node)), m_types(new QComboBox),
      m_values(new QLineEdit(spellSketchValues(proposal.values))),
      m_repeated(new QCheckBox(tr("&Repeated"))) {
    for (const Reading& reading : m_readings) {
        m_types->addItem(nameOf(reading));
        if (reading.type == proposal.type && reading.isPacked == proposal.isPacked)
            m_types->setCurrentIndex(m_types->count() - 1);
    }
    m_repeated->setChecked(proposal.isRepeated);
    form()->addRow(tr("&Type:"), m_types);
    form()->addRow(tr("&Values:"), m_values);
    form()->addRow(QString(), m_repeated);
    m_values->setObjectName("enumValues");
    m_values->setPlaceholderText(tr("For an enum, such as OFF = 0, ON = 1"));
    const auto offerValues = [this](int type) {
        m_values->setEnabled(m_readings[type].type == ValueType::Enum);
        form()->setRowVisible(m_values, m_values->isEnabled());
    };
    offerValues(m_types->currentIndex());
    connect(m_types, &QComboBox::currentIndexChanged, this, offerValues);
    setTabOrder(form()->itemAt(0, QFormLayout::FieldRole)->widget(), m_types);
    setTabOrder(m_types, m_values);
    setTabOrder(m_values, m_repeated);
}

Result<SketchField> FieldDialog::field() const {
    const Reading& reading = m_readings[m_types->currentIndex()];
    const Result<SketchValues> values =
        parseSketchValues(m_values->isEnabled() ? m_values->text() : QString());
    PG_TRY(values);
    return SketchField{0, name(), reading.type, m_repeated->isChecked(), reading.isPacked, {}, *values};
}

} // namespace pg
