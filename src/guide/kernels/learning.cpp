#include "device/instantiate.h"
#include "guide/census_kernel.h"
#include "guide/fit_kernels.h"

RK_KERNEL(rekindle::ListBusyBoxesKernel);
RK_KERNEL(rekindle::FitTablesKernel);
RK_KERNEL(rekindle::FadeSumsKernel);
