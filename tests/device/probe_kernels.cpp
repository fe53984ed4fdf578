#include "device/instantiate.h"
#include "device/probes.h"

RK_KERNEL(rekindle::test::DivisionProbe);
RK_KERNEL(rekindle::test::WarpProbe);
RK_BLOCK_KERNEL(rekindle::test::BlockProbe);
RK_BLOCK_KERNEL(rekindle::test::AtomicProbe);
