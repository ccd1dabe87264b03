#pragma once

#include "tests/support/files.h"
#include "tests/support/suite.h"
#include "ui/shell/workspace.h"

#include <QTemporaryDir>

class QTreeView;

namespace pg {
class MainWindow;
}

namespace pg::test {

/// A real main window with every feature, fresh settings and a folder of its own, driven as a user would.
/// Whatever acts also waits for the jobs that it started. A step that cannot be done fails the test.
class WindowFixture {
public:
    enum class Start : std::uint8_t {
        Fresh,
        Again, ///< With whatever the previous window stored, as after a restart.
    };

    explicit WindowFixture(Start start = Start::Fresh);
    ~WindowFixture();

    Workspace& workspace() const;
    QWidget& window() const;

    /// Of the current tab, which must exist.
    DocumentSession& session() const;
    QTreeView& tree() const;

    // Files

    QString pathFor(const QString& name) const { return m_folder.filePath(name); }

    /// Copies a file or a folder into the fixture's folder, writable, and gives the copy's path.
    QString copyIn(const QString& source) const;

    /// Each of these opens a file in the fixture's folder, and gives its path.
    QString openCopy(const QString& source);
    QString openSample(const QString& name) { return openCopy(projectPath("resources/samples/" + name)); }
    QString openBytes(const QString& name, std::string_view bytes);

    /// Drops files or folders on the window.
    void drop(const QStringList& paths);

    /// Presses the Save key and gives the bytes of the current tab's file.
    std::string save();

    // Keys and the mouse

    /// To whatever has the keyboard.
    void press(const QKeySequence& keys);
    void type(const QString& text);

    void click(QWidget* widget);

    /// Clicks a visible button by its text, such as one in a notice.
    void clickButton(const QString& text);

    /// Runs an enabled action by its id, as choosing it from a menu does.
    void trigger(const QString& actionId);

    /// Types a path into the path bar and presses Enter, which leaves the keyboard in the tree.
    void goTo(const QString& path);

    /// Goes to a value, opens its editor, types over it and presses Enter.
    void setValue(const QString& path, const QString& text);

    // Modal dialogs and pop-ups. Say what to do before the step that opens one; several queue up.

    void onDialog(std::function<void(QWidget& dialog)> act);
    void answerFileDialog(const QString& path);
    void answerQuestion(const QString& buttonText);

    /// Types into a picker or a one-line prompt and presses Enter.
    void answerByTyping(const QString& text);

    // Looking

    /// Waits until no job runs and the panes are refreshed.
    void settle();

    /// The text in a column of the tree's current row: 0 field, 1 value, 2 type, 3 size.
    QString cell(int column) const;

    /// Of the window and the current tab, one to a line.
    QString noticeText() const;

    /// The first visible widget of a class, by object name if one is given; null when there is none.
    template <typename Widget>
    Widget* find(const QString& name = {}) const {
        for (QWidget* widget : window().findChildren<QWidget*>(name)) {
            if (auto* found = dynamic_cast<Widget*>(widget); found && widget->isVisible())
                return found;
        }
        return nullptr;
    }

private:
    class DialogQueue;

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
    std::unique_ptr<DialogQueue> m_dialogs;
};

} // namespace pg::test
