#include "schedule/megakernel.h"
#include "device/instantiate.h"
#include "schedule/variants.h"

RK_KERNEL_VARIANTS(rekindle::Megakernel);
