#include "proto/document/check.h"
#include "proto/document/convert/transcode.h"
#include "proto/document/scan/item.h"

#include <QStringList>

namespace pg {
namespace {

QString describeLoss(Losses::Kind kind, Count count) {
    const bool isOne = count == 1;
    switch (kind) {
    case Losses::UnknownField:
        return isOne ? QObject::tr("1 field that the schema does not know")
                     : QObject::tr("%L1 fields that the schema does not know").arg(count);
    case Losses::NanPayload:
        return isOne ? QObject::tr("the payload of 1 NaN")
                     : QObject::tr("the payloads of %L1 NaNs").arg(count);
    case Losses::BadValue:
        return isOne ? QObject::tr("1 value that is not valid")
                     : QObject::tr("%L1 values that are not valid").arg(count);
    default: return isOne ? QObject::tr("1 damaged part") : QObject::tr("%L1 damaged parts").arg(count);
    }
}

Location placeOf(const Node& source, Offset at) {
    if (source.body().span.rope != &source.snapshot().bytes())
        at = source.range().begin;
    Location where{.offset = at, .path = QString::fromStdString(source.locate(at).path())};
    if (source.snapshot().syntax() == Syntax::Text)
        addLinesAndColumns(source.snapshot().bytes(), std::array{&where});
    return where;
}

} // namespace

void Losses::add(Kind kind, Offset at) {
    if (tallies[kind].count++ == 0)
        tallies[kind].first = at;
}

void Losses::add(const Losses& later) {
    for (std::size_t kind = 0; kind < tallies.size(); ++kind) {
        if (tallies[kind].count == 0)
            tallies[kind].first = later.tallies[kind].first;
        tallies[kind].count += later.tallies[kind].count;
    }
}

bool Losses::empty() const {
    return std::ranges::all_of(tallies, [](const Tally& tally) { return tally.count == 0; });
}

Error Losses::toError(const Node& source) const {
    QStringList parts;
    for (std::size_t kind = 0; kind < tallies.size(); ++kind) {
        const Tally& tally = tallies[kind];
        if (tally.count > 0) {
            const QString pattern =
                tally.count == 1 ? QObject::tr("%1 (%2)") : QObject::tr("%1 (the first: %2)");
            parts << pattern.arg(describeLoss(static_cast<Kind>(kind), tally.count),
                                 placeOf(source, tally.first).describe());
        }
    }
    return {Error::Kind::Loss, QObject::tr("Converting would lose %1.").arg(parts.join("; "))};
}

} // namespace pg
