// These share a unit, so that the largest copies of `shade` are compiled once for both.
#include "device/instantiate.h"
#include "schedule/megakernel.h"
#include "schedule/variants.h"
#include "schedule/wavefront_kernels.h"

RK_KERNEL_VARIANTS(rekindle::Megakernel);

RK_KERNEL(rekindle::RegenerateKernel);
RK_KERNEL_VARIANTS(rekindle::IntersectKernel);
RK_KERNEL_VARIANTS(rekindle::ShadeKernel);
RK_KERNEL_VARIANTS(rekindle::ConnectKernel);
RK_KERNEL_VARIANTS(rekindle::FollowKernel);
