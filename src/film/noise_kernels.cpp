#include "film/noise_kernels.h"
#include "device/instantiate.h"

RK_KERNEL(rekindle::MeasurePixels);
RK_KERNEL(rekindle::NextMedianByte);
RK_KERNEL(rekindle::PickMedianByte);
RK_BLOCK_KERNEL(rekindle::SumErrors);
