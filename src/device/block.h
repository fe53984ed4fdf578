// Block programs: kernels whose warps share memory and wait for each other at barriers.
//
//     for (Thread thread : block) shared.items[thread] = input[block.global(thread)];
//     block.sync();
//     for (auto warp : block.warps()) {                       // a warp program: see warp.h
//         const float sum = warp.sum([&](Lane lane) { return shared.items[warp.thread(lane)]; });
//     }
//
// On the GPU each of those loops has one turn. On the CPU one thread runs all the turns, so it
// cannot show a missing barrier: no turn may touch what another writes, unless a barrier lies
// between. Code outside the loops is uniform over the block, and only it may call `sync`.
//
//     block.index(), block.count()   this block's number, and how many were launched
//     block.size()                   its number of threads
//     block.global(thread)           size × index + thread
//     block.warps()                  its warps, whose `index` and `thread` count within the block
//     block.sync()                   the barrier: earlier writes become visible to all its threads
//     block.add(address, value)      an atomic add to the block's shared memory
#pragma once

#include "device/warp.h"

namespace rekindle {

inline constexpr uint32_t max_block_size = 1024;
inline constexpr uint32_t max_block_warps = max_block_size / warp_size;

/// A thread's number within its block.
using Thread = uint32_t;

/// The shape of a launch.
struct Grid {
    uint32_t blocks = 0;
    uint32_t threads = 256;  ///< in each block: a power of two from 32 to 1024

    bool operator==(const Grid&) const = default;
};

/// One `T` for each thread, indexed by `Thread`.
template <class Block, class T>
using PerThread = typename Block::template Variable<T>;

/// Steps through the threads of a block that this thread runs.
struct ThreadIterator {
    Thread thread;

    RK_INLINE Thread operator*() const { return thread; }
    RK_INLINE void operator++() { ++thread; }
    RK_INLINE bool operator!=(ThreadIterator end) const { return thread != end.thread; }
};

/// How many blocks of `size` hold `items`.
RK_INLINE uint32_t blocks_for(uint64_t items, uint32_t size) {
    return uint32_t((items + size - 1) / size);
}

}  // namespace rekindle
