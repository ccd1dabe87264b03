#pragma once

#include <QTableView>

namespace pg {

/// A plain list of results in columns, which costs the same for any number of rows.
class ResultView : public QTableView {
public:
    /// `shares` are the columns' relative widths.
    ResultView(const QString& accessibleName, QAbstractItemModel* model, std::vector<int> shares,
               QWidget* parent = nullptr);

    /// A column with no share is hidden.
    void setShare(int column, int share);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void shareWidth();

    std::vector<int> m_shares;
};

} // namespace pg
