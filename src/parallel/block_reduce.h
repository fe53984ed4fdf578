// The block level: reductions of `value_of(thread)` over a block. All its threads must call them,
// and one of them then calls `finish(result)`. The order is fixed, so for one block size both back
// ends give the same bits. Put a barrier before the next use of the shared memory.
#pragma once

#include "device/block.h"
#include "parallel/warp_reduce.h"

namespace rekindle {

template <class Op>
struct TreeMemory {
    typename Op::Result nodes[max_block_size];
};

/// A tree in shared memory, with a barrier for each level. The threads at work stay side by side,
/// so whole warps drop out and no two lanes meet in a bank.
template <class Op, class Block, class ValueOf, class Finish>
RK_INLINE void tree_reduce(const Block& block, TreeMemory<Op>& shared, ValueOf value_of,
                           Finish finish) {
    auto& nodes = shared.nodes;
    for (const Thread thread : block) nodes[thread] = value_of(thread);
    for (uint32_t half = block.size() / 2; half > 0; half /= 2) {
        block.sync();
        for (const Thread thread : block) {
            if (thread >= half) break;
            nodes[thread] = Op::combine(nodes[thread], nodes[thread + half]);
        }
    }
    block.sync();  // a compiler may let every thread read the root
    for (const Thread thread : block) {
        if (thread == 0) finish(nodes[0]);
    }
}

template <class Op>
struct WarpResults {
    typename Op::Result of_warp[max_block_warps];
};

/// Each warp reduces by shuffles, and after one barrier the first warp reduces their results.
template <class Op, class Block, class ValueOf, class Finish>
RK_INLINE void block_reduce(const Block& block, WarpResults<Op>& shared, ValueOf value_of,
                            Finish finish) {
    for (const auto warp : block.warps()) {
        const auto result =
            warp_reduce<Op>(warp, [&](Lane lane) { return value_of(warp.thread(lane)); });
        warp.once([&] { shared.of_warp[warp.index()] = result; });
    }
    block.sync();
    for (const auto warp : block.warps()) {
        if (warp.index() != 0) break;
        const auto result = warp_reduce<Op>(warp, [&](Lane lane) {
            return uint32_t(lane) < warp.count() ? shared.of_warp[lane] : Op::identity();
        });
        warp.once([&] { finish(result); });
    }
}

}  // namespace rekindle
