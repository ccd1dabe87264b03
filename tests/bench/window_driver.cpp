// Works the real window with key and mouse events, and prints how it responds. Each line is a name, then
// either "frame" with the median and the worst seconds, or "job" with its seconds, its longest stall and its
// peak memory. Usage: bench_window FILE TYPE FIRST LAST VALUE FILTER SEARCH. FIRST and LAST are the ends of a
// list. It edits FILE and saves it.

#include "proto/io/file_source.h"
#include "proto/schema/builtin.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/common/log.h"
#include "ui/problems/problem_watch.h"
#include "ui/safety/edit_guard.h"
#include "ui/shell/theme/theme.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QTimer>
#include <QTreeView>

#include <link.h>
#include <sys/mman.h>

#include <fstream>
#include <iostream>

namespace pg::test {
namespace {

constexpr int repeats = 21;

double secondsOn(const QElapsedTimer& clock) {
    return static_cast<double>(clock.nsecsElapsed()) / 1e9;
}

std::int64_t privateMemory() {
    std::ifstream status("/proc/self/status");
    std::int64_t kilobytes = 0;
    for (std::string word; status >> word && word != "RssAnon:";) {
    }
    status >> kilobytes;
    return kilobytes * 1024;
}

/// A virtual machine gives memory that stays free back to its host, and pays to get it again. That makes even
/// cp two to five times slower on a large file, while a small one finds enough that was in use just before.
void warmFreeMemory(qint64 size) {
    const std::string block(8 << 20, '.');
    Spool scratch;
    while (scratch.size() < size && scratch.write(block)) {
    }
}

/// The figures are for a warm cache, and a virtual machine may drop code from it that has not run yet.
void keepCodeInMemory() {
    const auto lock = [](dl_phdr_info* library, std::size_t, void*) {
        for (const auto& segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
            if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0 &&
                mlock(reinterpret_cast<const void*>(library->dlpi_addr + segment.p_vaddr), segment.p_memsz) !=
                    0)
                return 1;
        }
        return 0;
    };
    if (dl_iterate_phdr(lock, nullptr) != 0)
        qWarning("Stalls may include reading code from the disk. To rule that out, raise ulimit -l.");
}

/// A timer that is due every millisecond is late by as long as the event loop stalls.
class StallWatch {
public:
    StallWatch() {
        m_timer.setTimerType(Qt::PreciseTimer);
        m_timer.callOnTimeout([this] { tick(); });
        m_timer.start(1);
        m_sinceTick.start();
    }

    void tick() {
        longestStall = std::max(longestStall, secondsOn(m_sinceTick));
        if (m_ticks++ % 10 == 0)
            peakMemory = std::max(peakMemory, privateMemory());
        m_sinceTick.start();
    }

    double longestStall = 0;
    std::int64_t peakMemory = 0;

private:
    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    int m_ticks = 0;
};

class Driver {
public:
    explicit Driver(const QStringList& arguments)
        : m_file(arguments[1]), m_type(arguments[2]), m_first(arguments[3]), m_last(arguments[4]),
          m_value(arguments[5]), m_filter(arguments[6]), m_search(arguments[7]) {}

    void run() {
        job("index", [&] { open(); });
        navigate();
        edit();
        job("check", [] {});
        job("diff", [&] { m_window.trigger("pane.changes"); });
        writingJob("save", [&] { m_window.press(QKeySequence::Save); });
        job("search", [&] { enter("findBox", m_search); });
        m_window.press(Qt::Key_Escape);
        job("sizes", [&] { m_window.trigger("pane.sizes"); });
        tabulate();
        changeAll();
        undoAllAndReload();
        for (const char* pane : {"text", "hex", "references"})
            browseWith(pane);
        // The journal may still be catching up with the steps before, which would count towards this one.
        EditGuard::of(m_window.session()).keeper().unsavedSteps().wait();
        job("close", [&] { m_window.trigger("file.close"); });
        require(m_window.workspace().sessions().empty(), "The tab was not closed.");
    }

private:
    /// A step that did nothing would look very fast.
    void require(bool isDone, const char* otherwise) const {
        if (!isDone)
            qFatal("%s %s", otherwise, qPrintable(m_window.noticeText()));
    }

    Rope content() const { return m_window.session().root().snapshot().bytes(); }

    void open() {
        m_window.workspace().addOpenHook(
            [this](const QString&, OpenOptions& options) { options.typeName = m_type.toStdString(); });
        m_window.drop({m_file});
        m_window.goTo(m_last);
    }

    void navigate() {
        QTreeView& tree = m_window.tree();
        frames("scroll",
               [&](int i) { QTest::keyClick(&tree, i < repeats / 2 ? Qt::Key_PageUp : Qt::Key_PageDown); });
        m_window.goTo(m_last);
        frames("select", [&](int) { QTest::keyClick(&tree, Qt::Key_Up); });
        // A list of numbers has only its ranges to expand.
        if (!tree.model()->hasChildren(tree.currentIndex().siblingAtColumn(0))) {
            m_window.press(Qt::Key_Left);
            m_window.press(Qt::Key_Left);
        }
        frames(
            "expand", [&](int) { QTest::keyClick(&tree, Qt::Key_Right); },
            [&](int) {
                if (tree.isExpanded(tree.currentIndex().siblingAtColumn(0)))
                    m_window.press(Qt::Key_Left);
                m_window.press(Qt::Key_Up);
            });
    }

    void edit() {
        const auto untilChanged = [&](const std::function<void()>& act) {
            const Rope before = content();
            act();
            while (m_window.session().isEditing())
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            require(!content().isSameAs(before), "Nothing changed.");
        };
        writingJob("first-edit", [&] { m_window.setValue(m_value, "7"); });
        frames(
            "edit",
            [&](int) { untilChanged([] { QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return); }); },
            [&](int i) {
                m_window.press(Qt::Key_F2);
                m_window.type(QString::number(1000 + i * 997));
            });
        frames("undo",
               [&](int) { untilChanged([&] { QTest::keySequence(&m_window.tree(), QKeySequence::Undo); }); });
    }

    void tabulate() {
        m_window.goTo(m_first);
        job("table", [&] { m_window.trigger("view.asTable"); });
        QTableView& grid = *m_window.find<QTableView>("tableGrid");
        QScrollBar& bar = *grid.verticalScrollBar();
        const auto jump = [&](int i) { bar.setValue(bar.maximum() / repeats * (i * 8 % repeats)); };
        frames("table-scroll", jump);
        job("sort",
            [&] { QTest::mouseClick(grid.horizontalHeader()->viewport(), Qt::LeftButton, {}, {20, 5}); });
        frames("sorted-scroll", jump);
        QTest::mouseClick(grid.horizontalHeader()->viewport(), Qt::LeftButton, {}, {20, 5});
        job("filter", [&] { enter("tableFilter", m_filter); });
    }

    void changeAll() {
        m_window.trigger("pane.value");
        m_window.goTo(m_value);
        m_window.onDialog([](QWidget& dialog) {
            while (!dialog.findChild<QLabel*>("matchCount")->text().startsWith("Matches"))
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            QTest::keyClicks(dialog.findChild<QLineEdit*>("matchValue"), "300\r");
        });
        job("change-all", [&] { m_window.trigger("edit.changeMatches"); });
        require(m_window.session().isModified(), "Nothing changed.");
        job("diff-all", [&] { m_window.trigger("pane.changes"); });
        writingJob("save-all", [&] { m_window.press(QKeySequence::Save); });
        require(!m_window.session().isModified(), "The file was not saved.");
    }

    void undoAllAndReload() {
        m_window.trigger("view.bottomPanel"); // Or else the changes would be listed each time.
        job("undo-all", [&] { m_window.trigger("edit.undo"); });
        require(m_window.session().isModified(), "Nothing was undone.");
        job("redo-all", [&] { m_window.trigger("edit.redo"); });
        require(!m_window.session().isModified(), "Nothing was redone.");
        job("reload", [&] { m_window.trigger("file.reload"); });
        require(!m_window.session().document().history.nextUndo(), "The file was not reloaded.");
    }

    void browseWith(const std::string& pane) {
        m_window.goTo(m_last);
        job(pane, [&] { m_window.trigger(QString::fromStdString("pane." + pane)); });
        frames(pane + "-select", [&](int) { QTest::keyClick(&m_window.tree(), Qt::Key_Up); });
    }

    void enter(const QString& box, const QString& text) {
        auto* line = m_window.find<QLineEdit>(box);
        QTest::mouseClick(line, Qt::LeftButton);
        for (const QChar letter : text) {
            QTest::keyClick(line, letter.toLatin1());
            QCoreApplication::processEvents();
        }
        QTest::keyClick(line, Qt::Key_Return);
    }

    /// Times something until every job that it starts has ended.
    void job(const std::string& name, const std::function<void()>& act) {
        QElapsedTimer clock;
        clock.start();
        StallWatch watch;
        act();
        m_window.settle();
        // Left to its timer, the check after an edit would count towards whichever step is running by then.
        for (DocumentSession* session : m_window.workspace().sessions()) {
            if (ProblemWatch::of(*session).state() == ProblemWatch::State::Waiting)
                ProblemWatch::of(*session).checkNow();
        }
        m_window.settle();
        watch.tick();
        require(!QTest::currentTestFailed(), "A step could not be done.");
        std::cout << name << " job " << secondsOn(clock) << ' ' << watch.longestStall << ' '
                  << watch.peakMemory << '\n'
                  << std::flush;
    }

    void writingJob(const std::string& name, const std::function<void()>& act) {
        warmFreeMemory(QFileInfo(m_file).size() * 5 / 4);
        job(name, act);
    }

    /// Times an action until the window has been painted after it.
    void frames(const std::string& name, const std::function<void(int)>& act,
                const std::function<void(int)>& prepare = {}) {
        std::vector<double> seconds;
        for (int i = 0; i < repeats; ++i) {
            if (prepare)
                prepare(i);
            QElapsedTimer clock;
            clock.start();
            act(i);
            for (int turn = 0; turn < 2; ++turn) // A timer refreshes the panes, and then they paint.
                QCoreApplication::processEvents();
            seconds.push_back(secondsOn(clock));
            m_window.settle();
        }
        std::ranges::sort(seconds);
        std::cout << name << " frame " << seconds[repeats / 2] << ' ' << seconds.back() << '\n' << std::flush;
    }

    WindowFixture m_window;
    QString m_file;
    QString m_type;
    QString m_first;
    QString m_last;
    QString m_value;
    QString m_filter;
    QString m_search;
};

} // namespace
} // namespace pg::test

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    QApplication::setApplicationName("protoglass-bench"); // The fixture clears this name's settings.
    if (argc != 8)
        qFatal("Usage: bench_window FILE TYPE FIRST LAST VALUE FILTER SEARCH");
    qputenv("PROTOGLASS_PATIENCE_MINUTES", "30");
    pg::test::keepCodeInMemory();
    pg::startLogging();
    pg::commentedBuiltinSchemas(); // The program builds these while Qt starts.
    pg::installLook();
    pg::test::Driver(QApplication::arguments()).run();
    return 0;
}
