// Spreads a pass over a large node's pieces across threads. The chunks follow from the count alone,
// so the results do not depend on the number of threads.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace rekindle::bvh {

inline constexpr size_t min_chunk_size = 4096;

inline size_t chunk_count(size_t items) {
    return std::clamp<size_t>(items / min_chunk_size, 1, 128);
}

/// Calls `work(chunk, its_items)` for each chunk, as OpenMP tasks, and waits for them.
template <class T, class Work>
void for_each_chunk(std::span<T> items, const Work& work) {
    const size_t chunks = chunk_count(items.size());
#pragma omp taskloop default(shared) grainsize(1)
    for (size_t chunk = 0; chunk < chunks; ++chunk) {
        const size_t begin = items.size() * chunk / chunks;
        const size_t end = items.size() * (chunk + 1) / chunks;
        work(chunk, items.subspan(begin, end - begin));
    }
}

/// Adds every item to `tally`, which must be empty. It has `add(item)` and `merge(other_tally)`.
template <class T, class Tally>
void add_all(std::span<T> items, Tally& tally) {
    if (chunk_count(items.size()) == 1) {
        for (const T& item : items) tally.add(item);
        return;
    }
    std::vector<Tally> parts(chunk_count(items.size()), tally);
    for_each_chunk(items, [&](size_t chunk, std::span<T> part) {
        Tally own = tally;  // neighbours in `parts` would share cache lines
        for (const T& item : part) own.add(item);
        parts[chunk] = own;
    });
    for (const Tally& part : parts) tally.merge(part);
}

}  // namespace rekindle::bvh
