// For sources listed under KERNELS in CMake, which each back end's compiler builds in turn.
#pragma once

#ifdef __CUDACC__
#include "device/cuda/launcher.cuh"
#define RK_KERNEL(...) template struct rekindle::cuda::Launcher<__VA_ARGS__>
#else
#include "device/cpu/launcher.h"
#define RK_KERNEL(...) template struct rekindle::cpu::Launcher<__VA_ARGS__>
#endif
