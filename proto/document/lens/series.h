#pragma once

#include "proto/document/lens/tensor_statistics.h"

namespace pg {

/// What a log recorded under one tag.
struct Series {
    enum class Kind : std::uint8_t { Scalar, Histogram, Image };

    struct Point {
        Count step = 0;
        double value = 0; ///< Of a scalar.
        Count record = 0;
        Count part = 0; ///< Which of the record's values it is.
    };

    QString tag;
    Kind kind = Kind::Scalar;
    std::vector<Point> points; ///< In the order of the file.
};

/// A skill: reads a stream of its subject as a log.
class SeriesLens {
public:
    virtual ~SeriesLens() = default;

    virtual Result<std::vector<Series>> series(const Node& stream, Progress& progress) const = 0;
    virtual Node nodeOf(const Node& stream, const Series::Point& point) const = 0;
};

/// A skill: reads a message as a histogram.
class HistogramLens {
public:
    virtual ~HistogramLens() = default;

    /// Empty when it is none. Must be quick.
    virtual std::vector<Bucket> buckets(const Node& message) const = 0;
};

/// Null unless the root is a stream that a lens reads as a log.
const SeriesLens* seriesLensOf(const Node& root);

/// Empty for a node that is no histogram.
std::vector<Bucket> histogramIn(const Node& node);

} // namespace pg
