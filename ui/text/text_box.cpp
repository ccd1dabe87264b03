#include "ui/text/text_box.h"

#include "ui/text/text_highlighter.h"

#include <QScrollBar>
#include <QTextBlock>

namespace pg {

TextBox::TextBox(const QString& accessibleName, QWidget* parent) : QPlainTextEdit(parent) {
    setAccessibleName(accessibleName);
    setFont(codeFont());
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    new TextHighlighter(document());
    connect(&m_slicer, &QTimer::timeout, this, &TextBox::loadSlice);
    connect(document(), &QTextDocument::contentsChanged, this, [this] {
        if (!isLoading() && document()->isModified())
            Q_EMIT edited();
    });
}

void TextBox::load(const QString& text, bool isEditable, bool keepsPlace) {
    m_cursorAt = keepsPlace ? textCursor().position() : 0;
    m_scrolledTo = keepsPlace ? verticalScrollBar()->value() : 0;
    m_loading = text;
    m_loaded = 0;
    m_isEditable = isEditable;
    m_slicer.start();
    setReadOnly(true);
    setUndoRedoEnabled(false);
    markLines({});
    clear();
    loadSlice();
}

void TextBox::loadSlice() {
    constexpr qsizetype sliceSize = 16 << 10;
    const qsizetype lineEnd = m_loading.indexOf('\n', m_loaded + sliceSize);
    const qsizetype end = lineEnd < 0 ? m_loading.size() : lineEnd;
    QTextCursor tail(document());
    tail.movePosition(QTextCursor::End);
    tail.insertText(m_loading.mid(m_loaded, end - m_loaded));
    if (std::exchange(m_loaded, end) == 0)
        moveCursor(QTextCursor::Start);
    if (end < m_loading.size())
        return;

    if (m_cursorAt > 0 || m_scrolledTo > 0) {
        tail.setPosition(std::min(m_cursorAt, tail.position()));
        setTextCursor(tail);
        verticalScrollBar()->setValue(m_scrolledTo);
    }
    setUndoRedoEnabled(true);
    setReadOnly(!m_isEditable);
    setTextInteractionFlags(textInteractionFlags() | Qt::TextSelectableByKeyboard);
    document()->setModified(false);
    m_loading.clear();
    m_slicer.stop();
}

std::string TextBox::exactText() const {
    return document()
        ->toRawText()
        .replace(QChar::ParagraphSeparator, '\n')
        .replace(QChar::LineSeparator, '\n')
        .toStdString();
}

void TextBox::markLines(const std::vector<std::pair<int, QColor>>& lines) {
    QList<QTextEdit::ExtraSelection> marks;
    for (const auto& [line, color] : lines) {
        QTextEdit::ExtraSelection& mark = marks.emplace_back();
        mark.cursor = QTextCursor(document()->findBlockByNumber(std::min(line, blockCount() - 1)));
        mark.format.setBackground(color);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    setExtraSelections(marks);
}

void TextBox::goTo(int line, int column) {
    const QTextBlock block = document()->findBlockByNumber(std::min(line, blockCount() - 1));
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + std::clamp(column, 0, block.length() - 1));
    setTextCursor(cursor);
    centerCursor();
}

void TextBox::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && !document()->isEmpty()) {
        const QSignalBlocker noEdit(this);
        document()->findChild<QSyntaxHighlighter*>()->rehighlight();
    }
    QPlainTextEdit::changeEvent(event);
}

void TextBox::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!isEnter || isReadOnly())
        return QPlainTextEdit::keyPressEvent(event);
    const QString line = textCursor().block().text().left(textCursor().positionInBlock());
    const auto firstWord = std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); });
    insertPlainText('\n' + line.left(firstWord - line.begin()));
    ensureCursorVisible();
}

} // namespace pg
