#include "tests/ui/support/window_fixture.h"

#include "proto/lenses/registry.h"
#include "ui/common/settings.h"
#include "ui/shell/main_window.h"
#include "ui/tree/document_tree.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QDirIterator>
#include <QElapsedTimer>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QStandardPaths>
#include <QTimer>
#include <QWindow>

#include <deque>

namespace pg::test {
namespace {

/// The benchmark asks for more, since its largest inputs take minutes.
int patienceInMs() {
    return 60000 * std::max(1, qEnvironmentVariableIntValue("PROTOGLASS_PATIENCE_MINUTES"));
}

QAbstractButton* buttonWithText(const QWidget& parent, const QString& text) {
    for (QAbstractButton* button : parent.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->text().remove('&') == text)
            return button;
    }
    return nullptr;
}

void typeInto(QWidget* widget, const QString& text) {
    for (const QChar letter : text) {
        const bool isAscii = letter.unicode() < 0x7f;
        if (isAscii)
            QTest::keyClick(widget, letter.toLatin1());
        else
            QTest::sendKeyEvent(QTest::Click, widget, Qt::Key_unknown, QString(letter), Qt::NoModifier);
    }
}

} // namespace

/// Acts on modal dialogs and pop-ups from inside their event loops.
class WindowFixture::DialogQueue : public QObject {
public:
    DialogQueue() { pollSoon(); }

    void add(std::function<void(QWidget&)> act) { m_acts.push_back(std::move(act)); }
    bool empty() const { return m_acts.empty(); }

private:
    void pollSoon() { QTimer::singleShot(2, this, &DialogQueue::poll); }

    void poll() {
        pollSoon(); // First, since an act may open the next dialog.
        QWidget* popup = QApplication::activePopupWidget();
        QWidget* dialog = qobject_cast<QDialog*>(popup) || qobject_cast<QMenu*>(popup)
                              ? popup
                              : QApplication::activeModalWidget();
        if (std::exchange(m_seen, dialog) != dialog)
            m_openFor.start();
        if (!dialog)
            return;
        if (!m_acts.empty() && !dialog->property("isAnswered").toBool()) {
            dialog->setProperty("isAnswered", true);
            const auto act = std::move(m_acts.front());
            m_acts.pop_front();
            act(*dialog);
        } else if (m_openFor.hasExpired(patienceInMs() / 6)) {
            dialog->close();
            QFAIL(
                qPrintable(QStringLiteral("Nothing answered a %1.").arg(dialog->metaObject()->className())));
        }
    }

    std::deque<std::function<void(QWidget&)>> m_acts;
    const QWidget* m_seen = nullptr;
    QElapsedTimer m_openFor;
};

WindowFixture::WindowFixture(Start start) : m_dialogs(std::make_unique<DialogQueue>()) {
    if (start == Start::Fresh) {
        Settings().remove({});
        Settings::flush();
        for (const auto place : {QStandardPaths::AppDataLocation, QStandardPaths::AppLocalDataLocation,
                                 QStandardPaths::AppConfigLocation})
            QDir(QStandardPaths::writableLocation(place)).removeRecursively();
    }
    Launch launch;
    launch.options.lenses = builtinLenses();
    m_window = std::make_unique<MainWindow>(launch);
    m_window->resize(1280, 720);
    m_window->show();
    settle();
}

WindowFixture::~WindowFixture() {
    if (!m_dialogs->empty() && !QTest::currentTestFailed())
        QTest::qFail("A dialog that the test expected never opened.", __FILE__, __LINE__);
    m_window.reset();
    static_cast<void>(QTest::qWaitFor([] { return JobBoard::instance().runs().empty(); }, patienceInMs()));
}

Workspace& WindowFixture::workspace() const {
    return m_window->workspace();
}

QWidget& WindowFixture::window() const {
    return *m_window;
}

DocumentSession& WindowFixture::session() const {
    if (!workspace().current())
        qFatal("No document is open. %s", qPrintable(noticeText()));
    return *workspace().current();
}

QTreeView& WindowFixture::tree() const {
    session();
    return *workspace().tree();
}

QString WindowFixture::copyIn(const QString& source) const {
    const QFileInfo info(source);
    const QString copy = pathFor(info.fileName());
    if (!info.isDir())
        writeFile(copy, readFile(source));
    for (QDirIterator files(source, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
        const QString target = copy + '/' + QDir(source).relativeFilePath(files.next());
        QDir().mkpath(QFileInfo(target).path());
        writeFile(target, readFile(files.filePath()));
    }
    return copy;
}

QString WindowFixture::openCopy(const QString& source) {
    const QString path = copyIn(source);
    drop({path});
    return path;
}

QString WindowFixture::openBytes(const QString& name, std::string_view bytes) {
    writeFile(pathFor(name), bytes);
    drop({pathFor(name)});
    return pathFor(name);
}

void WindowFixture::drop(const QStringList& paths) {
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls << QUrl::fromLocalFile(path);
    QMimeData data;
    data.setUrls(urls);
    const QPoint at = m_window->rect().center();
    QT_WARNING_PUSH
    QT_WARNING_DISABLE_DEPRECATED // Qt 6.4 lacks the constructor that replaces this one.
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QT_WARNING_POP
    QApplication::sendEvent(m_window.get(), &enter);
    QVERIFY(enter.isAccepted());
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
    QApplication::sendEvent(m_window.get(), &release);
    settle();
}

std::string WindowFixture::save() {
    press(QKeySequence::Save);
    return readFile(session().path());
}

void WindowFixture::press(const QKeySequence& keys) {
    QWidget* focus = QApplication::focusWidget();
    QTest::keySequence(focus ? focus : m_window.get(), keys);
    settle();
}

void WindowFixture::type(const QString& text) {
    QVERIFY(QApplication::focusWidget());
    typeInto(QApplication::focusWidget(), text);
    settle();
}

void WindowFixture::click(QWidget* widget) {
    QVERIFY(widget);
    QTest::mouseClick(widget, Qt::LeftButton);
    settle();
}

void WindowFixture::clickButton(const QString& text) {
    QAbstractButton* button = buttonWithText(*m_window, text);
    QVERIFY2(button, qPrintable("No button says " + text));
    click(button);
}

void WindowFixture::trigger(const QString& actionId) {
    QAction* action = workspace().action(actionId);
    QVERIFY2(action && action->isEnabled(), qPrintable(actionId + " is not available"));
    action->trigger();
    settle();
}

void WindowFixture::goTo(const QString& path) {
    press(Qt::CTRL | Qt::Key_L);
    auto* bar = find<QLineEdit>("pathBar");
    QVERIFY(bar);
    typeInto(bar, path);
    QTest::keyClick(bar, Qt::Key_Return);
    settle();
    QVERIFY2(m_window->focusWidget() == &tree(), qPrintable("Could not go to " + path + ". " + noticeText()));
}

void WindowFixture::setValue(const QString& path, const QString& text) {
    goTo(path);
    press(Qt::Key_F2);
    auto* editor = qobject_cast<QLineEdit*>(m_window->focusWidget());
    QVERIFY2(editor, qPrintable("No editor opened for " + path));
    QTest::keySequence(editor, QKeySequence::SelectAll);
    QTest::keyClick(editor, Qt::Key_Backspace);
    typeInto(editor, text);
    QTest::keyClick(editor, Qt::Key_Return);
    settle();
}

void WindowFixture::onDialog(std::function<void(QWidget&)> act) {
    m_dialogs->add(std::move(act));
}

void WindowFixture::answerFileDialog(const QString& path) {
    onDialog([path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        QVERIFY2(name, "This is no file dialog.");
        name->setText(path);
        static_cast<QDialog&>(dialog).accept();
    });
}

void WindowFixture::answerQuestion(const QString& buttonText) {
    onDialog([buttonText](QWidget& dialog) {
        QAbstractButton* button = buttonWithText(dialog, buttonText);
        QVERIFY2(button, qPrintable("No button says " + buttonText));
        QTest::mouseClick(button, Qt::LeftButton);
    });
}

void WindowFixture::answerByTyping(const QString& text) {
    onDialog([text](QWidget& dialog) {
        auto* line = dialog.findChild<QLineEdit*>();
        QVERIFY2(line, "This dialog has no line to type in.");
        line->selectAll();
        typeInto(line, text);
        QTest::keyClick(line, Qt::Key_Return);
    });
}

void WindowFixture::settle() {
    QElapsedTimer clock;
    clock.start();
    // Work passes from a timer to a job to a timer, so a few turns in a row have to be quiet.
    for (int quietTurns = 0; quietTurns < 4;) {
        QVERIFY2(!clock.hasExpired(patienceInMs()), "A job does not end.");
        const bool isBusy = !JobBoard::instance().runs().empty();
        // With no window manager, the keyboard stays with a pop-up that has closed.
        const QWindow* focus = QGuiApplication::focusWindow();
        const bool hasKeyboard = QApplication::activeWindow() && focus && focus->isVisible();
        if (!hasKeyboard && !QApplication::activePopupWidget() && m_window->isVisible())
            m_window->activateWindow();
        QCoreApplication::processEvents(isBusy ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        quietTurns = isBusy ? 0 : quietTurns + 1;
    }
}

QString WindowFixture::cell(int column) const {
    return tree().currentIndex().siblingAtColumn(column).data().toString();
}

QString WindowFixture::noticeText() const {
    QStringList lines;
    for (const Notice& notice : workspace().notices().all())
        lines << notice.text;
    if (DocumentSession* current = workspace().current()) {
        for (const Notice& notice : current->notices().all())
            lines << notice.text;
    }
    return lines.join('\n');
}

} // namespace pg::test
