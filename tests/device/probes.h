// Kernels that record what the Warp and Block layers tell each thread.
#pragma once

#include "core/math.h"
#include "device/atomic.h"
#include "device/block.h"

namespace rekindle::test {

/// Not a whole number of words, so that a shuffle must handle the rest.
struct Triple {
    uint16_t parts[3];
};

struct LaneRecord {
    uint32_t warp, warps;
    uint32_t positive_lanes, positive_before;
    float sum;
    uint32_t shuffled, neighbour, ticket;
};

/// Holds `reciprocal` and `sqrt` against the device's IEEE operations, on `count` floats a thread.
struct DivisionProbe {
    static constexpr const char* name = "division probe";

    uint32_t count;
    uint32_t* wrong;  ///< reciprocals, and then roots

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        const auto differ = [](float a, float b) {
            return float_bits(a) != float_bits(b) && (abs(a) <= infinity || abs(b) <= infinity);
        };
        for (const Lane lane : warp) {
            for (uint32_t i = 0; i < count; ++i) {
                const float x = float_from_bits(warp.thread(lane) * count + i);
                if (differ(reciprocal(x), reciprocal_by_division(x))) atomic_add(wrong, 1U);
                if (differ(sqrt(x), ::sqrtf(x))) atomic_add(wrong + 1, 1U);
            }
        }
    }
};

struct WarpProbe {
    static constexpr const char* name = "warp probe";

    struct Shared {
        uint32_t threads[warp_size];
    };

    const float* values;
    uint32_t* tickets;
    LaneRecord* records;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp, Shared& shared) const {
        PerLane<Warp, Triple> own;
        for (const Lane lane : warp) {
            own[lane] = {{1, 2, uint16_t(warp.thread(lane))}};
            shared.threads[lane] = warp.thread(lane);
        }
        warp.sync();
        const auto value_of = [&](Lane lane) { return values[warp.thread(lane)]; };
        const LaneMask positive = warp.ballot([&](Lane lane) { return value_of(lane) > 0; });
        const float sum = warp.sum(value_of);
        const auto shuffled = warp.shuffle(own, [](Lane lane) { return lane + 5; });
        const uint32_t ticket = warp.once([&] { return atomic_add(tickets, 1U); });
        for (const Lane lane : warp) {
            records[warp.thread(lane)] = {warp.index(),
                                          warp.count(),
                                          positive.bits,
                                          uint32_t(positive.count_before(lane)),
                                          sum,
                                          shuffled[lane].parts[2],
                                          shared.threads[lane ^ 1],
                                          ticket};
        }
    }
};

struct ThreadRecord {
    uint32_t block, blocks, mirrored, warp, warps, warp_sum, arrivals;
};

struct BlockProbe {
    static constexpr const char* name = "block probe";

    struct Shared {
        uint32_t threads[max_block_size];
        uint32_t arrivals[warp_size];  ///< by lane
    };

    ThreadRecord* records;

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& shared) const {
        PerThread<Block, uint32_t> mirrored;
        for (const Thread thread : block) {
            shared.threads[thread] = block.global(thread);
            if (thread < warp_size) shared.arrivals[thread] = 0;
        }
        block.sync();
        for (const Thread thread : block) {
            mirrored[thread] = shared.threads[block.size() - 1 - thread];
            block.add(&shared.arrivals[thread % warp_size], 1);
        }
        block.sync();
        for (const auto warp : block.warps()) {
            const uint32_t sum = warp.sum([&](Lane lane) { return warp.thread(lane); });
            for (const Lane lane : warp) {
                const Thread thread = warp.thread(lane);
                records[block.global(thread)] = {
                    block.index(), block.count(), mirrored[thread],     warp.index(),
                    warp.count(),  sum,           shared.arrivals[lane]};
            }
        }
    }
};

struct Totals {
    uint64_t wide;
    uint32_t narrow;
    float sum, min, max;
};

struct AtomicProbe {
    static constexpr const char* name = "atomic probe";

    const float* values;
    Totals* totals;

    template <class Block>
    RK_INLINE void operator()(Block& block) const {
        for (const Thread thread : block) {
            const float value = values[block.global(thread)];
            atomic_add(&totals->wide, uint64_t(UINT32_MAX));
            atomic_add(&totals->narrow, 1U);
            atomic_add(&totals->sum, value);
            atomic_min(&totals->min, value);
            atomic_max(&totals->max, value);
        }
    }
};

}  // namespace rekindle::test
