#include "device/instantiate.h"
#include "scene/prune_kernels.h"
#include "scene/renumber_kernel.h"

RK_KERNEL(rekindle::RenumberKernel);

RK_KERNEL(rekindle::FindParentsKernel);
RK_KERNEL(rekindle::MarkKeptKernel);
RK_KERNEL(rekindle::PlaceKeptKernel);
RK_KERNEL(rekindle::MoveKeptKernel);
