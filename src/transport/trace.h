// Traversal of a whole scene: one tree, or a tree whose leaves may be instances of other trees.
#pragma once

#include <type_traits>

#include "transport/traversal.h"

namespace rekindle {

/// A `Traversal` that treats an instance as one primitive: it sets the scene's ray aside, walks the
/// group's tree with the group's ray, and offers what it found there as that primitive's hit.
/// Equal distances go to the lower primitive id, and then to the lower instance.
class TwoLevelTraversal {
public:
    /// The walk through the scene, while it waits for a group's.
    struct Outer {
        Traversal::Saved walk;
        float stretch;
        uint32_t instance;
    };

    /// It holds `Outer`, for which a GPU has neither registers nor shared memory to spare.
    struct Memory : LocalStack<2 * max_bvh_depth> {
        Outer waiting;

        RK_INLINE Outer& outer() { return waiting; }
    };

    RK_INLINE void begin(const Ray& ray, Query query) {
        walk_.begin(ray, query);
        floor_ = 0;
        inside_ = false;
        hit_instance_ = no_instance;
    }

    /// The other members stay in their registers.
    RK_INLINE Traversal::Saved save() const { return walk_.save(); }
    RK_INLINE void restore(const Traversal::Saved& saved) { walk_.restore(saved); }

    RK_INLINE bool finished() const { return walk_.finished() & !inside_; }
    RK_INLINE bool wants_node() const { return walk_.wants_node(); }
    RK_INLINE bool has_primitives() const { return walk_.has_primitives() || group_is_done(); }

    /// For a traversal that has finished.
    RK_INLINE Hit hit() const { return {walk_.hit().t, walk_.hit().primitive, hit_instance_}; }
    RK_INLINE uint32_t surface() const { return walk_.surface(); }

    template <Features F, class Stack>
    RK_INLINE void step(const BvhView& bvh, Stack& stack) {
        if (wants_node()) visit_node(bvh, stack);
        if (has_primitives()) test_primitive<F>(bvh, stack);
    }

    template <class Stack>
    RK_INLINE void visit_node(const BvhView& bvh, Stack& stack) {
        StackAbove<Stack> rest{stack, floor_};
        walk_.visit_node(bvh, rest);
    }

    template <Features F, class Stack>
    RK_INLINE void test_primitive(const BvhView& bvh, Stack& stack) {
        if (walk_.has_primitives()) {
            const uint32_t index = walk_.take_primitive();
            const Primitive& primitive = load_record(bvh.primitives + index);
            if (primitive.kind == PrimitiveKind::Instance) {
                enter(bvh, primitive.surface, stack.outer());
            } else if (walk_.test<F>(bvh, index, primitive) && !inside_) {
                hit_instance_ = no_instance;
            }
        }
        if (group_is_done()) leave(bvh, stack.outer());
    }

private:
    template <class Stack>
    struct StackAbove {
        Stack& stack;
        int floor;

        RK_INLINE void store(int level, NodeGroup group) { stack.store(floor + level, group); }
        RK_INLINE NodeGroup load(int level) const { return stack.load(floor + level); }
    };

    RK_INLINE bool group_is_done() const { return inside_ & walk_.finished(); }

    RK_INLINE void enter(const BvhView& bvh, uint32_t instance, Outer& outer) {
        const Traversal::Saved scene = walk_.save();
        const InstanceEntry& entry = load_record(&bvh.instances[instance].entry);
        GroupRay inner = entry(scene.ray);
        // Rounding must neither hide a tie with the hit so far, nor find a hit past the ray's end.
        inner.ray.t_max *= scene.primitive != no_primitive ? 1 + 0x1p-21F : 1 - 0x1p-21F;
        outer = {scene, inner.stretch, instance};
        walk_.begin(inner.ray, scene.query, entry.root);
        floor_ = scene.level;
        inside_ = true;
    }

    RK_INLINE void leave(const BvhView& bvh, const Outer& outer) {
        const Hit inner = walk_.hit();
        const uint32_t surface = walk_.surface();
        walk_.restore(outer.walk);
        floor_ = 0;
        inside_ = false;
        if (!inner.found()) return;
        const auto wins_tie = [&] {
            const uint32_t id = bvh.primitives[inner.primitive].id;
            const uint32_t rival = bvh.primitives[outer.walk.primitive].id;
            return id < rival || (id == rival && outer.instance < hit_instance_);
        };
        if (walk_.offer({divide(inner.t, outer.stretch), inner.primitive}, surface, wins_tie)) {
            hit_instance_ = outer.instance;
        }
    }

    Traversal walk_;
    int floor_;  ///< the levels of the stack that the scene's walk holds, while `inside_`
    bool inside_;
    uint32_t hit_instance_;
};

template <Features F>
using TraversalFor =
    std::conditional_t<has_any(F, feature::instances), TwoLevelTraversal, Traversal>;

/// What a thread keeps in its own memory for a traversal.
template <Features F>
using TraversalMemory = typename TraversalFor<F>::Memory;

/// The plain trace: all of one ray's steps.
template <Features F>
RK_CALL_ON_CPU Hit trace(const BvhView& bvh, const Ray& ray, Query query) {
    TraversalMemory<F> stack;
    TraversalFor<F> traversal{};
    traversal.begin(ray, query);

    while (!traversal.finished()) traversal.template step<F>(bvh, stack);
    return traversal.hit();
}

}  // namespace rekindle
