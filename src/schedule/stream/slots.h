// The paths that one of a CPU's threads has in flight, and lists of them.
#pragma once

#include "schedule/stream/eight.h"
#include "transport/path.h"

namespace rekindle {

/// More would hide more of the wait for memory, but outgrow the nearest cache.
inline constexpr int stream_slots = 128;

struct alignas(64) Slot {
    Traversal walk;
    LocalStack<max_bvh_depth + 1> stack;
    Path path;
    Hit hit;  ///< of the ray that was traced last, be it the path's or its shadow ray
    ShadowRay shadow;
    Bounce bounce;
};

/// Slots for the lanes of a vector. The last may stand there several times.
class SlotBatch {
public:
    RK_INLINE explicit SlotBatch(Slot* const* slots) : slots_(slots) {}

    RK_INLINE Slot& operator[](int lane) const { return *slots_[lane]; }

private:
    Slot* const* slots_;
};

class SlotList {
public:
    RK_INLINE int size() const { return int(size_); }
    RK_INLINE bool empty() const { return size_ == 0; }
    RK_INLINE Slot* const* begin() const { return slots_; }
    RK_INLINE Slot* const* end() const { return slots_ + size_; }
    RK_INLINE void clear() { size_ = 0; }

    /// It has no branch to predict.
    RK_INLINE void add(Slot& slot, bool wanted = true) {
        slots_[size_] = &slot;
        size_ += int(wanted);
    }

    template <class Wanted>
    RK_INLINE void keep(Wanted wanted) {
        const int64_t before = std::exchange(size_, 0);
        for (int64_t i = 0; i < before; ++i) add(*slots_[i], wanted(*slots_[i]));
    }

    RK_INLINE Slot& take() { return *slots_[--size_]; }

    /// Calls `work(SlotBatch)` until all have been in one.
    template <class Work>
    RK_INLINE void in_batches(Work work) {
        if (empty()) return;
        for (int lane = 0; lane < vector_lanes; ++lane) slots_[size_ + lane] = slots_[size_ - 1];
        for (int first = 0; first < size_; first += vector_lanes) work(SlotBatch(slots_ + first));
    }

private:
    Slot* slots_[stream_slots + vector_lanes];
    int64_t size_ = 0;  ///< of a type that no store to a slot can alias
};

}  // namespace rekindle
