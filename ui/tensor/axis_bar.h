#pragma once

#include "ui/tensor/tensor_slice.h"

#include <QWidget>

class QComboBox;
class QGridLayout;
class QSpinBox;

namespace pg {

/// Chooses the axes of a slice, and its position on the others.
class AxisBar final : public QWidget {
    Q_OBJECT

public:
    AxisBar();

    void setSlice(const TensorSlice& slice);

Q_SIGNALS:
    void sliceChosen(const pg::TensorSlice& slice);

private:
    void rebuild();
    void chooseAxis(int TensorSlice::* chosen, int TensorSlice::* other, int axis);

    TensorSlice m_slice;
    QGridLayout* m_layout;
    QComboBox* m_rows;
    QComboBox* m_columns;
    std::vector<QSpinBox*> m_positions;
};

} // namespace pg
