#pragma once

#include <type_traits>

#include "device/warp.h"

namespace rekindle::cuda {

/// The hardware's warp, as one of its threads sees it. device/warp.h gives the contract.
class Warp {
public:
    template <class T>
    struct Variable {
        T value;

        RK_INLINE T& operator[](Lane /*own*/) { return value; }
        RK_INLINE const T& operator[](Lane /*own*/) const { return value; }
    };

    __device__ Warp(uint32_t index, uint32_t count)
        : lane_(Lane(threadIdx.x % warp_size)), index_(index), count_(count) {}

    __device__ LaneIterator begin() const { return {lane_}; }
    __device__ LaneIterator end() const { return {lane_ + 1}; }

    struct Subset {
        Lane lane;
        bool member;

        __device__ Subset begin() const { return *this; }
        __device__ Subset end() const { return {lane, false}; }
        __device__ Lane operator*() const { return lane; }
        __device__ void operator++() { member = false; }
        __device__ bool operator!=(Subset /*end*/) const { return member; }
    };

    __device__ Subset only(LaneMask lanes) const { return {lane_, lanes.has(lane_)}; }

    template <class Predicate>
    __device__ __forceinline__ Subset where(Predicate predicate) const {
        return {lane_, bool(predicate(lane_))};
    }

    __device__ uint32_t index() const { return index_; }
    __device__ uint32_t count() const { return count_; }
    __device__ static uint32_t in_block() { return threadIdx.x / warp_size; }
    __device__ uint32_t block_size() const {
        const uint32_t whole = blockDim.x / warp_size;
        return ::min(whole, count_ - blockIdx.x * whole);
    }
    __device__ uint32_t thread(Lane lane) const { return index_ * warp_size + lane; }

    template <class Predicate>
    __device__ __forceinline__ LaneMask ballot(Predicate predicate) const {
        return {__ballot_sync(all_lanes, predicate(lane_))};
    }

    template <class Function>
    __device__ __forceinline__ auto sum(Function function) const {
        auto value = function(lane_);
        for (int half = warp_size / 2; half > 0; half /= 2) value += read(value, lane_ ^ half);
        return value;
    }

    template <class T, class Source>
    __device__ __forceinline__ Variable<T> shuffle(const Variable<T>& values, Source from) const {
        return {read(values.value, from(lane_))};
    }

    template <class Function>
    __device__ __forceinline__ auto once(Function function) const {
        using Result = decltype(function());
        if constexpr (std::is_void_v<Result>) {
            if (lane_ == 0) function();
            sync();  // or the compiler allows for a split warp from here on, which costs registers
        } else {
            return read(lane_ == 0 ? function() : Result{}, 0);
        }
    }

    template <class Function>
    __device__ __forceinline__ void once_in_block(Function function) const {
        if (threadIdx.x == 0) function();
        sync();
    }

    __device__ static void sync() { __syncwarp(); }

    /// The barrier does not wait for warps that have exited.
    __device__ static bool meet(bool vote) { return __syncthreads_or(int(vote)) != 0; }

private:
    static constexpr uint32_t all_lanes = 0xffffffffU;

    /// Another lane's `value`, moved a word at a time.
    template <class T>
    __device__ __forceinline__ static T read(T value, Lane from) {
        uint32_t words[(sizeof(T) + 3) / 4] = {};
        memcpy(words, &value, sizeof(T));
        for (uint32_t& word : words) word = __shfl_sync(all_lanes, word, from);
        memcpy(&value, words, sizeof(T));
        return value;
    }

    Lane lane_;
    uint32_t index_;
    uint32_t count_;
};

}  // namespace rekindle::cuda
