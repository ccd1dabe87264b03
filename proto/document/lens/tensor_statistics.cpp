#include "proto/document/lens/tensor_statistics.h"

#include "proto/io/parallel.h"

#include <QLocale>

#include <cmath>

namespace pg {
namespace {

constexpr Count stretchSize = 1 << 16;

/// Consecutive elements, each of which stands for `weight` of them.
struct Stretch {
    Count from = 0;
    Count count = 0;
    Count weight = 1;
};

/// Measures the first `distinct` elements in blocks on all cores, then the repeated tail as one element.
template <typename Measure, typename Add>
Status measureStretches(Count distinct, Count total, Progress& progress, const Measure& measure,
                        const Add& add) {

    const Count blocks = (distinct + stretchSize - 1) / stretchSize;
    mapInOrder(
        blocks + (total > distinct ? 1 : 0),
        [&](Count block) {
            const Count from = block * stretchSize;
            return measure(block < blocks ? Stretch{from, std::min(stretchSize, distinct - from)}
                                          : Stretch{distinct, 1, total - distinct});
        },
        [&](const auto& part) {
            add(part);
            return !progress.isCancelled();
        });
    return progress.isCancelled() ? Status(Error::cancelled()) : Status();
}

std::vector<double> numbersIn(const Tensor& tensor, const Stretch& stretch) {
    std::vector<double> numbers(stretch.count);
    tensor.type().approximate(tensor.elements(stretch.from, stretch.count), numbers.data());
    return numbers;
}

/// An integer element as an unsigned number of the same order and spacing.
std::uint64_t orderedBits(const ElementType& type, std::string_view element) {
    return type.toBits(element) ^ (type.kind == ElementType::Kind::Signed ? std::uint64_t{1} << 63 : 0);
}

/// Tells apart 64-bit integers that round to one double.
bool isExactlyLess(const Tensor& tensor, Count first, Count second) {
    return orderedBits(tensor.type(), tensor.element(first)) <
           orderedBits(tensor.type(), tensor.element(second));
}

void widenRange(TensorStatistics& all, const Tensor& tensor, double number, Count index) {
    const bool mayRound = std::abs(number) >= 0x1p53 && tensor.type().isInteger();
    if (all.minimumAt < 0 || number < all.minimum ||
        (mayRound && number == all.minimum && isExactlyLess(tensor, index, all.minimumAt))) {
        all.minimum = number;
        all.minimumAt = index;
    }
    if (all.maximumAt < 0 || number > all.maximum ||
        (mayRound && number == all.maximum && isExactlyLess(tensor, all.maximumAt, index))) {
        all.maximum = number;
        all.maximumAt = index;
    }
}

/// The counts and the range, with the mean of the stretch.
TensorStatistics surveyStretch(const Tensor& tensor, const Stretch& stretch) {
    TensorStatistics part;
    const std::vector<double> numbers = numbersIn(tensor, stretch);
    const double share = 1.0 / static_cast<double>(stretch.count); // Scaled first, a sum cannot overflow.
    for (Count i = 0; i < stretch.count; ++i) {
        const double number = numbers[i];
        if (!std::isfinite(number)) {
            (std::isnan(number) ? part.nans : part.infinities) += stretch.weight;
            continue;
        }
        if (number <= part.minimum || number >= part.maximum || part.finite == 0)
            widenRange(part, tensor, number, stretch.from + i);
        part.finite += stretch.weight;
        part.zeros += number == 0 ? stretch.weight : 0;
        part.mean += number * share;
    }
    if (part.finite > 0)
        part.mean *= static_cast<double>(stretch.count * stretch.weight) / static_cast<double>(part.finite);
    return part;
}

void addSurvey(TensorStatistics& all, const TensorStatistics& part, const Tensor& tensor) {
    all.nans += part.nans;
    all.infinities += part.infinities;
    all.zeros += part.zeros;
    if (part.finite == 0)
        return;
    all.finite += part.finite;
    const auto shareOf = [&](Count count) {
        return static_cast<double>(count) / static_cast<double>(all.finite);
    };
    widenRange(all, tensor, part.minimum, part.minimumAt);
    widenRange(all, tensor, part.maximum, part.maximumAt);
    all.mean = std::clamp(all.mean * shareOf(all.finite - part.finite) + part.mean * shareOf(part.finite),
                          all.minimum, all.maximum);
}

/// Integers get buckets of whole widths, since uneven ones would draw a comb.
std::vector<Bucket> emptyBuckets(const TensorStatistics& all, bool areIntegers) {
    constexpr double mostBuckets = 64;
    double width = all.maximum / mostBuckets - all.minimum / mostBuckets;
    double count = width > 0 ? mostBuckets : 1;
    if (areIntegers) {
        width = std::floor(width) + 1;
        count = std::min(mostBuckets, std::floor((all.maximum - all.minimum) / width) + 1);
    }
    std::vector<Bucket> buckets;
    double left = all.minimum;
    for (int i = 0; i < static_cast<int>(count); ++i, left += width)
        buckets.push_back({left, left + width});
    return buckets;
}

struct Spread {
    std::vector<Count> counts;
    double squares = 0; ///< Of the distances from the mean, in buckets.
};

Spread spreadOf(const Tensor& tensor, const Stretch& stretch, const TensorStatistics& all, double width) {
    Spread spread{std::vector<Count>(all.histogram.size())};
    const auto last = static_cast<double>(all.histogram.size() - 1);
    const double minimum = all.minimum / width;
    const double mean = all.mean / width;
    for (const double number : numbersIn(tensor, stretch)) {
        if (!std::isfinite(number))
            continue;
        const double scaled = number / width;
        spread.counts[static_cast<int>(std::clamp(scaled - minimum + 1e-9, 0.0, last))] += stretch.weight;
        spread.squares += (scaled - mean) * (scaled - mean);
    }
    spread.squares *= static_cast<double>(stretch.weight);
    return spread;
}

double distanceBetween(const ElementType& type, std::string_view before, const ElementType& otherType,
                       std::string_view after) {
    if (&type == &otherType && type.isInteger()) {
        const std::uint64_t first = orderedBits(type, before);
        const std::uint64_t second = orderedBits(type, after);
        return static_cast<double>(std::max(first, second) - std::min(first, second));
    }
    const auto partsOf = [](const ElementType& of, std::string_view element) -> std::pair<double, double> {
        if (of.kind != ElementType::Kind::Complex)
            return {of.approximate(element), 0};
        const ElementType& part = of.part();
        return {part.approximate(element.substr(0, part.width())),
                part.approximate(element.substr(part.width()))};
    };
    const auto [real, imaginary] = partsOf(type, before);
    const auto [otherReal, otherImaginary] = partsOf(otherType, after);
    if (&type != &otherType && imaginary == otherImaginary &&
        (real == otherReal || (std::isnan(real) && std::isnan(otherReal))))
        return 0;
    return imaginary == otherImaginary ? std::abs(real - otherReal)
                                       : std::hypot(real - otherReal, imaginary - otherImaginary);
}

TensorDifference differenceIn(const Tensor& before, const Tensor& after, const Stretch& stretch) {
    TensorDifference part;
    if (before.type().isString() || after.type().isString()) {
        for (Count i = stretch.from; i < stretch.from + stretch.count; ++i)
            part.differing += before.element(i) != after.element(i) ? stretch.weight : 0;
        return part;
    }
    const bool isOneType = &before.type() == &after.type();
    const std::string first = before.elements(stretch.from, stretch.count);
    const std::string second = after.elements(stretch.from, stretch.count);
    if (isOneType && first == second)
        return part;
    for (Count i = 0; i < stretch.count; ++i) {
        const auto one = std::string_view(first).substr(i * before.type().width(), before.type().width());
        const auto other = std::string_view(second).substr(i * after.type().width(), after.type().width());
        if (isOneType && one == other)
            continue;
        const double distance = distanceBetween(before.type(), one, after.type(), other);
        if (!isOneType && distance == 0)
            continue;
        part.differing += stretch.weight;
        if (std::isfinite(distance)) {
            part.measured += stretch.weight;
            part.largestDistance = std::max(part.largestDistance, distance);
            part.totalDistance += distance * static_cast<double>(stretch.weight);
        }
    }
    return part;
}

} // namespace

Result<TensorStatistics> statisticsOf(const Tensor& tensor, Progress& progress) {
    TensorStatistics all;
    if (tensor.type().isString())
        return all;
    progress.start(2 * tensor.distinctCount());
    PG_TRY(measureStretches(
        tensor.distinctCount(), tensor.count(), progress,
        [&](const Stretch& stretch) { return surveyStretch(tensor, stretch); },
        [&](const TensorStatistics& part) {
            addSurvey(all, part, tensor);
            progress.advance(stretchSize);
        }));
    if (all.finite == 0)
        return all;

    all.histogram = emptyBuckets(all, tensor.type().isInteger());
    const double firstWidth = all.histogram.front().right - all.histogram.front().left;
    const double width = firstWidth > 0 ? firstWidth : 1;
    double squares = 0;
    PG_TRY(measureStretches(
        tensor.distinctCount(), tensor.count(), progress,
        [&](const Stretch& stretch) { return spreadOf(tensor, stretch, all, width); },
        [&](const Spread& spread) {
            squares += spread.squares;
            progress.advance(stretchSize);
            for (std::size_t i = 0; i < spread.counts.size(); ++i)
                all.histogram[i].count += static_cast<double>(spread.counts[i]);
        }));
    all.deviation = width * std::sqrt(squares / static_cast<double>(all.finite));
    return all;
}

QString TensorDifference::describe() const {
    const QLocale digits(QLocale::English);
    QString text =
        (differing == 1 ? QObject::tr("%1 of %2 values differs") : QObject::tr("%1 of %2 values differ"))
            .arg(digits.toString(qint64{differing}), digits.toString(qint64{compared}));
    if (measured == 1)
        text += QObject::tr(", by %1").arg(largestDistance);
    else if (measured > 1)
        text += QObject::tr(", by at most %1 and on average %2")
                    .arg(largestDistance)
                    .arg(totalDistance / static_cast<double>(measured));
    if (measured > 0 && measured < differing)
        text += QObject::tr(" (%1 not finite)").arg(digits.toString(qint64{differing - measured}));
    return text;
}

Result<TensorDifference> differenceOf(const Tensor& before, const Tensor& after, Progress& progress) {
    TensorDifference all{before.count()};
    PG_TRY(measureStretches(
        std::max(before.distinctCount(), after.distinctCount()), before.count(), progress,
        [&](const Stretch& stretch) { return differenceIn(before, after, stretch); },
        [&](const TensorDifference& part) {
            all.differing += part.differing;
            all.measured += part.measured;
            all.largestDistance = std::max(all.largestDistance, part.largestDistance);
            all.totalDistance += part.totalDistance;
        }));
    return all;
}

} // namespace pg
