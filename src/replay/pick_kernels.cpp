#include "device/instantiate.h"
#include "replay/pick_kernel.h"

RK_KERNEL(rekindle::PickSurfaceKernel);
RK_KERNEL(rekindle::CentreKernel);
