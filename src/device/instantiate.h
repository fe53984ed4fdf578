// For the sources in kernels/ or named *kernels.cpp, which each back end's compiler builds in turn.
#pragma once

#ifdef __CUDACC__
#include "device/cuda/block_launcher.cuh"
#include "device/cuda/launcher.cuh"
#define RK_KERNEL(...) template struct rekindle::cuda::Launcher<__VA_ARGS__>
#define RK_BLOCK_KERNEL(...) template struct rekindle::cuda::BlockLauncher<__VA_ARGS__>
#else
#include "device/cpu/block_launcher.h"
#include "device/cpu/launcher.h"
#define RK_KERNEL(...) template struct rekindle::cpu::Launcher<__VA_ARGS__>
#define RK_BLOCK_KERNEL(...) template struct rekindle::cpu::BlockLauncher<__VA_ARGS__>
#endif
