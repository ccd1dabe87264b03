#include "ui/table/filter_edit.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>

namespace pg {

FilterEdit::FilterEdit(QWidget* parent)
    : QLineEdit(parent), m_paths(new QStringListModel(this)), m_completer(new QCompleter(m_paths, this)) {
    setObjectName(QStringLiteral("tableFilter"));
    setAccessibleName(tr("Filter"));
    setPlaceholderText(tr("Filter, such as name~\"conv\" and size>3"));
    setClearButtonEnabled(true);
    m_completer->setWidget(this);
    m_completer->setFilterMode(Qt::MatchContains);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    connect(this, &QLineEdit::textEdited, this, &FilterEdit::offer);
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &FilterEdit::take);
}

void FilterEdit::setPaths(const QStringList& paths) {
    if (paths != m_paths->stringList())
        m_paths->setStringList(paths);
}

int FilterEdit::pathStart() const {
    static const QRegularExpression lastPath(QStringLiteral(R"((?:^|\band\s|\bor\s)[\s(]*([^\s=!<>~(]*)$)"));
    return static_cast<int>(lastPath.match(text().left(cursorPosition())).capturedStart(1));
}

void FilterEdit::offer() {
    const int start = pathStart();
    if (start < 0 || text().isEmpty())
        return m_completer->popup()->hide();
    m_completer->setCompletionPrefix(text().mid(start, cursorPosition() - start));
    m_completer->complete();
}

void FilterEdit::take(const QString& path) {
    if (const int start = pathStart(); start >= 0) {
        setSelection(start, cursorPosition() - start);
        insert(path);
    }
    m_completer->popup()->hide();
}

/// While paths are on offer, Tab takes one.
bool FilterEdit::focusNextPrevChild(bool isForward) {
    return !(isForward && m_completer->popup()->isVisible()) && QLineEdit::focusNextPrevChild(isForward);
}

void FilterEdit::keyPressEvent(QKeyEvent* event) {
    const bool isOffering = m_completer->popup()->isVisible();
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const QModelIndex chosen = m_completer->popup()->currentIndex();
    if (isOffering && (event->key() == Qt::Key_Tab || (isEnter && chosen.isValid())))
        return take(chosen.isValid() ? chosen.data().toString() : m_completer->currentCompletion());
    if (!isOffering && event->key() == Qt::Key_Down) {
        if (!text().isEmpty() && !isModified())
            return Q_EMIT rowsWanted();
        m_completer->setCompletionPrefix({});
        return m_completer->complete();
    }
    if (isEnter)
        m_completer->popup()->hide();
    QLineEdit::keyPressEvent(event);
}

} // namespace pg
