#include "device/instantiate.h"
#include "replay/medium_probe_kernel.h"
#include "replay/pick_kernel.h"

RK_KERNEL(rekindle::PickSurfaceKernel);
RK_KERNEL(rekindle::CentreKernel);
RK_KERNEL(rekindle::MediumProbeKernel);
