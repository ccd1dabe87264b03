#pragma once

#include "proto/io/parallel.h"
#include "proto/io/progress.h"

namespace pg {

/// Cuts `0 <= i < count` into stretches, runs `produce(from, to)` on all cores, and hands each product to
/// `consume` in order on the calling thread, until that returns false.
template <typename Produce, typename Consume>
void mapChunks(Count count, Count chunkSize, const Produce& produce, const Consume& consume) {
    mapInOrder(
        (count + chunkSize - 1) / chunkSize,
        [&](Count chunk) { return produce(chunk * chunkSize, std::min(count, (chunk + 1) * chunkSize)); },
        consume);
}

/// As mapChunks() for steps that can fail: `produce` gives a Result and `consume` a Status. Advances the
/// progress by one for each index.
template <typename Produce, typename Consume>
Status tryChunks(Count count, Count chunkSize, Progress& progress, const Produce& produce,
                 const Consume& consume) {
    Status status;
    mapChunks(
        count, chunkSize,
        [&](Count from, Count to) {
            progress.advance(to - from);
            return produce(from, to);
        },
        [&](auto product) {
            if (progress.isCancelled())
                status = Error::cancelled();
            else
                status = product ? consume(*std::move(product)) : Status(product.error());
            return status.ok();
        });
    return status;
}

inline Status unlessCancelled(const Progress& progress) {
    return progress.isCancelled() ? Status(Error::cancelled()) : Status();
}

} // namespace pg
