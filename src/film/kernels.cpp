#include "device/instantiate.h"
#include "film/develop.h"
#include "film/layer_kernels.h"
#include "film/noise_kernels.h"
#include "film/pack_kernel.h"
#include "film/stencil_kernels.h"
#include "film/tone_kernels.h"

RK_KERNEL(rekindle::DevelopKernel);

RK_KERNEL(rekindle::MeasurePixels);
RK_KERNEL(rekindle::NextMedianByte);
RK_KERNEL(rekindle::PickMedianByte);
RK_BLOCK_KERNEL(rekindle::SumErrors);

RK_KERNEL(rekindle::CopyLayer);
RK_KERNEL(rekindle::PackLayer);

RK_KERNEL(rekindle::MeasureLevels);
RK_KERNEL(rekindle::BinLevels);
RK_KERNEL(rekindle::ChooseLevels);
RK_KERNEL(rekindle::Paint);

RK_KERNEL(rekindle::SplitLight);
RK_BLOCK_KERNEL(rekindle::SmoothLight);
RK_KERNEL(rekindle::JoinLight);
