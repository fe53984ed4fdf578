#include "device/instantiate.h"
#include "viewer/pick.h"

RK_KERNEL(rekindle::viewer::PickKernel);
