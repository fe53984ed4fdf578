// The device level: an array becomes one value.
#pragma once

#include <array>

#include "device/block.h"
#include "device/device.h"
#include "parallel/methods.h"
#include "parallel/operations.h"

namespace rekindle {

/// The variants differ in how many items meet before one atomic operation publishes them.
enum class ReduceMethod : uint8_t {
    Atomic,      ///< one item: an atomic for each thread
    Tree,        ///< a block's items, by a tree in shared memory
    Shuffle,     ///< a warp's items, by shuffles
    Ballot,      ///< a warp's items, by ballots and popcounts; not for `op::Sum`
    GridStride,  ///< a block's share of the whole array, in registers and then by shuffles
};

inline constexpr std::array<MethodName<ReduceMethod>, 5> reduce_methods{{
    {ReduceMethod::Atomic, "atomic"},
    {ReduceMethod::Tree, "tree"},
    {ReduceMethod::Shuffle, "shuffle"},
    {ReduceMethod::Ballot, "ballot"},
    {ReduceMethod::GridStride, "grid-stride"},
}};

/// Combines `values[0..size)` into `*result`, so start that at `Op::identity()`. Both are device
/// memory. It is one launch, with no allocation and no host wait. The atomics come in any order,
/// which matters only to the rounding of `op::Sum`.
///
/// `grid.blocks` is for `GridStride` alone, and zero takes as many as fill the device.
template <class Op>
void reduce(Device& device, ReduceMethod method, const typename Op::Input* values, uint32_t size,
            typename Op::Result* result, Grid grid = {});

}  // namespace rekindle
