#include "parallel/reduce.h"

#include "device/launch_blocks.h"
#include "parallel/reduce_kernels.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

template <class Op>
void launch_grid_stride(Device& device, const Reduction<Op>& reduction, Grid grid) {
    using Kernel = GridStrideReduce<Op>;
    if (grid.blocks == 0) {
        grid.blocks = min(resident_blocks<Kernel>(device, grid.threads),
                          blocks_for(reduction.size, grid.threads * Kernel::items_per_thread));
    }
    launch_blocks(device, Kernel{reduction}, grid);
}

template <class Op>
void launch_ballot(Device& device, const Reduction<Op>& reduction, Grid grid) {
    if constexpr (reduces_by_ballot<Op>) {
        launch_blocks(device, BallotReduce<Op>{reduction}, grid);
    } else {
        throw OptionError("ballots count bits, so they cannot add floats: use another method");
    }
}

}  // namespace

template <class Op>
void reduce(Device& device, ReduceMethod method, const typename Op::Input* values, uint32_t size,
            typename Op::Result* result, Grid grid) {
    const Reduction<Op> reduction{values, size, result};
    const Grid thread_per_item{blocks_for(size, checked_block_size(grid.threads)), grid.threads};
    switch (method) {
        case ReduceMethod::Atomic:
            return launch_blocks(device, AtomicReduce<Op>{reduction}, thread_per_item);
        case ReduceMethod::Tree:
            return launch_blocks(device, TreeReduce<Op>{reduction}, thread_per_item);
        case ReduceMethod::Shuffle:
            return launch_blocks(device, ShuffleReduce<Op>{reduction}, thread_per_item);
        case ReduceMethod::Ballot: return launch_ballot(device, reduction, thread_per_item);
        case ReduceMethod::GridStride: return launch_grid_stride(device, reduction, grid);
    }
}

template void reduce<op::Sum>(Device&, ReduceMethod, const float*, uint32_t, float*, Grid);
template void reduce<op::Min>(Device&, ReduceMethod, const float*, uint32_t, float*, Grid);
template void reduce<op::Max>(Device&, ReduceMethod, const float*, uint32_t, float*, Grid);
template void reduce<op::Count>(Device&, ReduceMethod, const uint32_t*, uint32_t, uint64_t*, Grid);
template void reduce<op::IntegerSum>(Device&, ReduceMethod, const uint32_t*, uint32_t, uint64_t*,
                                     Grid);

}  // namespace rekindle
