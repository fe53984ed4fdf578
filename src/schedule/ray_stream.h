// Traversal for a CPU's thread. One ray's steps each wait for the last, and its branches cannot be
// predicted. So many rays take a step in turn, with no branch in it, and the processor works on
// several at once.
#pragma once

#include <array>
#include <utility>

#include "transport/trace.h"

namespace rekindle {

/// A set of a stream's slots, and its own iterator.
struct SlotSet {
    static constexpr int capacity = 64;

    uint64_t bits = 0;

    RK_INLINE void add_if(bool wanted, int slot) { bits |= uint64_t{wanted} << slot; }
    RK_INLINE bool any() const { return bits != 0; }
    RK_INLINE int count() const { return std::popcount(bits); }

    RK_INLINE SlotSet begin() const { return *this; }
    RK_INLINE static SlotSet end() { return {}; }
    RK_INLINE int operator*() const { return std::countr_zero(bits); }
    RK_INLINE void operator++() { bits &= bits - 1; }
    bool operator==(const SlotSet&) const = default;
};

template <class T>
using PerSlot = std::array<T, SlotSet::capacity>;

template <Features F>
class RayStream {
public:
    RK_INLINE void begin(int slot, const Ray& ray, Query query) { walks_[slot].begin(ray, query); }

    /// Traces the rays that have begun in these slots.
    [[gnu::noinline]] void trace(const BvhView bvh, SlotSet slots) {
        while (slots.any()) {
            SlotSet at_nodes, at_primitives;
            for (const int slot : slots) {
                walks_[slot].visit_node(bvh, stacks_[slot]);
                at_nodes.add_if(walks_[slot].wants_node(), slot);
                at_primitives.add_if(walks_[slot].has_primitives(), slot);
            }
            while (at_primitives.any()) {
                test_primitives(bvh, at_primitives);
                for (const int slot : std::exchange(at_primitives, {})) {
                    at_nodes.add_if(walks_[slot].wants_node(), slot);
                    at_primitives.add_if(walks_[slot].has_primitives(), slot);
                }
            }
            slots = at_nodes;
        }
    }

    RK_INLINE Hit hit(int slot) const { return walks_[slot].hit(); }
    RK_INLINE uint32_t surface(int slot) const { return walks_[slot].surface(); }

private:
    static constexpr bool has_instances = has_any(F, feature::instances);

    /// One for each ray. Most miss, so those that may not are first set apart.
    RK_INLINE void test_primitives(const BvhView& bvh, SlotSet slots) {
        if constexpr (has_instances) {
            for (const int slot : slots)
                walks_[slot].template test_primitive<F>(bvh, stacks_[slot]);
        } else {
            PerSlot<uint32_t> index;
            SlotSet close;
            for (const int slot : slots) {
                index[slot] = walks_[slot].take_primitive();
                close.add_if(walks_[slot].template may_hit<F>(bvh.primitives[index[slot]]), slot);
            }
            for (const int slot : close)
                walks_[slot].template test<F, true>(bvh, index[slot], bvh.primitives[index[slot]]);
        }
    }

    PerSlot<TraversalFor<F>> walks_{};
    PerSlot<std::conditional_t<has_instances, TraversalMemory<F>, BranchFreeStack>> stacks_;
};

}  // namespace rekindle
