#pragma once

#include <QTableView>

namespace pg {

class TensorModel;

/// The table of a TensorModel, which copies its selection as a spreadsheet takes it.
class TensorGrid final : public QTableView {
    Q_OBJECT

public:
    explicit TensorGrid(TensorModel& model);

private:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void fitColumns();
    void copySelection() const;

    TensorModel& m_model;
};

} // namespace pg
