#pragma once

#include <array>

#include "device/warp.h"

namespace rekindle::cpu {

/// A warp whose 32 lanes are the elements of arrays. device/warp.h gives the contract.
class Warp {
public:
    template <class T>
    using Variable = std::array<T, warp_size>;

    Warp(uint32_t index, uint32_t count) : index_(index), count_(count) {}

    static LaneIterator begin() { return {0}; }
    static LaneIterator end() { return {warp_size}; }

    /// Goes from set bit to set bit, so a loop over it has no branch that is hard to predict.
    struct Subset {
        uint32_t bits;

        Subset begin() const { return *this; }
        static Subset end() { return {0}; }
        Lane operator*() const { return std::countr_zero(bits); }
        void operator++() { bits &= bits - 1; }
        bool operator!=(Subset other) const { return bits != other.bits; }
    };

    static Subset only(LaneMask lanes) { return {lanes.bits}; }

    template <class Predicate>
    RK_INLINE Subset where(Predicate predicate) const {
        return only(ballot(predicate));
    }

    uint32_t index() const { return index_; }
    uint32_t count() const { return count_; }
    static uint32_t in_block() { return 0; }
    static uint32_t block_size() { return 1; }
    uint32_t thread(Lane lane) const { return index_ * warp_size + lane; }

    template <class Predicate>
    RK_INLINE LaneMask ballot(Predicate predicate) const {
        uint32_t bits = 0;
#pragma GCC unroll 8
        for (Lane lane = 0; lane < warp_size; ++lane)
            bits |= uint32_t(bool(predicate(lane))) << lane;
        return {bits};
    }

    template <class Function>
    RK_INLINE auto sum(Function function) const {
        Variable<decltype(function(0))> values;
        for (const Lane lane : *this) values[lane] = function(lane);
        for (int half = warp_size / 2; half > 0; half /= 2) {
            for (Lane lane = 0; lane < half; ++lane) values[lane] += values[lane + half];
        }
        return values[0];
    }

    template <class T, class Source>
    RK_INLINE Variable<T> shuffle(const Variable<T>& values, Source from) const {
        Variable<T> shuffled;
        for (const Lane lane : *this) shuffled[lane] = values[from(lane) & (warp_size - 1)];
        return shuffled;
    }

    template <class Function>
    RK_INLINE auto once(Function function) const {
        return function();
    }

    template <class Function>
    RK_INLINE void once_in_block(Function function) const {
        function();
    }

    static void sync() {}
    static bool meet(bool vote) { return vote; }

private:
    uint32_t index_;
    uint32_t count_;
};

}  // namespace rekindle::cpu
