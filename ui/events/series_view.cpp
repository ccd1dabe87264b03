#include "ui/events/series_view.h"

#include "ui/common/look.h"
#include "ui/events/series_plot.h"
#include "ui/viewers/histogram_chart.h"
#include "ui/viewers/image_gallery.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QStackedWidget>

namespace pg {

SeriesView::SeriesView()
    : m_tags(new QComboBox), m_pages(new QStackedWidget), m_plot(new SeriesPlot),
      m_histogram(new HistogramChart), m_images(new ImageGallery), m_hint(hintLabel({})),
      m_steps(new QSlider(Qt::Horizontal)), m_point(plainLabel()) {
    m_tags->setObjectName("seriesTags");
    m_tags->setAccessibleName(tr("Tag"));
    m_tags->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_tags->setMaxVisibleItems(24);
    m_steps->setAccessibleName(tr("Step"));
    m_point->setObjectName("seriesPoint");
    m_point->setMinimumWidth(fontMetrics().horizontalAdvance("step 000000: -0.000000"));
    // In the order of Series::Kind.
    for (QWidget* page : std::initializer_list<QWidget*>{m_plot, m_histogram, m_images, m_hint})
        m_pages->addWidget(page);

    auto* footer = new QHBoxLayout;
    footer->addWidget(m_steps, 1);
    footer->addWidget(m_point);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_tags);
    layout->addWidget(m_pages, 1);
    layout->addLayout(footer);
    setFocusProxy(m_tags);

    connect(m_tags, &QComboBox::currentIndexChanged, this, &SeriesView::showSeries);
    connect(m_plot, &SeriesPlot::chosen, this, &SeriesView::goToPoint);
    connect(m_steps, &QSlider::valueChanged, this, &SeriesView::goToPoint);
}

void SeriesView::clear() {
    m_job.abandon();
    m_root = {};
    m_hint->setText(tr("Reading the log…"));
    setSeries({});
}

void SeriesView::load(DocumentSession& session) {
    m_session = &session;
    const Node root = session.document().root();
    m_job.start(
        tr("Reading the log"),
        [root](Progress& progress) { return seriesLensOf(root)->series(root, progress); },
        [this, root](Result<std::vector<Series>> series) {
            m_root = root;
            m_hint->setText(series ? tr("This log has no scalars, histograms or images.")
                                   : series.error().message);
            setSeries(series ? std::move(*series) : std::vector<Series>());
        });
}

void SeriesView::setSeries(std::vector<Series> series) {
    const QSignalBlocker quiet(m_tags);
    const QString chosen = m_tags->currentText();
    const QStringList kinds{QString(), tr(" (histogram)"), tr(" (image)")};
    m_plot->setPoints({});
    m_series = std::move(series);
    m_tags->clear();
    for (const Series& each : m_series)
        m_tags->addItem(each.tag + kinds[static_cast<int>(each.kind)]);
    m_tags->setCurrentIndex(std::max(0, m_tags->findText(chosen)));
    showSeries();
}

const Series* SeriesView::currentSeries() const {
    return m_tags->currentIndex() < 0 ? nullptr : &m_series[m_tags->currentIndex()];
}

void SeriesView::showSeries() {
    const Series* series = currentSeries();
    for (QWidget* control : std::initializer_list<QWidget*>{m_tags, m_steps, m_point})
        control->setVisible(series != nullptr);
    if (!series)
        return m_pages->setCurrentWidget(m_hint);
    m_pages->setCurrentIndex(static_cast<int>(series->kind));
    m_plot->setPoints(series->points);
    showPoint(static_cast<int>(series->points.size()) - 1);
}

Node SeriesView::showPoint(int index) {
    const Series& series = *currentSeries();
    const Series::Point& point = series.points[index];
    Node node = seriesLensOf(m_root)->nodeOf(m_root, point);
    const QSignalBlocker quiet(m_steps);
    m_steps->setMaximum(static_cast<int>(series.points.size()) - 1);
    m_steps->setValue(index);
    m_plot->setCurrent(index);
    m_point->setText(series.kind == Series::Kind::Scalar ? tr("step %1: %2").arg(point.step).arg(point.value)
                                                         : tr("step %1").arg(point.step));
    if (series.kind == Series::Kind::Histogram)
        m_histogram->setBuckets(histogramIn(node));
    else if (series.kind == Series::Kind::Image)
        m_images->showImagesIn(node);
    return node;
}

void SeriesView::goToPoint(int index) {
    const Node node = showPoint(index);
    if (m_session && !m_job.isRunning())
        m_session->revealPath(node.path(), sender() == m_plot ? DocumentSession::Visit::Jump
                                                              : DocumentSession::Visit::Follow);
}

} // namespace pg
