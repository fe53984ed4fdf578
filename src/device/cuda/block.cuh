#pragma once

#include "device/block.h"
#include "device/cuda/warp.cuh"

namespace rekindle::cuda {

/// The hardware's block, as one of its threads sees it. device/block.h gives the contract.
class Block {
public:
    template <class T>
    struct Variable {
        T value;

        RK_INLINE T& operator[](Thread /*own*/) { return value; }
        RK_INLINE const T& operator[](Thread /*own*/) const { return value; }
    };

    /// The thread's own warp: a range that is its own iterator.
    struct Warps {
        bool done;

        __device__ Warps begin() const { return *this; }
        __device__ static Warps end() { return {true}; }
        __device__ Warp operator*() const { return {threadIdx.x / warp_size, size() / warp_size}; }
        __device__ void operator++() { done = true; }
        __device__ bool operator!=(Warps other) const { return done != other.done; }
    };

    __device__ static ThreadIterator begin() { return {threadIdx.x}; }
    __device__ static ThreadIterator end() { return {threadIdx.x + 1}; }
    __device__ static Warps warps() { return {false}; }

    __device__ static uint32_t index() { return blockIdx.x; }
    __device__ static uint32_t count() { return gridDim.x; }
    __device__ static uint32_t size() { return blockDim.x; }
    __device__ static uint32_t global(Thread thread) { return index() * size() + thread; }

    __device__ static void sync() { __syncthreads(); }
    __device__ static void add(uint32_t* address, uint32_t value) { atomicAdd(address, value); }
};

}  // namespace rekindle::cuda
