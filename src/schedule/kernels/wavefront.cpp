#include "device/instantiate.h"
#include "schedule/variants.h"
#include "schedule/wavefront_kernels.h"

RK_KERNEL(rekindle::RegenerateKernel);
RK_KERNEL_VARIANTS(rekindle::IntersectKernel);
RK_KERNEL_VARIANTS(rekindle::ShadeKernel);
RK_KERNEL_VARIANTS(rekindle::ConnectKernel);
RK_KERNEL_VARIANTS(rekindle::FollowKernel);
