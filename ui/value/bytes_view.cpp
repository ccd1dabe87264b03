#include "ui/value/bytes_view.h"

#include "proto/schema/literal.h"
#include "ui/common/toned_label.h"
#include "ui/hex/hex_view.h"
#include "ui/shell/workspace.h"
#include "ui/value/value_files.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QPlainTextEdit>
#include <QPushButton>

namespace pg {
namespace {

// A text widget lays out all that it is given, and takes about a second for a megabyte.
constexpr Offset bytesShownAtOnce = 16 << 10;
constexpr Offset mostEditableBytes = 1 << 20;

enum NotationRow : std::uint8_t { TextRow, HexRow, Base64Row };

/// At most `most` bytes, and no part of a character.
std::string startOfValue(const Node& node, Offset most) {
    const Result<Value> value = node.value(most + 1);
    std::string bytes = value ? value->bytes : node.bytes().span().prefix(most + 1).toString();
    if (std::ssize(bytes) <= most)
        return bytes;
    Offset end = most;
    while (end > most - 3 && (bytes[end] & 0xc0) == 0x80)
        --end;
    return bytes.substr(0, end);
}

} // namespace

BytesView::BytesView(Workspace& workspace)
    : m_workspace(workspace), m_notations(new QComboBox), m_text(new QPlainTextEdit), m_dump(new HexView),
      m_note(new TonedLabel(Tone::Muted)), m_load(new QPushButton(tr("Load…"))),
      m_save(new QPushButton(tr("Save…"))), m_editAll(new QPushButton(tr("Edit All"))),
      m_apply(new QPushButton(tr("Apply"))) {
    m_notations->addItems({tr("Text"), tr("Hex"), tr("Base64")});
    m_notations->setObjectName("valueNotation");
    m_notations->setAccessibleName(tr("Show the value as"));
    m_text->setObjectName("valueText");
    m_text->setAccessibleName(tr("Value"));
    m_text->setTabChangesFocus(true);
    m_dump->setObjectName("valueDump");
    m_note->setObjectName("valueNote");
    m_load->setToolTip(tr("Replace the value with the bytes of a file"));
    m_save->setToolTip(tr("Save the bytes of the value to a file"));
    m_apply->setToolTip(tr("Also %1, or leaving the text. Escape takes the typing back.")
                            .arg(QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText)));
    layOut();
    connectControls();
}

void BytesView::layOut() {
    auto* bar = new QHBoxLayout;
    bar->addWidget(m_notations);
    bar->addWidget(m_load);
    bar->addWidget(m_save);
    bar->addStretch();
    bar->addWidget(m_editAll);
    bar->addWidget(m_apply);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_text, 1);
    layout->addWidget(m_dump, 1);
    layout->addWidget(m_note);
    layout->addLayout(bar);
}

void BytesView::connectControls() {
    watch(m_text);
    connect(m_text, &QPlainTextEdit::modificationChanged, this, &BytesView::enableButtons);
    connect(m_notations, &QComboBox::activated, this, &BytesView::chooseNotation);
    connect(m_dump, &HexView::copyRefused, &m_workspace, &Workspace::showStatus);
    connect(m_apply, &QPushButton::clicked, this, &BytesView::apply);
    connect(m_load, &QPushButton::clicked, this, [this] { loadValueFromFile(m_workspace, *session()); });
    connect(m_save, &QPushButton::clicked, this, [this] { saveValueToFile(m_workspace, *session()); });
    connect(m_editAll, &QPushButton::clicked, this, [this] {
        m_wholePath = node().path();
        load();
        m_text->setFocus();
    });
}

bool BytesView::accepts(const Node& node) {
    return node.kind() == Node::Kind::Damage ||
           (node.kind() == Node::Kind::Scalar &&
            (isStringOrBytes(node.valueType().type) || node.hasFields() || node.hasElements()));
}

bool BytesView::isEditable() const {
    return node().kind() == Node::Kind::Scalar;
}

void BytesView::load() {
    m_job.abandon();
    if (std::exchange(m_shownField, node().fieldPath()) != m_shownField)
        m_chosenNotation.reset();
    const Offset most = node().path() == m_wholePath ? mostEditableBytes : bytesShownAtOnce;
    const std::string start = startOfValue(node(), most);
    const bool isWhole = std::ssize(start) < most - 3 || std::ssize(start) == node().approximateLength();
    const Notation asText = textNotationFor(start);
    const bool isString = isEditable() && node().valueType().type == ValueType::String;
    const int row = m_chosenNotation.value_or(isString || asText != Notation::Escaped ? TextRow : HexRow);
    m_notations->setCurrentIndex(row);
    m_notation = row == TextRow ? asText : row == HexRow ? Notation::Hex : Notation::Base64;

    const bool isDump = row == HexRow && !(isWhole && isEditable());
    if (isDump)
        showDump();
    else
        showSpelt(start, isWhole);
    m_text->setVisible(!isDump);
    m_dump->setVisible(isDump);
    setFocusProxy(isDump ? static_cast<QWidget*>(m_dump) : m_text);
    m_editAll->setVisible(isEditable() && !isWhole && node().approximateLength() <= mostEditableBytes);
    enableButtons();
}

void BytesView::showSpelt(std::string_view bytes, bool isWhole) {
    m_shownText = spell(bytes, m_notation);
    m_text->setFont(codeFont());
    m_text->setWordWrapMode(m_notation == Notation::Base64 || m_notation == Notation::Escaped
                                ? QTextOption::WrapAnywhere
                                : QTextOption::WrapAtWordBoundaryOrAnywhere);
    // After an Apply this is the text that is there, and the cursor should stay.
    if (m_shownText != typedText(*m_text->document()))
        m_text->setPlainText(m_shownText);
    m_text->document()->setModified(false);
    connect(session(), &DocumentSession::highlightChanged, this, &BytesView::markHits, Qt::UniqueConnection);
    markHits();
    m_text->setReadOnly(!isWhole || !isEditable());
    if (!isWhole)
        showNote(tr("This is the start of %1. Hex shows all of it; Save and Load take it to another editor "
                    "and back.")
                     .arg(formatSize(node().approximateLength())));
    else if (m_notation == Notation::Escaped)
        showNote(tr("Not plain text, so backslashes are escapes, as in \\r, \\377 and \\\\."));
    else
        showNote(m_notation == Notation::CrLfText ? tr("Lines end in CR LF.") : QString());
}

void BytesView::markHits() {
    constexpr qsizetype mostMarked = 500;
    QList<QTextEdit::ExtraSelection> marks;
    const QRegularExpression pattern = session() ? session()->highlight() : QRegularExpression();
    const bool isText = m_notation != Notation::Hex && m_notation != Notation::Base64;
    if (isText && !pattern.pattern().isEmpty() && pattern.isValid()) {
        for (auto hits = pattern.globalMatch(m_text->toPlainText());
             hits.hasNext() && marks.size() < mostMarked;) {
            const QRegularExpressionMatch hit = hits.next();
            QTextEdit::ExtraSelection& mark =
                marks.emplace_back(QTextEdit::ExtraSelection{QTextCursor(m_text->document()), {}});
            mark.cursor.setPosition(static_cast<int>(hit.capturedStart()));
            mark.cursor.setPosition(static_cast<int>(hit.capturedEnd()), QTextCursor::KeepAnchor);
            mark.format.setBackground(hitBackground(palette()));
        }
    }
    m_text->setExtraSelections(marks);
    if (!marks.isEmpty() && !m_text->hasFocus()) {
        QTextCursor first = marks.first().cursor;
        first.clearSelection();
        m_text->setTextCursor(first);
    }
}

void BytesView::showDump() {
    m_text->setReadOnly(true);
    m_dump->setBytes({});
    showNote({});
    // In text, the bytes have to be decoded first.
    m_job.start(
        {}, [value = node()](Progress&) { return value.bytes(); },
        [this](Rope bytes) { m_dump->setBytes(std::move(bytes)); });
}

void BytesView::showNote(const QString& note, bool isRefusal) {
    m_note->setTone(isRefusal ? Tone::Error : Tone::Muted);
    m_note->setText(note);
    m_note->setVisible(!note.isEmpty());
}

void BytesView::enableButtons() {
    m_apply->setVisible(!m_text->isReadOnly());
    m_apply->setEnabled(m_text->document()->isModified());
    m_load->setVisible(isEditable());
}

void BytesView::chooseNotation(int index) {
    const int shown = m_notation == Notation::Hex      ? HexRow
                      : m_notation == Notation::Base64 ? Base64Row
                                                       : TextRow;
    const bool hadDraft = hasDraft();
    if (!apply())
        return m_notations->setCurrentIndex(shown);
    m_chosenNotation = index;
    // Otherwise the edited value is on its way here.
    if (!hadDraft)
        load();
}

bool BytesView::hasDraft() const {
    return !m_text->isReadOnly() && m_text->document()->isModified() &&
           typedText(*m_text->document()) != m_shownText;
}

Result<Value> BytesView::draft() const {
    const Result<std::string> bytes = readSpelt(typedText(*m_text->document()), m_notation);
    PG_TRY(bytes);
    return parseValue(bytesTypeOf(node()), *bytes);
}

void BytesView::markApplied() {
    m_shownText = typedText(*m_text->document());
    m_text->document()->setModified(false);
    showNote({});
}

bool BytesView::eventFilter(QObject* object, QEvent* event) {
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if ((key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) &&
            key->modifiers().testFlag(Qt::ControlModifier)) {
            event->accept();
            if (event->type() == QEvent::KeyPress)
                apply();
            return true;
        }
    }
    return DraftView::eventFilter(object, event);
}

} // namespace pg
