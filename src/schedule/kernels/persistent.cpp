#include "schedule/persistent.h"
#include "device/instantiate.h"
#include "schedule/variants.h"

RK_KERNEL_VARIANTS(rekindle::PersistentKernel);
