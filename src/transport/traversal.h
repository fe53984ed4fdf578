// BVH traversal as `begin` and `step` on a small state, so that a scheduler can stop a warp between
// steps and give its finished lanes new rays. One traversal serves closest hits and shadow rays.
#pragma once

#include <array>

#include "transport/box_test.h"

namespace rekindle {

inline constexpr uint32_t no_primitive = 0xffffffffU;

struct Hit {
    float t;
    uint32_t primitive;  ///< an index into `BvhView::primitives`
    uint32_t instance = no_instance;

    RK_INLINE bool found() const { return primitive != no_primitive; }
};

enum class Query : uint32_t { ClosestHit, AnyHit };

/// The children of one node that a ray has yet to visit.
struct alignas(8) NodeGroup {
    uint32_t first_child;
    uint32_t bits;  ///< 0 to 7: the slots that are nodes; 8 to 15: those to visit, nearest highest

    RK_INLINE bool empty() const { return bits < 0x100; }
};

/// Moves bit s to bit s XOR `octant`.
RK_INLINE constexpr uint32_t nearest_highest(uint32_t slots, uint32_t octant) {
    const auto swap = [](uint32_t bits, uint32_t apart, uint32_t upper) {
        return (bits << apart & upper) | (bits >> apart & ~upper);
    };
    slots = slots * 0x101 >> (octant & 4);
    return swap(swap(slots, octant & 2, 0xcc), octant & 1, 0xaa) & 0xff;
}

/// [octant][slots], for a CPU, on which a load is cheaper.
inline constexpr auto nearest_highest_table = [] {
    std::array<std::array<uint8_t, 256>, 8> table{};
    for (uint32_t i = 0; i < 8 * 256; ++i)
        table[i / 256][i % 256] = nearest_highest(i % 256, i / 256);
    return table;
}();

/// A stack for a traversal in the thread's own memory.
template <int Levels>
struct LocalStack {
    NodeGroup entries[Levels];

    RK_INLINE void store(int level, NodeGroup group) { entries[level] = group; }
    RK_INLINE NodeGroup load(int level) const { return entries[level]; }
};

/// A walk through one tree. transport/trace.h builds on it for scenes with instances.
class Traversal {
public:
    using Memory = LocalStack<max_bvh_depth>;

    /// A traversal that has no ray counts as finished.
    RK_INLINE void clear() {
        nodes_.bits = 0;
        pending_ = 0;
    }

    RK_INLINE void begin(const Ray& ray, Query query, uint32_t root = 0) {
        ray_ = ray;
        query_ = query;
        primitive_ = no_primitive;
        nodes_ = {root, 0x100};  // the root, as the only child of no node
        pending_ = 0;
        level_ = 0;
        prepare();
    }

    /// All that cannot be derived from the ray, for a kernel that needs the registers for a while.
    struct alignas(16) Saved {
        Ray ray;
        uint32_t primitive;
        NodeGroup nodes;
        Query query;
        int level;
        uint32_t first_primitive, primitives, pending;
        uint32_t surface;
    };

    RK_INLINE Saved save() const {
        return {ray_,        primitive_, nodes_,  query_, level_, first_primitive_,
                primitives_, pending_,   surface_};
    }

    RK_INLINE void restore(const Saved& saved) {
        ray_ = saved.ray;
        primitive_ = saved.primitive;
        nodes_ = saved.nodes;
        query_ = saved.query;
        level_ = saved.level;
        first_primitive_ = saved.first_primitive;
        primitives_ = saved.primitives;
        pending_ = saved.pending;
        surface_ = saved.surface;
        prepare();
    }

    RK_INLINE bool finished() const { return (nodes_.bits >> 8 | pending_) == 0; }
    RK_INLINE bool wants_node() const { return !nodes_.empty() & (pending_ == 0); }
    RK_INLINE bool has_primitives() const { return pending_ != 0; }

    RK_INLINE const Ray& ray() const { return ray_; }
    RK_INLINE const RayAxes& axes() const { return axes_; }
    RK_INLINE Hit hit() const { return {ray_.t_max, primitive_}; }
    /// That of a hit that is `found`. It spares a scheduler the load of the primitive.
    RK_INLINE uint32_t surface() const { return surface_; }

    /// Visits one node, unless primitives are waiting, and then tests one primitive if there is
    /// one.
    template <Features F, class Stack>
    RK_INLINE void step(const BvhView& bvh, Stack& stack) {
        if (wants_node()) visit_node(bvh, stack);
        if (has_primitives()) test_primitive<F>(bvh, stack);
    }

    /// The first half of a step: for a traversal that `wants_node`.
    template <class Stack>
    RK_INLINE void visit_node(const BvhView& bvh, Stack& stack) {
        const BvhNode& node = load_record(bvh.nodes + take_node());
        const uint32_t children = open(node);
        if (children != 0) {
            if (!nodes_.empty()) stack.store(level_++, nodes_);
            nodes_ = group_of(node, children);
        } else if (nodes_.empty() && level_ > 0) {
            nodes_ = stack.load(--level_);
        }
    }

    RK_INLINE uint32_t take_node() {
        const int nearest = highest_bit(nodes_.bits);
        nodes_.bits ^= 1U << nearest;
        const uint32_t slots_before = (1U << ((nearest - 8) ^ octant_)) - 1;
        return nodes_.first_child + popcount(nodes_.bits & slots_before);
    }

    /// `visit_node` for the node that `take_node` gave, on a CPU that has other rays to turn to and
    /// could not predict the branches. The stack needs one more level.
    template <class Stack>
    RK_INLINE void visit_without_branches(const BvhNode& node, Stack& stack) {
        const uint32_t children = open(node);
        const int level = level_;
        const int stays = int(!nodes_.empty());
        const int descends = int(children != 0);
        stack.store(level, nodes_);
        stack.store(level + 1, group_of(node, children));
        level_ = max(level + stays + descends - 1, 0);
        nodes_ = stack.load(level_ + (descends & ~stays));
    }

    /// The second half of a step: for a traversal that has primitives waiting.
    template <Features F, class Stack>
    RK_INLINE void test_primitive(const BvhView& bvh, Stack& /*stack*/) {
        const uint32_t index = take_primitive();
        test<F>(bvh, index, load_record(bvh.primitives + index));
    }

    RK_INLINE uint32_t take_primitive() {
        const uint32_t before = (pending_ - 1) & ~pending_;
        pending_ &= pending_ - 1;
        return first_primitive_ + popcount(primitives_ & before);
    }

    /// Returns whether the primitive became the hit.
    template <Features F>
    RK_INLINE bool test(const BvhView& bvh, uint32_t index, const Primitive& primitive) {
        return offer(bvh, index, primitive, intersect_primitive<F>(primitive, ray_, axes_));
    }

    /// The second half of that, for a primitive at distance `t`.
    RK_INLINE bool offer(const BvhView& bvh, uint32_t index, const Primitive& primitive, float t) {
        return offer({t, index}, primitive.surface,
                     [&] { return primitive.id < bvh.primitives[primitive_].id; });
    }

    /// Takes a hit if it is closer than the one so far, or as close and `wins_tie()`.
    template <class WinsTie>
    RK_INLINE bool offer(Hit hit, uint32_t surface, WinsTie wins_tie) {
        if (!(hit.t > 0 && hit.t <= ray_.t_max)) return false;
        if (hit.t == ray_.t_max && (primitive_ == no_primitive || !wins_tie())) return false;
        ray_.t_max = hit.t;
        primitive_ = hit.primitive;
        surface_ = surface;
        if (query_ == Query::AnyHit) clear();
        return true;
    }

private:
    RK_INLINE void prepare() {
        inverse_ = finite_inverse(ray_.direction);
        axes_ = RayAxes::across(ray_.direction);
        octant_ = (inverse_.x > 0 ? 1 : 0) | (inverse_.y > 0 ? 2 : 0) | (inverse_.z > 0 ? 4 : 0);
        // What hides the sky is mostly a far wall, and any hit will do, so those rays start there.
        if (query_ == Query::AnyHit && ray_.t_max == infinity) octant_ ^= 7;
    }

    /// Notes the primitives in the slots that the ray meets, and returns the slots that hold nodes.
    RK_INLINE uint32_t open(const BvhNode& node) {
        const uint32_t slots = test_children(node, ray_.origin, inverse_, ray_.t_max);
        first_primitive_ = node.first_primitive;
        primitives_ = node.contents >> 8;
        pending_ = slots * 0x010101 & primitives_;
        return slots & node.contents;
    }

    RK_INLINE NodeGroup group_of(const BvhNode& node, uint32_t children) const {
#ifdef __CUDACC__
        const uint32_t in_order = nearest_highest(children, octant_);
#else
        const uint32_t in_order = nearest_highest_table[octant_][children];
#endif
        return {node.first_child, in_order << 8 | (node.contents & 0xff)};
    }

    Ray ray_;  ///< `t_max` shrinks to the closest hit so far
    Query query_;
    uint32_t primitive_;
    uint32_t surface_;

    NodeGroup nodes_;  ///< empty only if the stack is empty too
    int level_;
    uint32_t first_primitive_;
    uint32_t primitives_;  ///< those of the last node visited, as in `BvhNode::contents`
    uint32_t pending_;     ///< those among them that are still to be tested

    Vec3 inverse_;
    RayAxes axes_;
    uint32_t octant_;  ///< bit k is set if the walk goes towards +axis k
};

}  // namespace rekindle
