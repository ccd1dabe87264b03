#pragma once

#include "proto/document/lens/series.h"
#include "ui/session/document_session.h"

#include <QPointer>
#include <QWidget>

class QComboBox;
class QLabel;
class QSlider;
class QStackedWidget;

namespace pg {

class HistogramChart;
class ImageGallery;
class SeriesPlot;

/// A log by tag and step: scalars as a plot, histograms and images one step at a time.
class SeriesView final : public QWidget {
    Q_OBJECT

public:
    SeriesView();

    /// Call it before loading another document.
    void clear();

    /// For a document that seriesLensOf() accepts.
    void load(DocumentSession& session);

private:
    void setSeries(std::vector<Series> series);
    const Series* currentSeries() const;
    void showSeries();
    Node showPoint(int index);
    void goToPoint(int index);

    QComboBox* m_tags;
    QStackedWidget* m_pages;
    SeriesPlot* m_plot;
    HistogramChart* m_histogram;
    ImageGallery* m_images;
    QLabel* m_hint;
    QSlider* m_steps;
    QLabel* m_point;
    QPointer<DocumentSession> m_session;
    Node m_root; ///< What the series were read from.
    std::vector<Series> m_series;
    Job m_job;
};

} // namespace pg
