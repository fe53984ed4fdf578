// Moves some of a tree's primitives to a new tree, with copies of only the nodes that lead to them.
// The four kernels run in this order, with a thread for each node.
#pragma once

#include "device/atomic.h"
#include "scene/renumber_kernel.h"
#include "transport/bvh.h"

namespace rekindle {

/// It starts as zeros.
struct PrunedNode {
    uint32_t parent;                        ///< counted from the root
    uint32_t slot_bit;                      ///< in the parent's `contents`; zero for the root
    uint32_t contents;                      ///< the bits that it keeps
    uint32_t first_child, first_primitive;  ///< among those of the new tree
};

struct PrunedSize {
    uint32_t children, primitives;
};

struct Pruning {
    BvhNode* nodes;
    Primitive* primitives;
    uint32_t root, count;  ///< the tree's nodes
    PrunedNode* pruned;

    /// Calls visit(i, node) for each lane's.
    template <class Warp, class Visit>
    RK_INLINE void each_node(Warp& warp, Visit visit) const {
        for (const Lane lane : warp) {
            if (warp.thread(lane) < count)
                visit(warp.thread(lane), nodes[root + warp.thread(lane)]);
        }
    }

    /// `bit` is one of the node's leaves' `contents`.
    RK_INLINE Primitive& primitive_at(const BvhNode& node, uint32_t bit) const {
        return primitives[node.first_primitive + popcount((node.contents & (bit - 1)) >> 8)];
    }

    /// Calls visit(bit) for each that is set, from the lowest.
    template <class Visit>
    RK_INLINE static void each_bit(uint32_t bits, Visit visit) {
        for (; bits != 0; bits &= bits - 1) visit(bits & ~(bits - 1));
    }
};

struct FindParentsKernel : Pruning {
    static constexpr const char* name = "prune (parents)";

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        each_node(warp, [&](uint32_t i, const BvhNode& node) {
            uint32_t child = node.first_child - root;
            each_bit(node.contents & 0xff, [&](uint32_t bit) {
                pruned[child].parent = i;
                pruned[child++].slot_bit = bit;
            });
        });
    }
};

struct MarkKeptKernel : Pruning {
    static constexpr const char* name = "prune (mark)";

    const uint8_t* surfaces;  ///< a flag for each, or null for all that has not gone

    RK_INLINE bool keeps(const Primitive& primitive) const {
        if (primitive.surface == Renumbering::gone) return false;
        return surfaces == nullptr ||
               (primitive.kind != PrimitiveKind::Instance && surfaces[primitive.surface] != 0);
    }

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        each_node(warp, [&](uint32_t i, const BvhNode& node) {
            uint32_t bits = 0;
            each_bit(node.contents & ~0xffU, [&](uint32_t bit) {
                if (keeps(primitive_at(node, bit))) bits |= bit;
            });
            // Only the first to give a node any bits tells its parent, so no bit is added twice.
            while (bits != 0 && atomic_add(&pruned[i].contents, bits) == 0) {
                bits = pruned[i].slot_bit;
                i = pruned[i].parent;
            }
        });
    }
};

/// The order of the atomics decides where things lie, and nothing that a ray can tell.
struct PlaceKeptKernel : Pruning {
    static constexpr const char* name = "prune (place)";

    PrunedSize* size;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        each_node(warp, [&](uint32_t i, const BvhNode& /*node*/) {
            PrunedNode& own = pruned[i];
            const auto claim = [](uint32_t* next, uint32_t bits) {
                return bits != 0 ? atomic_add(next, uint32_t(popcount(bits))) : 0;
            };
            own.first_child = claim(&size->children, own.contents & 0xff);
            own.first_primitive = claim(&size->primitives, own.contents >> 8);
        });
    }
};

struct MoveKeptKernel : Pruning {
    static constexpr const char* name = "prune (move)";

    uint32_t new_root, new_primitives;  ///< where the new tree starts, in the same arrays

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        each_node(warp, [&](uint32_t i, const BvhNode& node) {
            const PrunedNode own = pruned[i];
            if (own.contents == 0) return;
            BvhNode copy = node;
            copy.contents = own.contents;
            copy.first_child = new_root + 1 + own.first_child;
            copy.first_primitive = new_primitives + own.first_primitive;
            Primitive* next = primitives + copy.first_primitive;
            each_bit(own.contents & ~0xffU, [&](uint32_t bit) {
                *next++ = primitive_at(node, bit);
                make_gone(primitive_at(node, bit));
            });

            const PrunedNode parent = pruned[own.parent];
            const uint32_t siblings_before = popcount(parent.contents & (own.slot_bit - 1));
            nodes[i == 0 ? new_root : new_root + 1 + parent.first_child + siblings_before] = copy;
        });
    }
};

}  // namespace rekindle
