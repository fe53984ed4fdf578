#include "device/instantiate.h"
#include "schedule/replay_kernels.h"

RK_KERNEL(rekindle::ReplayKernel<rekindle::SurfaceWalk>);
RK_KERNEL(rekindle::ReplayKernel<rekindle::LengthWalk>);
RK_KERNEL(rekindle::ReplayKernel<rekindle::CoverageWalk>);
