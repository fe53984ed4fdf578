// The block level of scan. All threads call these with their own item in `values`, and find there
// afterwards the sum of the items up to and including it, modulo 2^32. Put a barrier before the
// next use of the shared memory.
#pragma once

#include "device/block.h"

namespace rekindle {

/// Hillis and Steele: at step s every item adds the one 2^s places before it. That takes only
/// log n barriers, but n log n additions.
struct HillisSteeleScan {
    static constexpr const char* name = "scan (Hillis-Steele)";

    /// Steps write to the two rows in turn, so one barrier a step keeps them from the readers.
    struct Shared {
        uint32_t rows[2][max_block_size];
    };

    template <class Block>
    RK_INLINE static void scan(const Block& block, Shared& shared,
                               PerThread<Block, uint32_t>& values) {
        for (uint32_t distance = 1, row = 0; distance < block.size(); distance *= 2, row ^= 1) {
            for (const Thread thread : block) shared.rows[row][thread] = values[thread];
            block.sync();
            for (const Thread thread : block) {
                if (thread >= distance) values[thread] += shared.rows[row][thread - distance];
            }
        }
    }
};

/// Blelloch: a sweep up a tree leaves each subtree's sum in its last item, and a sweep down hands
/// each subtree the sum of all before it. That takes only 2n additions, but 2 log n barriers.
struct BlellochScan {
    static constexpr const char* name = "scan (Blelloch)";

    /// A gap after every 32 nodes keeps strides of 2^s from meeting in one bank.
    struct Shared {
        uint32_t padded[max_block_size + max_block_warps];

        RK_INLINE uint32_t& operator[](uint32_t node) { return padded[node + node / warp_size]; }
    };

    template <class Block>
    RK_INLINE static void scan(const Block& block, Shared& tree,
                               PerThread<Block, uint32_t>& values) {
        // The last item comes before no other, and its place must end the sweep up as zero.
        for (const Thread thread : block) {
            tree[thread] = thread + 1 < block.size() ? values[thread] : 0;
        }
        for (uint32_t width = 1; width < block.size(); width *= 2) {
            for_each_pair(block, width, [&](uint32_t left, uint32_t right) {
                if (right + 1 < block.size()) tree[right] += tree[left];
            });
        }
        for (uint32_t width = block.size() / 2; width > 0; width /= 2) {
            for_each_pair(block, width, [&](uint32_t left, uint32_t right) {
                const uint32_t left_sum = tree[left];
                tree[left] = tree[right];
                tree[right] += left_sum;
            });
        }
        block.sync();
        for (const Thread thread : block) values[thread] += tree[thread];
    }

    /// After a barrier, visits the last items of each two sibling subtrees of `width` items.
    template <class Block, class Visit>
    RK_INLINE static void for_each_pair(const Block& block, uint32_t width, Visit visit) {
        block.sync();
        for (const Thread thread : block) {
            const uint32_t right = (thread + 1) * 2 * width - 1;
            if (right >= block.size()) break;
            visit(right - width, right);
        }
    }
};

}  // namespace rekindle
