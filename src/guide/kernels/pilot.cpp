#include "device/instantiate.h"
#include "guide/pilot_task.h"

RK_KERNEL_VARIANTS(rekindle::PilotKernel);
