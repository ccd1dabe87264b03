#include "tests/ui/query/query_fixture.h"

#include "proto/document/path/path.h"
#include "proto/query/shown_value.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

namespace pg::test {

QTableView& QueryFixture::view(const QString& name) const {
    auto* found = find<QTableView>(name);
    if (!found)
        qFatal("No visible view is named %s", qPrintable(name));
    if (!found->model()->findChild<QAbstractItemModelTester*>())
        new QAbstractItemModelTester(found->model(), found->model());
    return *found;
}

QTableView& QueryFixture::tabulate(const QString& path) {
    goTo(path);
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_T);
    return view("tableGrid");
}

void QueryFixture::enter(const QString& lineName, const QString& text) {
    click(find<QLineEdit>(lineName));
    press(QKeySequence::SelectAll);
    press(Qt::Key_Backspace);
    type(text);
    press(Qt::Key_Return);
}

void QueryFixture::clickCell(QTableView& view, int row, int column, Qt::KeyboardModifiers modifiers) {
    const QModelIndex index = view.model()->index(row, column);
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers, view.visualRect(index).center());
    view.setFocus();
    settle();
}

void QueryFixture::clickHeader(QHeaderView& header, int section, Qt::KeyboardModifiers modifiers) {
    const int along = header.sectionViewportPosition(section) + header.sectionSize(section) / 2;
    QTest::mouseClick(header.viewport(), Qt::LeftButton, modifiers,
                      header.orientation() == Qt::Horizontal ? QPoint(along, 5) : QPoint(5, along));
    header.parentWidget()->setFocus();
    settle();
}

void QueryFixture::answerMenu(const QString& start) {
    onDialog([start](QWidget& popup) {
        auto& menu = dynamic_cast<QMenu&>(popup);
        const QList<QAction*> actions = menu.actions();
        const auto wanted = std::ranges::find_if(
            actions, [&](const QAction* action) { return action->text().remove('&').startsWith(start); });
        if (wanted == actions.end()) {
            menu.close();
            QFAIL(qPrintable("The menu has no item " + start));
        }
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(*wanted).center());
    });
}

void QueryFixture::rightClick(QWidget& widget, const QPoint& at) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, widget.mapToGlobal(at));
    QApplication::sendEvent(&widget, &event);
    settle();
}

QString QueryFixture::label(const QString& name) const {
    const auto* found = find<QLabel>(name);
    return found ? found->text() : QString();
}

std::string QueryFixture::valueAt(const std::string& path) const {
    const Result<Node> node = nodeAt(session().document().root(), path);
    return node ? shownSummary(*node) : std::string();
}

int columnTitled(const QTableView& view, const QString& title) {
    for (int column = 0; column < view.model()->columnCount(); ++column) {
        if (view.model()->headerData(column, Qt::Horizontal) == title)
            return column;
    }
    return -1;
}

QStringList columnTexts(const QTableView& view, int column) {
    QStringList texts;
    for (int row = 0; row < view.model()->rowCount(); ++row)
        texts << view.model()->index(row, column).data().toString();
    return texts;
}

} // namespace pg::test
