#include "ui/editors/choice_editor.h"

#include "ui/common/look.h"

#include <QAbstractItemView>
#include <QAction>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QTimer>

namespace pg {
namespace {

QStringList namesOfEnum(const pb::EnumDescriptor& enumeration) {
    QStringList names;
    for (int i = 0; i < enumeration.value_count(); ++i)
        names << QString::fromStdString(std::string(enumeration.value(i)->name()));
    return names;
}

QIcon dropDownIcon(const QWidget& editor) {
    constexpr int size = 64;
    QPixmap picture(size, size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(toneColor(Tone::Muted, editor.palette()));
    painter.drawPolygon(QPolygon({{16, 24}, {48, 24}, {32, 42}}));
    painter.end();
    return picture;
}

/// The choice that is the text, else the first that starts with it, else the first.
QModelIndex bestChoice(const QAbstractItemModel& choices, const QString& text) {
    for (const Qt::MatchFlag how : {Qt::MatchExactly, Qt::MatchFixedString, Qt::MatchStartsWith})
        if (const auto found = choices.match(choices.index(0, 0), Qt::DisplayRole, text, 1, how);
            !found.empty())
            return found.first();
    return choices.index(0, 0);
}

} // namespace

ChoiceEditor::ChoiceEditor(const FieldType& field, const QStringList& choices, QWidget* parent)
    : ValueEditor(field, parent), m_choices(new QCompleter(choices, this)) {
    // Not setCompleter(), with which Enter would only close the list.
    m_choices->setWidget(this);
    m_choices->setFilterMode(Qt::MatchContains);
    m_choices->setCaseSensitivity(Qt::CaseInsensitive);
    m_choices->setMaxVisibleItems(14);
    m_choices->popup()->setAccessibleName(tr("Choices"));
    connect(m_choices, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& choice) {
                markTouched();
                pick(choice);
            });
    connect(this, &QLineEdit::textEdited, this, &ChoiceEditor::offer);

    QAction* open = addAction(dropDownIcon(*this), TrailingPosition);
    open->setText(tr("Show Choices"));
    connect(open, &QAction::triggered, this, [this] { offer({}); });
}

void ChoiceEditor::offer(const QString& filter) {
    m_hasOffered = true;
    m_choices->setCompletionPrefix(filter.trimmed());
    m_choices->complete();
    // A number means itself, not the first name that has those digits in it.
    bool isNumber = false;
    text().toLongLong(&isNumber, 0);
    const bool suggests = !isNumber && !text().isEmpty() && (!filter.isEmpty() || value().ok());
    m_choices->popup()->setCurrentIndex(suggests ? bestChoice(*m_choices->completionModel(), text().trimmed())
                                                 : QModelIndex());
}

QString ChoiceEditor::completedText() const {
    const QAbstractItemView* list = m_choices->popup();
    return list->isVisible() && list->currentIndex().isValid() ? list->currentIndex().data().toString()
                                                               : text();
}

void ChoiceEditor::pick(const QString& choice) {
    m_choices->popup()->hide();
    setText(choice);
    Q_EMIT picked();
}

bool ChoiceEditor::handleKey(int key) {
    const bool isListOpen = m_choices->popup()->isVisible();
    if (isListOpen && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab))
        pick(completedText());
    else if (!isListOpen && (key == Qt::Key_Down || key == Qt::Key_Up || key == Qt::Key_F4))
        offer({});
    else
        return false;
    return true;
}

bool ChoiceEditor::event(QEvent* event) {
    if (event->type() == QEvent::KeyPress && handleKey(static_cast<QKeyEvent*>(event)->key())) {
        event->accept();
        return true;
    }
    if (event->type() == QEvent::Hide)
        m_choices->popup()->hide();
    // Later, when a view has placed the editor and passed on the key that opened it.
    if (event->type() == QEvent::FocusIn)
        QTimer::singleShot(0, this, [this] {
            if (!m_hasOffered && hasFocus())
                offer({});
        });
    return ValueEditor::event(event);
}

EnumEditor::EnumEditor(const FieldType& field, QWidget* parent)
    : ChoiceEditor(field, namesOfEnum(*field.enumeration), parent) {}

} // namespace pg
