#include "ui/shell/chrome/path_bar.h"

#include "proto/document/path/path.h"
#include "proto/schema/literal.h"
#include "ui/shell/workspace.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace pg {
namespace {

constexpr Count mostPathSuggestions = 200;

/// The paths of what lies one step below the longest start of `typed` that leads somewhere.
QStringList pathsAfter(const Node& root, const QString& typed) {
    const qsizetype cut = std::max(typed.lastIndexOf('.'), typed.lastIndexOf('['));
    const QString head = typed.left(std::max<qsizetype>(cut, 0));
    const Result<Node> node = head.isEmpty() ? root : nodeAt(root, head.toStdString(), true);
    QStringList paths;
    if (!node)
        return paths;
    const QString stem = head.isEmpty() ? head : head + '.';
    if (node->kind() == Node::Kind::Map) {
        const FieldType& keyField = node->field()->message->keyField();
        const auto addKey = [&](const Node& value) {
            if (const std::optional<Value> key = value.key())
                paths << head + '[' + QString::fromStdString(formatLiteral(keyField, *key)) + ']';
            return true;
        };
        node->forEach(addKey, 0, mostPathSuggestions);
    } else if (node->messageType()) {
        for (const FieldType& field : node->messageType()->fields())
            paths << stem + QString::fromStdString(field.name);
    } else if (node->hasFields()) {
        for (const Node& field : node->children())
            paths << stem + QString::fromStdString(field.name());
    }
    paths.removeDuplicates();
    paths.removeIf([&](const QString& path) { return !path.startsWith(typed) || path == typed; });
    return paths;
}

} // namespace

PathBar::PathBar(Workspace& workspace, QWidget* parent) : QLineEdit(parent), m_workspace(workspace) {
    setObjectName("pathBar");
    setAccessibleName(tr("Path"));
    setPlaceholderText(tr("Go to a path, such as node[3].name"));
    connect(this, &QLineEdit::returnPressed, this, &PathBar::go);
    connect(this, &QLineEdit::textEdited, this, &PathBar::suggest);
}

void PathBar::showCurrentPath() {
    if (hasFocus() && isModified())
        return;
    const DocumentSession* session = m_workspace.current();
    setText(session && session->current().parent() ? QString::fromStdString(session->current().path())
                                                   : QString());
}

void PathBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        leave();
    else
        QLineEdit::keyPressEvent(event);
}

void PathBar::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason && event->reason() != Qt::ActiveWindowFocusReason)
        showCurrentPath();
}

void PathBar::go() {
    DocumentSession* session = m_workspace.current();
    if (!session)
        return;
    const std::string path = text().trimmed().isEmpty() ? "." : text().trimmed().toStdString();
    session->notices().dismiss({});
    if (const Result<Path> parsed = Path::parse(path); !parsed) {
        setCursorPosition(static_cast<int>(parsed.error().where.column - 1));
        session->notices().postError(Error::invalid(parsed.error().message));
        return;
    }
    // A path that leads nowhere stays in the bar, to be corrected.
    session->reveal(Place{path}, DocumentSession::Visit::Jump, [this] { leave(); });
}

void PathBar::leave() {
    m_completionJob.abandon();
    if (m_completer)
        m_completer->popup()->hide();
    setModified(false);
    m_workspace.focusTree();
    showCurrentPath();
}

void PathBar::suggest(const QString& typed) {
    if (const DocumentSession* session = m_workspace.current()) {
        m_completionJob.start(
            {}, [root = session->root(), typed](Progress&) { return pathsAfter(root, typed); },
            [this](const QStringList& paths) { offer(paths); });
    }
}

void PathBar::offer(const QStringList& completions) {
    if (!m_completer) {
        m_completions = new QStringListModel(this);
        m_completer = new QCompleter(m_completions, this);
        m_completer->setMaxVisibleItems(12);
        setCompleter(m_completer);
    }
    m_completions->setStringList(completions);
    m_completer->setCompletionPrefix(text());
    if (hasFocus())
        m_completer->complete();
}

} // namespace pg
