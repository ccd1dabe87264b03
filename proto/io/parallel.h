#pragma once

#include "proto/io/result.h"

#include <functional>

namespace pg {

/// Runs `produce(i)` for every `i < count` on all cores, a few ahead at most, and `consume(i)` in order
/// on the calling thread. Stops early once `consume` returns false. Nested calls run on their own thread
/// alone. Some time after `consume(i)`, the thread that produced it may call `discard(i)`: memory that
/// another thread frees costs both a fight for the allocator's lock.
void runInOrder(
    Count count, const std::function<void(Count)>& produce, const std::function<bool(Count)>& consume,
    const std::function<void(Count)>& discard = [](Count) {});

/// As runInOrder, handing each product from `produce(i)` to `consume(product)`.
template <typename Produce, typename Consume>
void mapInOrder(Count count, const Produce& produce, const Consume& consume) {
    std::vector<std::optional<decltype(produce(Count{}))>> products(static_cast<std::size_t>(count));
    runInOrder(
        count, [&](Count i) { products[i].emplace(produce(i)); },
        [&](Count i) { return consume(std::move(*products[i])); }, [&](Count i) { products[i].reset(); });
}

} // namespace pg
