#pragma once

#include "tests/ui/support/window_fixture.h"

#include <QAbstractItemModelTester>
#include <QTableView>

namespace pg::test {

/// A window, with what the tests of the table, the search and the comparison all need.
class QueryFixture : public WindowFixture {
public:
    /// Puts the view's model under a model tester.
    QTableView& view(const QString& name) const;

    /// Opens the Table pane for a path in the tree.
    QTableView& tabulate(const QString& path);

    /// Clicks a line, types over its text and presses Enter.
    void enter(const QString& lineName, const QString& text);

    void clickCell(QTableView& view, int row, int column, Qt::KeyboardModifiers modifiers = {});
    void clickHeader(QHeaderView& header, int section, Qt::KeyboardModifiers modifiers = {});

    /// Says which item of the next menu to click, by how its text starts.
    void answerMenu(const QString& start);
    void rightClick(QWidget& widget, const QPoint& at);

    QString label(const QString& name) const;

    /// A value of the current document; empty when it is absent.
    std::string valueAt(const std::string& path) const;
};

int columnTitled(const QTableView& view, const QString& title);
QStringList columnTexts(const QTableView& view, int column);

} // namespace pg::test
