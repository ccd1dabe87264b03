#include "ui/tensor/tensor_panel.h"

#include "proto/document/lens/npy.h"
#include "proto/io/atomic_file.h"
#include "proto/query/tensor_csv.h"
#include "ui/common/dialogs.h"
#include "ui/common/toned_label.h"
#include "ui/shell/workspace.h"
#include "ui/tensor/axis_bar.h"
#include "ui/tensor/heat_map.h"
#include "ui/tensor/tensor_grid.h"
#include "ui/viewers/histogram_chart.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>
#include <QTabWidget>

namespace pg {
namespace {

QString describeStatistics(const Tensor& tensor, const TensorStatistics& all) {
    const auto extreme = [&](double number, Count index) {
        return tensor.type().isInteger() ? QString::fromStdString(tensor.type().format(tensor.element(index)))
                                         : QString::number(number);
    };
    const QString counts =
        TensorPanel::tr("NaN %1 · inf %2 · zero %3")
            .arg(formatCount(all.nans), formatCount(all.infinities), formatCount(all.zeros));
    if (all.finite == 0)
        return counts;
    const QString range = TensorPanel::tr("min %1 · max %2 · mean %3 · deviation %4")
                              .arg(extreme(all.minimum, all.minimumAt), extreme(all.maximum, all.maximumAt),
                                   QString::number(all.mean), QString::number(all.deviation));
    const bool isComplex = tensor.type().kind == ElementType::Kind::Complex;
    return (isComplex ? TensorPanel::tr("Magnitudes: %1").arg(range) : range) + '\n' + counts;
}

QString describeTensor(const Tensor& tensor) {
    QString text = tensor.describe();
    if (tensor.shape().size() != 1 && tensor.count() != 1)
        text += TensorPanel::tr(" · %1 values").arg(formatCount(tensor.count()));
    return tensor.isReadOnly() ? text + TensorPanel::tr(" · read-only") : text;
}

} // namespace

TensorPanel::TensorPanel(Workspace& workspace, TensorModel::SetElement setElement)
    : m_workspace(workspace), m_model(new TensorModel(std::move(setElement), this)),
      m_title(new TonedLabel(std::nullopt)), m_export(new QPushButton(tr("Export…"))),
      m_header(new QHBoxLayout), m_axes(new AxisBar), m_pages(new QTabWidget),
      m_grid(new TensorGrid(*m_model)), m_heatMap(new HeatMap), m_histogram(new HistogramChart),
      m_statistics(new TonedLabel(Tone::Muted)), m_refusal(new TonedLabel(Tone::Error)) {
    m_title->setObjectName("tensorTitle");
    m_statistics->setObjectName("tensorStatistics");
    m_refusal->setObjectName("tensorRefusal");
    m_pages->setDocumentMode(true);
    m_pages->setTabPosition(QTabWidget::South);
    m_pages->addTab(m_grid, tr("Grid"));
    m_pages->addTab(m_heatMap, tr("Heat Map"));
    m_pages->addTab(m_histogram, tr("Histogram"));

    m_header->addWidget(m_title, 1);
    m_header->addWidget(m_export);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(m_header);
    layout->addWidget(m_axes);
    layout->addWidget(m_refusal);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_statistics);
    layout->addStretch();
    setFocusProxy(m_grid);

    connect(m_axes, &AxisBar::sliceChosen, this,
            [this](const TensorSlice& slice) { showSlice(tensor(), slice); });
    connect(m_model, &TensorModel::refusalChanged, this, &TensorPanel::showRefusal);
    connect(m_heatMap, &HeatMap::clicked, this, &TensorPanel::goToCell);
    connect(m_export, &QPushButton::clicked, this, &TensorPanel::exportTensor);
    showTensor(TensorPtr(), {});
}

void TensorPanel::addButton(QPushButton* button) {
    m_header->insertWidget(1, button);
}

void TensorPanel::showTensor(const Result<TensorPtr>& tensor, const QString& name) {
    const TensorPtr shown = tensor ? *tensor : nullptr;
    const Dimensions shape = shown ? shown->shape() : Dimensions();
    const bool hasNumbers = shown && !shown->type().isString();
    m_name = name;
    m_title->setText(shown ? describeTensor(*shown) : tensor ? tr("Reading…") : QString());
    m_export->setVisible(shown != nullptr);
    m_pages->setVisible(shown != nullptr);
    m_pages->setTabEnabled(m_pages->indexOf(m_heatMap), hasNumbers || !shown);
    m_pages->setTabEnabled(m_pages->indexOf(m_histogram), hasNumbers || !shown);
    showRefusal(tensor ? QString() : tensor.error().message);
    if (!shown || !this->tensor() || &shown->type() != &this->tensor()->type())
        m_model->show(nullptr, m_model->slice());
    showSlice(shown, shape == m_model->slice().shape ? m_model->slice() : TensorSlice::of(shape));
    measure();
}

void TensorPanel::showSlice(const TensorPtr& tensor, const TensorSlice& slice) {
    m_axes->setSlice(slice);
    m_heatMap->setSlice(tensor && !tensor->type().isString() ? tensor : nullptr, slice);
    m_model->show(tensor, slice);
}

void TensorPanel::showRefusal(const QString& reason) {
    m_refusal->setText(reason);
    m_refusal->setVisible(!reason.isEmpty());
}

void TensorPanel::measure() {
    m_measuring.abandon();
    m_histogram->setBuckets({});
    const bool hasNumbers = tensor() && !tensor()->type().isString();
    m_statistics->setText(hasNumbers ? tr("Measuring…\n") : QString());
    if (!hasNumbers)
        return;
    m_measuring.start(
        tr("Measuring the tensor"),
        [shown = tensor()](Progress& progress) { return statisticsOf(*shown, progress); },
        [this](const Result<TensorStatistics>& all) {
            m_statistics->setText(all ? describeStatistics(*tensor(), *all) : QString());
            m_histogram->setBuckets(all ? all->histogram : std::vector<Bucket>());
        });
}

void TensorPanel::goToCell(Count row, Count column) {
    TensorSlice slice = m_model->slice();
    for (const auto& [axis, place] : {std::pair(slice.rowAxis, row), std::pair(slice.columnAxis, column)})
        if (axis >= 0)
            slice.position[axis] = place - place % TensorSlice::pageSize;
    showSlice(tensor(), slice);
    m_pages->setCurrentWidget(m_grid);
    const QModelIndex cell = m_model->index(static_cast<int>(row % TensorSlice::pageSize),
                                            static_cast<int>(column % TensorSlice::pageSize));
    m_grid->setCurrentIndex(cell);
    m_grid->scrollTo(cell, QAbstractItemView::PositionAtCenter);
    m_grid->setFocus();
}

void TensorPanel::exportTensor() {
    const TensorPtr shown = tensor();
    const QString csvFilter = tr("CSV (*.csv)");
    QString filter;
    const QString name = QString(m_name).replace(QRegularExpression(R"([^\w-]+)"), "_").left(80);
    const QString path = askSavePath(this, tr("Export Tensor"), name + ".npy",
                                     tr("NumPy array (*.npy)") + ";;" + csvFilter, &filter);
    if (path.isEmpty() || !shown)
        return;
    const bool asCsv =
        path.endsWith(".csv", Qt::CaseInsensitive) || (filter == csvFilter && !path.endsWith(".npy"));
    const auto write = [shown, path, asCsv](Progress& progress) {
        return writeAtomically(path, [&](Sink& sink) {
            return asCsv ? writeTensorCsv(*shown, sink, progress) : writeNpy(*shown, sink, progress);
        });
    };
    startJobFor(m_workspace, tr("Exporting the tensor"), write,
                [&workspace = m_workspace, path](const Status& status) {
                    if (status)
                        workspace.showStatus(tr("Exported %1").arg(QFileInfo(path).fileName()));
                    else
                        workspace.notices().postError(status.error());
                });
}

} // namespace pg
