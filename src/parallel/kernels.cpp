#include "device/instantiate.h"
#include "parallel/active_blocks_kernels.h"
#include "parallel/compact_kernels.h"
#include "parallel/histogram_kernels.h"
#include "parallel/moments_kernels.h"
#include "parallel/reduce_kernels.h"
#include "parallel/scan_kernels.h"

#define RK_REDUCE_KERNELS(Op)                     \
    RK_BLOCK_KERNEL(rekindle::AtomicReduce<Op>);  \
    RK_BLOCK_KERNEL(rekindle::TreeReduce<Op>);    \
    RK_BLOCK_KERNEL(rekindle::ShuffleReduce<Op>); \
    RK_BLOCK_KERNEL(rekindle::GridStrideReduce<Op>)

RK_REDUCE_KERNELS(rekindle::op::Sum);
RK_REDUCE_KERNELS(rekindle::op::IntegerSum);
RK_REDUCE_KERNELS(rekindle::op::Count);
RK_REDUCE_KERNELS(rekindle::op::Min);
RK_REDUCE_KERNELS(rekindle::op::Max);
RK_BLOCK_KERNEL(rekindle::BallotReduce<rekindle::op::IntegerSum>);
RK_BLOCK_KERNEL(rekindle::BallotReduce<rekindle::op::Count>);
RK_BLOCK_KERNEL(rekindle::BallotReduce<rekindle::op::Min>);
RK_BLOCK_KERNEL(rekindle::BallotReduce<rekindle::op::Max>);

RK_BLOCK_KERNEL(rekindle::BlockMoments);
RK_BLOCK_KERNEL(rekindle::TotalMoments);

RK_BLOCK_KERNEL(rekindle::ScanTiles<rekindle::HillisSteeleScan>);
RK_BLOCK_KERNEL(rekindle::ScanTiles<rekindle::BlellochScan>);
RK_BLOCK_KERNEL(rekindle::AddTileOffsets);

RK_KERNEL(rekindle::CountItems);
RK_KERNEL(rekindle::PackItems);
RK_KERNEL(rekindle::CountWarps);
RK_KERNEL(rekindle::PackWarps);
RK_KERNEL(rekindle::ListActiveBlocks);

RK_KERNEL(rekindle::GlobalHistogram);
RK_BLOCK_KERNEL(rekindle::LocalHistogram);
RK_KERNEL(rekindle::ClampKeys);
RK_KERNEL(rekindle::MeasureRuns);
