#include "device/instantiate.h"
#include "guide/probe_kernel.h"

RK_KERNEL(rekindle::ViewProbeKernel);
