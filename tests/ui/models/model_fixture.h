#pragma once

#include "tests/support/lensed.h"
#include "tests/ui/query/query_fixture.h"

#include <QTabBar>
#include <QTreeView>

namespace pg::test {

/// A window, with what the tests of the views of models all need.
class ModelFixture : public QueryFixture {
public:
    /// Clicks the row of a list of links that has a label, and gives its second column.
    QString clickLink(const QString& listName, const QString& label) {
        auto* list = find<QTreeView>(listName);
        if (!list)
            return QStringLiteral("no such list");
        const QAbstractItemModelTester tester(list->model());
        const QModelIndex row = list->model()
                                    ->match(list->model()->index(0, 0), Qt::DisplayRole, label, 1,
                                            Qt::MatchExactly | Qt::MatchRecursive)
                                    .value(0);
        QString detail = row.isValid() ? row.siblingAtColumn(1).data().toString() : "no such row";
        list->scrollTo(row);
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {}, list->visualRect(row).center());
        settle();
        return detail;
    }

    /// Clicks the last visible tab with a title, which is the innermost.
    void clickTab(const QString& title) {
        std::pair<QTabBar*, int> found;
        for (QTabBar* tabs : window().findChildren<QTabBar*>())
            for (int i = 0; i < tabs->count(); ++i)
                if (tabs->isVisible() && tabs->tabText(i) == title)
                    found = {tabs, i};
        QVERIFY2(found.first, qPrintable("No tab says " + title));
        QTest::mouseClick(found.first, Qt::LeftButton, {}, found.first->tabRect(found.second).center());
        settle();
    }
};

} // namespace pg::test
