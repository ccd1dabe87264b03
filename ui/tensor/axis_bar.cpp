#include "ui/tensor/axis_bar.h"

#include <QComboBox>
#include <QGridLayout>
#include <QSpinBox>

namespace pg {
namespace {
constexpr int controlsInRow = 4;
constexpr int mostAxesOffered = 32;
} // namespace

AxisBar::AxisBar() : m_layout(new QGridLayout(this)), m_rows(new QComboBox), m_columns(new QComboBox) {
    m_rows->setObjectName("rowAxis");
    m_rows->setAccessibleName(tr("Axis of the rows"));
    m_columns->setObjectName("columnAxis");
    m_columns->setAccessibleName(tr("Axis of the columns"));
    m_layout->setContentsMargins({});
    m_layout->addWidget(m_rows, 0, 0, 1, controlsInRow / 2);
    m_layout->addWidget(m_columns, 0, controlsInRow / 2, 1, controlsInRow / 2);
    for (int column = 0; column < controlsInRow; ++column)
        m_layout->setColumnStretch(column, 1);
    rebuild();
    connect(m_rows, &QComboBox::activated, this,
            [this](int axis) { chooseAxis(&TensorSlice::rowAxis, &TensorSlice::columnAxis, axis); });
    connect(m_columns, &QComboBox::activated, this,
            [this](int axis) { chooseAxis(&TensorSlice::columnAxis, &TensorSlice::rowAxis, axis); });
}

void AxisBar::setSlice(const TensorSlice& slice) {
    if (slice == m_slice)
        return;
    m_slice = slice;
    rebuild();
}

void AxisBar::chooseAxis(int TensorSlice::* chosen, int TensorSlice::* other, int axis) {
    if (m_slice.*other == axis)
        m_slice.*other = m_slice.*chosen;
    m_slice.*chosen = axis;
    m_slice.position[axis] = 0;
    rebuild();
    Q_EMIT sliceChosen(m_slice);
}

void AxisBar::rebuild() {
    qDeleteAll(std::exchange(m_positions, {}));
    m_rows->clear();
    m_columns->clear();
    const auto rank = static_cast<int>(m_slice.shape.size());
    for (int axis = 0; axis < std::min(rank, mostAxesOffered); ++axis) {
        const Count size = m_slice.shape[axis];
        m_rows->addItem(tr("Rows: axis %1 (%L2)").arg(axis).arg(size));
        m_columns->addItem(tr("Columns: axis %1 (%L2)").arg(axis).arg(size));
        const bool isShown = axis == m_slice.rowAxis || axis == m_slice.columnAxis;
        if (size <= (isShown ? TensorSlice::pageSize : 1))
            continue;
        auto* box = new QSpinBox;
        box->setObjectName(QStringLiteral("axis%1").arg(axis));
        box->setPrefix(isShown ? tr("axis %1 from ").arg(axis) : tr("axis %1 at ").arg(axis));
        box->setAccessibleName(box->prefix());
        box->setMaximum(static_cast<int>(std::min<Count>(size - 1, std::numeric_limits<int>::max())));
        box->setSingleStep(isShown ? TensorSlice::pageSize : 1);
        box->setValue(static_cast<int>(m_slice.position[axis]));
        const auto place = static_cast<int>(m_positions.size());
        m_layout->addWidget(box, 1 + place / controlsInRow, place % controlsInRow);
        m_positions.push_back(box);
        connect(box, &QSpinBox::valueChanged, this, [this, axis](int position) {
            m_slice.position[axis] = position;
            Q_EMIT sliceChosen(m_slice);
        });
    }
    m_rows->setCurrentIndex(m_slice.rowAxis);
    m_columns->setCurrentIndex(m_slice.columnAxis);
    m_rows->setVisible(rank > 1);
    m_columns->setVisible(rank > 1);
    setVisible(rank > 1 || !m_positions.empty());
}

} // namespace pg
