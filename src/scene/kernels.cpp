#include "device/instantiate.h"
#include "scene/renumber_kernel.h"

RK_KERNEL(rekindle::RenumberKernel);
