#include "tests/support/opened.h"
#include "tests/ui/support/window_fixture.h"
#include "ui/schema/schema_sources.h"

#include <QAction>
#include <QApplication>
#include <QFileDialog>
#include <QHeaderView>
#include <QLineEdit>
#include <QMessageBox>
#include <QRandomGenerator>
#include <QTableView>
#include <QTimer>
#include <QTreeView>

#include <set>

namespace pg {
namespace {

/// Does what a restless user would, in any order and without waiting for jobs.
class RestlessUser : public QObject {
public:
    explicit RestlessUser(quint32 seed) : m_random(seed), m_answers(seed) {
        connect(&m_dialogs, &QTimer::timeout, this, &RestlessUser::answerDialog);
        m_dialogs.start(1);
        for (const char* sample :
             {"model.ckpt.meta", "train.tfrecord", "projector_config.pbtxt", "constants.pb"})
            addFile(sample, test::readFile(test::projectPath(QString("resources/samples/") + sample)));
        addFile("wide.pb", wideGraph());
        addFile("login.bin", test::fromHex("e2 04 03 61 6e 6e e8 04 03"));
        writeSchema();
        m_app.drop({m_app.pathFor("login.proto")});
        watchEffects();
    }

    /// The kinds of action that have not been seen to take effect yet.
    QStringList untried() const { return {m_untried.begin(), m_untried.end()}; }

    void step() {
        static constexpr std::array moves{
            &RestlessUser::open,          &RestlessUser::clickRow,      &RestlessUser::expand,
            &RestlessUser::expand,        &RestlessUser::expand,        &RestlessUser::edit,
            &RestlessUser::typeSomething, &RestlessUser::undo,          &RestlessUser::sort,
            &RestlessUser::search,        &RestlessUser::changeType,    &RestlessUser::reloadSchema,
            &RestlessUser::closeTab,      &RestlessUser::runAnyCommand, &RestlessUser::runAnyCommand,
            &RestlessUser::runAnyCommand, &RestlessUser::runAnyCommand, &RestlessUser::runAnyCommand};
        if (workspace().current()) {
            (this->*pick(moves))();
        } else {
            open();
            m_app.settle();
        }
        QApplication::processEvents();
    }

    void undoEverything() {
        m_app.settle();
        for (DocumentSession* session : workspace().sessions()) {
            workspace().setCurrent(session);
            workspace().focusTree();
            m_app.settle();
            while (workspace().action("edit.undo")->isEnabled())
                m_app.trigger("edit.undo");
            QVERIFY2(session->root().snapshot().bytes().toString() == m_originals.at(session->path()),
                     qPrintable(session->title()));
        }
        for (const auto& [path, bytes] : m_originals)
            QVERIFY2(test::readFile(path) == bytes, qPrintable(path));
    }

private:
    /// Wide enough to be scanned, and large enough to be edited, in the background.
    static std::string wideGraph() {
        std::string graph = test::graphOf({}, 2 << 20);
        for (int node = 0; node < 4200; ++node)
            graph += test::wireField(1, test::wireField(1, "n" + std::to_string(node)));
        return test::graphOf({"conv", "relu"}) + graph;
    }

    Workspace& workspace() const { return m_app.workspace(); }
    SchemaSources& schemaSources() const { return *workspace().findChild<SchemaSources*>(); }

    template <typename Choices>
    typename Choices::value_type pick(const Choices& choices) {
        return *std::next(choices.begin(), m_random.bounded(static_cast<int>(choices.size())));
    }

    void addFile(const QString& name, const std::string& bytes) {
        test::writeFile(m_app.pathFor(name), bytes);
        m_originals[m_app.pathFor(name)] = bytes;
    }

    void writeSchema() {
        const std::string type = pick(std::array{"int32", "sint64", "repeated bool", "Login"});
        test::writeFile(m_app.pathFor("login.proto"),
                        "syntax = 'proto3'; message Login { string user = 76; " + type + " tries = 77; }");
    }

    void watchEffects() {
        connect(&workspace(), &Workspace::sessionAdded, this, [this](DocumentSession* session) {
            m_untried.erase("open");
            connect(session, &DocumentSession::contentChanged, this,
                    [this, session] { m_untried.erase(session->canRedo() ? "undo" : "edit"); });
            connect(session, &DocumentSession::highlightChanged, this, [this] { m_untried.erase("search"); });
        });
        connect(&workspace(), &Workspace::typeChosen, this, [this] { m_untried.erase("change type"); });
        connect(&schemaSources(), &SchemaSources::finished, this, [this] { m_untried.erase("reload"); });
    }

    /// Takes some choice from a list, and cancels anything else.
    void answerDialog() {
        QWidget* dialog = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                            : QApplication::activeModalWidget();
        if (!dialog)
            return;
        const bool isChoice = !qobject_cast<QFileDialog*>(dialog) && !qobject_cast<QMessageBox*>(dialog) &&
                              qobject_cast<QDialog*>(dialog);
        if (!isChoice || !dialog->focusWidget() || dialog->property("wasTried").toBool()) {
            dialog->close();
            return;
        }
        dialog->setProperty("wasTried", true);
        for (int steps = m_answers.bounded(4); steps > 0; --steps)
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Down);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    }

    void run(const char* actionId) { workspace().action(actionId)->trigger(); }

    void open() { workspace().open({pick(m_originals).first}); }
    void undo() { run("edit.undo"); }
    void changeType() { run("schema.chooseType"); }

    void clickRow() {
        const Qt::KeyboardModifier held = m_random.bounded(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier;
        QTest::mouseClick(m_app.tree().viewport(), Qt::LeftButton, held, {200, m_random.bounded(300)});
    }

    void expand() {
        QTreeView& tree = m_app.tree();
        const auto watching =
            connect(&tree, &QTreeView::expanded, this, [this] { m_untried.erase("expand"); });
        for (int steps = 1 + m_random.bounded(6); steps > 0; --steps)
            QTest::keyClick(&tree, m_random.bounded(3) == 0 ? Qt::Key_Down : Qt::Key_Right);
        disconnect(watching);
    }

    void typeSomething() {
        const QString text = pick(std::array{"1", "-7", "0.5", "conv", "true", "name"});
        if (QWidget* focus = m_app.window().focusWidget())
            QTest::keyClicks(focus, text);
        if (QWidget* focus = m_app.window().focusWidget())
            QTest::keyClick(focus, Qt::Key_Return);
    }

    void edit() {
        workspace().focusTree();
        run("edit.value");
        typeSomething();
    }

    void search() {
        run("edit.find");
        typeSomething();
    }

    void sort() {
        if (!m_app.find<QTableView>("tableGrid"))
            run("view.asTable");
        const auto* grid = m_app.find<QTableView>("tableGrid");
        QHeaderView* header = grid ? grid->horizontalHeader() : nullptr;
        if (!header || header->count() == 0)
            return run("view.asTable");
        connect(header, &QHeaderView::sectionClicked, this, [this] { m_untried.erase("sort"); });
        const int column = m_random.bounded(std::min(3, header->count()));
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(column) + header->sectionSize(column) / 2, 5});
    }

    void reloadSchema() {
        writeSchema();
        schemaSources().reload(schemaSources().all().front().where.path);
    }

    void closeTab() {
        if (workspace().sessions().size() < 2)
            return open();
        search();
        if (!JobBoard::instance().runs().empty())
            m_untried.erase("close during a job");
        workspace().discard(m_app.session());
    }

    /// Anything but what leaves the window, the fixture's folder or the document's history.
    void runAnyCommand() {
        static const QStringList groups{"edit.", "go.", "view.", "pane."};
        std::vector<QAction*> actions;
        for (QAction* action : m_app.window().actions() + m_app.tree().actions()) {
            const QString id = action->objectName();
            const auto isIn = [&](const QString& group) { return id.startsWith(group); };
            if (action->isEnabled() && std::ranges::any_of(groups, isIn) && id != "view.commands" &&
                !id.startsWith("view.theme"))
                actions.push_back(action);
        }
        std::ranges::sort(actions, {}, &QAction::objectName);
        pick(actions)->trigger();
    }

    QRandomGenerator m_random;
    QRandomGenerator m_answers;
    std::map<QString, std::string> m_originals;
    std::set<QString> m_untried{
        "open", "expand", "edit", "undo", "sort", "search", "reload", "change type", "close during a job"};
    test::WindowFixture m_app;
    QTimer m_dialogs;
};

} // namespace

/// It is most telling under ASan and TSan.
class RandomWalkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void leavesEveryEditUndoable_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(3, qEnvironmentVariableIntValue("PROTOGLASS_TEST_SEEDS")); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void leavesEveryEditUndoable() {
        QFETCH(int, seed);
        RestlessUser user(seed);
        for (int steps = 0; steps < 150 || (!user.untried().empty() && steps < 3000); ++steps)
            user.step();
        QCOMPARE(user.untried(), QStringList());
        user.undoEverything();

        // The window goes while whatever these started is still running.
        for (int steps = 0; steps < 10; ++steps)
            user.step();
    }
};

PG_TEST_SUITE(RandomWalkTest)

} // namespace pg

#include "random_walk_test.moc"
