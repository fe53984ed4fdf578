#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace rekindle {

struct IndexRange {
    uint32_t first = 0, count = 0;

    uint32_t end() const { return first + count; }
    bool contains(uint32_t index) const { return index - first < count; }
};

template <class Vector>
auto slice(Vector& values, IndexRange range) {
    return std::span(values).subspan(range.first, range.count);
}

/// The unused ranges of an array whose entries must stay where they are.
class FreeRanges {
public:
    /// The start of the first gap that holds `count` entries, or else `array_size`.
    uint32_t take(size_t count, size_t array_size) {
        const auto gap =
            std::ranges::find_if(gaps_, [&](IndexRange free) { return free.count >= count; });
        if (gap == gaps_.end()) return uint32_t(array_size);
        const uint32_t first = gap->first;
        *gap = {uint32_t(first + count), uint32_t(gap->count - count)};
        if (gap->count == 0) gaps_.erase(gap);
        return first;
    }

    /// Joins the range to its neighbours.
    void give_back(IndexRange range) {
        if (range.count == 0) return;
        auto next = std::ranges::lower_bound(gaps_, range.first, {}, &IndexRange::first);
        if (next != gaps_.end() && next->first == range.end()) {
            range.count += next->count;
            next = gaps_.erase(next);
        }
        if (next != gaps_.begin() && next[-1].end() == range.first) {
            next[-1].count += range.count;
        } else {
            gaps_.insert(next, range);
        }
    }

private:
    std::vector<IndexRange> gaps_;  ///< in order
};

}  // namespace rekindle
