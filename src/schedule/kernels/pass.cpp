#include "device/instantiate.h"
#include "schedule/pass_kernel.h"

RK_KERNEL(rekindle::ListPassKernel);
