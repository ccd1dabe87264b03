#include "proto/document/lens.h"
#include "proto/document/lens/image.h"
#include "proto/document/lens/series.h"
#include "proto/lenses/support/nodes.h"
#include "proto/lenses/tensorflow/types.h"

namespace pg {
namespace {

constexpr Offset mostSummaryBytes = 1 << 18;

/// From an Event or a Summary with one value, that value; any other node stands for itself.
Node summaryValueOf(const Node& message) {
    const Node summary = message.child("summary");
    const Node values = (summary ? summary : message).child("value");
    return !values ? message : values.count() == 1 ? values.at(0) : Node();
}

std::string pluginOf(const Node& value) {
    return value.child("metadata").child("plugin_data").child("plugin_name").string();
}

std::vector<double> numbersOf(const Node& list) {
    std::vector<double> numbers;
    for (const Node& element : elementsOf(list)) {
        const Result<Value> value = element.value();
        numbers.push_back(value ? value->approximate() : 0);
    }
    return numbers;
}

/// The outermost limits are as large as a double goes, so the values' own range cuts them.
std::vector<Bucket> bucketsOfHistogramProto(const Node& histogram) {
    const std::vector<double> limits = numbersOf(histogram.child("bucket_limit"));
    const std::vector<double> counts = numbersOf(histogram.child("bucket"));
    const Fields fields(histogram);
    const auto least = std::bit_cast<double>(fields.integer("min"));
    const auto most = std::bit_cast<double>(fields.integer("max"));
    std::vector<Bucket> buckets;
    for (std::size_t i = 0; i < std::min(limits.size(), counts.size()); ++i)
        if (counts[i] > 0)
            buckets.push_back(
                {i == 0 ? least : std::max(least, limits[i - 1]), std::min(most, limits[i]), counts[i]});
    return buckets;
}

std::vector<Bucket> bucketsOfTensor(const Node& message) {
    constexpr Count mostBuckets = 10000;
    const Result<TensorPtr> opened = openTensor(message, {});
    if (!opened)
        return {};
    const Tensor& rows = **opened;
    if (rows.type().name != "float64" || rows.shape().size() != 2 || rows.shape()[1] != 3 ||
        rows.shape()[0] > mostBuckets)
        return {};
    const auto at = [&](Count index) { return rows.type().approximate(rows.element(index)); };
    std::vector<Bucket> buckets;
    for (Count i = 0; i < rows.count(); i += 3)
        buckets.push_back({at(i), at(i + 1), at(i + 2)});
    return buckets;
}

std::optional<double> scalarOf(const Node& value) {
    if (const Node simple = value.child("simple_value"); simple.isPresent()) {
        const Result<Value> number = simple.value();
        return number ? std::optional(number->approximate()) : std::nullopt;
    }
    const Node message = value.child("tensor");
    if (!message.isPresent() || message.size() > mostSummaryBytes)
        return std::nullopt;
    const Result<TensorPtr> tensor = openTensor(message, {});
    if (!tensor || (*tensor)->count() != 1 || (*tensor)->type().isString())
        return std::nullopt;
    return (*tensor)->type().approximate((*tensor)->element(0));
}

/// Sorts the values of a log into series.
class SeriesCollector {
public:
    void add(const Node& value, Series::Point point) {
        const std::string tag = value.child("tag").string();
        // TensorFlow 1 names the plugin on a tag's first value only.
        std::string& plugin = m_plugins[tag];
        plugin = plugin.empty() ? pluginOf(value) : plugin;
        if (value.child("image").isPresent() || plugin == "images")
            return append(tag, Series::Kind::Image, point);
        if (value.child("histo").isPresent() || plugin == "histograms")
            return append(tag, Series::Kind::Histogram, point);
        if (const std::optional<double> number =
                plugin.empty() || plugin == "scalars" ? scalarOf(value) : std::nullopt) {
            point.value = *number;
            append(tag, Series::Kind::Scalar, point);
        }
    }

    std::vector<Series> take() {
        std::vector<Series> all;
        for (auto& [key, points] : m_points)
            all.push_back({shortText(key.second), key.first, std::move(points)});
        return all;
    }

private:
    void append(const std::string& tag, Series::Kind kind, const Series::Point& point) {
        m_points[{kind, tag}].push_back(point);
    }

    std::map<std::string, std::string> m_plugins;
    std::map<std::pair<Series::Kind, std::string>, std::vector<Series::Point>> m_points;
};

/// The scalars, histograms and images of event files.
class TfEventLens final : public Lens, public SeriesLens, public HistogramLens, public ImageLens {
public:
    std::vector<std::string> subjects() const override {
        return inTfPackages({"Event", "Summary", "Summary.Value", "Summary.Image", "HistogramProto"});
    }

    Result<std::vector<Series>> series(const Node& stream, Progress& progress) const override {
        SeriesCollector collector;
        progress.start(stream.count());
        const bool isDone = stream.forEach([&](const Node& event) {
            const Count step = event.child("step").integer();
            if (event.flaw() == Flaw::None)
                for (const Node& value : elementsOf(event.child("summary").child("value")))
                    collector.add(value, {step, 0, event.index(), value.index()});
            progress.advance(1);
            return !progress.isCancelled();
        });
        return isDone ? Result<std::vector<Series>>(collector.take()) : Error::cancelled();
    }

    Node nodeOf(const Node& stream, const Series::Point& point) const override {
        return stream.at(point.record).child("summary").child("value").at(point.part);
    }

    std::vector<Bucket> buckets(const Node& message) const override {
        const Node value = message.size() > mostSummaryBytes ? Node() : summaryValueOf(message);
        if (const Node histogram = value.child("bucket") ? value : value.child("histo");
            histogram.isPresent())
            return bucketsOfHistogramProto(histogram);
        const std::string plugin = pluginOf(value);
        const Node tensor = value.child("tensor");
        return tensor.isPresent() && (plugin.empty() || plugin == "histograms") ? bucketsOfTensor(tensor)
                                                                                : std::vector<Bucket>();
    }

    std::vector<Node> imageValues(const Node& message, Count most) const override {
        const Node value = summaryValueOf(message);
        const Node image = value.child("image").isPresent() ? value.child("image") : value;
        if (const Node encoded = image.child("encoded_image_string"); encoded.isPresent())
            return {encoded};
        // TensorFlow 2 puts the width and the height first.
        constexpr Count sizes = 2;
        return elementsOf(value.child("tensor").child("string_val"), most + sizes);
    }
};

} // namespace

std::shared_ptr<const Lens> makeTfEventLens() {
    return std::make_shared<const TfEventLens>();
}

} // namespace pg
