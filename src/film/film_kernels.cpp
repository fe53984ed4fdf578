#include "device/instantiate.h"
#include "film/develop.h"

RK_KERNEL(rekindle::DevelopKernel);
