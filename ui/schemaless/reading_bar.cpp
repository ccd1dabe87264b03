#include "ui/schemaless/reading_bar.h"

#include "proto/document/sketch/reading_choice.h"
#include "ui/common/elided_label.h"
#include "ui/schemaless/naming.h"
#include "ui/schemaless/readings.h"
#include "ui/shell/workspace.h"

#include <QAction>
#include <QButtonGroup>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>

namespace pg {
namespace {

/// Nearly any bytes fit ten kinds of packed numbers, which would push the value out of the pane.
std::vector<Reading> likelyReadings(const Node& node) {
    std::vector<Reading> readings = node.readings();
    std::erase_if(readings, [&](const Reading& reading) {
        return reading.isPacked && reading.type != ValueType::Int64 && reading.type != ValueType::Float &&
               reading != node.reading();
    });
    return readings;
}

} // namespace

ReadingBar::ReadingBar(Workspace& workspace)
    : m_choices(new QWidget), m_grid(new QGridLayout), m_buttons(new QButtonGroup(this)),
      m_everywhere(new QCheckBox(tr("For every occurrence"))),
      m_decode(new QPushButton(tr("Decode as Type…"))), m_name(new QPushButton(tr("Name Field…"))),
      m_more(new QPushButton(tr("More…"))) {
    m_choices->setAccessibleName(tr("Read the value as"));
    auto* caption = new QHBoxLayout;
    caption->addWidget(plainLabel(tr("Read it as:")), 1);
    caption->addWidget(m_everywhere);
    auto* choices = new QVBoxLayout(m_choices);
    choices->setContentsMargins({});
    choices->setSpacing(2);
    choices->addLayout(caption);
    choices->addLayout(m_grid);
    m_grid->setHorizontalSpacing(12);
    m_grid->setVerticalSpacing(0);
    m_grid->setColumnStretch(1, 1);
    m_everywhere->setObjectName("everyOccurrence");
    m_everywhere->setChecked(true);
    m_everywhere->setToolTip(
        tr("Whether a reading is for this field wherever it occurs, or for this value alone"));

    auto* commands = new QHBoxLayout;
    commands->addWidget(m_more);
    commands->addWidget(m_decode);
    commands->addWidget(m_name);
    commands->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_choices);
    layout->addLayout(commands);

    connect(m_buttons, &QButtonGroup::idClicked, this, &ReadingBar::choose);
    connect(m_decode, &QPushButton::clicked, this,
            [this, &workspace] { decodeAsType(workspace, *m_session, scope()); });
    connect(m_more, &QPushButton::clicked, this,
            [this, &workspace] { pickReading(workspace, *m_session, scope()); });
    connect(m_name, &QPushButton::clicked, workspace.action("edit.nameField"), &QAction::trigger);
}

void ReadingBar::showNode(DocumentSession* session) {
    m_session = session;
    const Node node = session ? rereadableNode(*session) : Node();
    const bool isNameable = session && canNameCurrentField(*session);
    // Declared bytes are mostly just bytes and records are messages, so guesses would crowd out the value.
    const bool isEvident = node && (node.field() || (isStream(node.syntax()) && node.hasFields()));
    const bool offersReadings = node && (!isEvident || hasChosenReading(node));
    m_readings = offersReadings ? likelyReadings(node) : std::vector<Reading>();
    showReadings(node);
    m_choices->setVisible(m_readings.size() > 1);
    m_everywhere->setVisible(node && node.path() != node.fieldPath());
    m_decode->setVisible(node && holdsBytes(node));
    m_name->setVisible(isNameable);
    m_more->setVisible(offersReadings && m_readings.size() < node.readings().size());
    setVisible(node || isNameable);
}

// The buttons are reused, so that the one with the keyboard keeps it when a choice refreshes the pane.
void ReadingBar::showReadings(const Node& node) {
    const int count = static_cast<int>(m_readings.size());
    for (int row = static_cast<int>(m_buttons->buttons().size()); row < count; ++row) {
        m_buttons->addButton(new QRadioButton, row);
        m_grid->addWidget(m_buttons->button(row), row, 0, Qt::AlignLeft);
        m_grid->addWidget(new ElidedLabel, row, 1);
    }
    for (int row = 0; row < m_buttons->buttons().size(); ++row) {
        QAbstractButton* button = m_buttons->button(row);
        auto* preview = static_cast<QLabel*>(m_grid->itemAtPosition(row, 1)->widget());
        button->setVisible(row < count);
        preview->setVisible(row < count);
        if (row >= count)
            continue;
        button->setText(nameOf(m_readings[row]));
        button->setChecked(m_readings[row] == node.reading());
        preview->setText(previewReading(node, m_readings[row]).simplified());
        button->setAccessibleDescription(preview->text());
    }
}

void ReadingBar::choose(int index) {
    if (m_session)
        chooseReading(*m_session, m_readings[index], scope());
}

ReadingScope ReadingBar::scope() const {
    return m_everywhere->isChecked() ? ReadingScope::EveryOccurrence : ReadingScope::ThisValue;
}

} // namespace pg
