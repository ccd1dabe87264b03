#pragma once

#include "ui/common/job.h"
#include "ui/tensor/tensor_model.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;
class QTabWidget;

namespace pg {

class AxisBar;
class HeatMap;
class HistogramChart;
class TensorGrid;
class TonedLabel;
class Workspace;

/// Everything that is shown of one tensor, wherever it is kept.
class TensorPanel final : public QWidget {
    Q_OBJECT

public:
    /// Without `setElement` it is read-only.
    explicit TensorPanel(Workspace& workspace, TensorModel::SetElement setElement = {});

    /// Keeps the axes and the place for a tensor of the same shape. `name` is suggested for its files.
    /// A null tensor is one that is still being read.
    void showTensor(const Result<TensorPtr>& tensor, const QString& name);

    /// Null when none is shown.
    const TensorPtr& tensor() const { return m_model->tensor(); }

    /// Beside Export.
    void addButton(QPushButton* button);

private:
    void showSlice(const TensorPtr& tensor, const TensorSlice& slice);
    void showRefusal(const QString& reason);
    void measure();
    void goToCell(Count row, Count column);
    void exportTensor();

    Workspace& m_workspace;
    QString m_name;
    TensorModel* m_model;
    TonedLabel* m_title;
    QPushButton* m_export;
    QBoxLayout* m_header;
    AxisBar* m_axes;
    QTabWidget* m_pages;
    TensorGrid* m_grid;
    HeatMap* m_heatMap;
    HistogramChart* m_histogram;
    TonedLabel* m_statistics;
    TonedLabel* m_refusal;
    Job m_measuring;
};

} // namespace pg
