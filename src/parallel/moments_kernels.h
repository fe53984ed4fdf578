#pragma once

#include "parallel/block_reduce.h"
#include "parallel/moments.h"

namespace rekindle {

/// The pairwise update of Chan, Golub and LeVeque, written so that `a` and `b` commute.
struct MergeMoments {
    using Result = Moments;

    RK_INLINE static Moments identity() { return {0, 0, 0}; }
    RK_INLINE static Moments combine(Moments a, Moments b) {
        if (a.count == 0) return b;
        if (b.count == 0) return a;
        const double count = a.count + b.count;
        const double gap = a.mean - b.mean;
        return {count, (a.count * a.mean + b.count * b.mean) / count,
                (a.squares + b.squares) + gap * gap * (a.count * b.count / count)};
    }
};

/// One thread's items, measured from the first of them. That origin lies among the data, so
/// little cancels, and no item costs a division as it would in Welford's update.
struct ShiftedSums {
    uint32_t count;
    double origin, sum, squares;

    RK_INLINE void add(float item) {
        if (count++ == 0) origin = item;
        const double offset = item - origin;
        sum += offset;
        squares += offset * offset;
    }

    RK_INLINE Moments moments() const {
        if (count == 0) return MergeMoments::identity();
        const double mean_offset = sum / count;
        return {double(count), origin + mean_offset, max(0.0, squares - sum * mean_offset)};
    }
};

/// Each block strides over the array, and stores the moments of its share.
struct BlockMoments {
    static constexpr const char* name = "moments";
    static constexpr uint32_t items_in_flight = 8;
    using Shared = WarpResults<MergeMoments>;

    const float* values;
    uint32_t size;
    Moments* of_block;

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& shared) const {
        const uint64_t tile_size = uint64_t(block.size()) * items_in_flight;
        PerThread<Block, ShiftedSums> sums;
        for (const Thread thread : block) sums[thread] = {};
        for (uint64_t first = block.index() * tile_size; first < size;
             first += block.count() * tile_size) {
            for (const Thread thread : block) add_items(sums[thread], first + thread, block.size());
        }
        block_reduce<MergeMoments>(
            block, shared, [&](Thread thread) { return sums[thread].moments(); },
            [&](Moments moments) { of_block[block.index()] = moments; });
    }

    RK_INLINE void add_items(ShiftedSums& sums, uint64_t first, uint64_t stride) const {
        float items[items_in_flight];
        RK_UNROLL
        for (uint32_t i = 0; i < items_in_flight; ++i) {
            items[i] = first + i * stride < size ? values[first + i * stride] : 0;
        }
        RK_UNROLL
        for (uint32_t i = 0; i < items_in_flight; ++i) {
            if (first + i * stride < size) sums.add(items[i]);
        }
    }
};

/// One block, with a thread for each of the first kernel's blocks.
struct TotalMoments {
    static constexpr const char* name = "moments (total)";
    using Shared = WarpResults<MergeMoments>;

    const Moments* of_block;
    uint32_t blocks;
    Moments* result;

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& shared) const {
        block_reduce<MergeMoments>(
            block, shared,
            [&](Thread i) { return i < blocks ? of_block[i] : MergeMoments::identity(); },
            [&](Moments moments) { *result = moments; });
    }
};

}  // namespace rekindle
