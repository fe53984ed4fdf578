// A compressed 8-wide BVH, after Ylitie, Karras and Laine 2017.
#pragma once

#include "transport/instance.h"

namespace rekindle {

/// The most nodes on any way from the root to a leaf. The traversal stack has this many entries.
inline constexpr int max_bvh_depth = 32;
inline constexpr int max_leaf_primitives = 3;

/// Eight slots in 80 bytes, each a node, a leaf or empty. Their boxes lie on a grid of 255 cells
/// along each axis: plane q is at origin + q·cell.
///
/// Slots stand for octants. Bit k of a slot's number is set if the child lies towards +axis k, so
/// a ray meets the slots roughly in the order of (slot XOR the signs of its direction).
///
/// The box test's rounding is covered from two sides. `test_children` allows for the part that
/// grows with the distance to the ray's origin. The builder must leave a margin around each
/// primitive of 1/64 of a cell, plus 2^-20 of the longest side of the node and of the primitive.
struct alignas(16) BvhNode {
    Vec3 origin;
    uint32_t first_child;  ///< the slots that hold nodes follow from here, in slot order
    uint32_t first_primitive;
    /// Bit s: slot s is a node. Bit 8 + 8k + s: slot s is a leaf that has a k-th primitive.
    /// Primitives follow from `first_primitive` in the order of these bits.
    uint32_t contents;
    uint32_t cell_xy;  ///< as a float it is the cell's x; shifted left by 16, its y
    float cell_z;
    /// [axis][slot / 4], with the plane of a slot in byte slot % 4.
    uint32_t low[3][2];
    uint32_t high[3][2];

    RK_INLINE Vec3 cell() const {
        return {float_from_bits(cell_xy), float_from_bits(cell_xy << 16), cell_z};
    }
};

static_assert(sizeof(BvhNode) == 80);

/// Node 0 is the root, which even an empty scene has. A primitive may stand in several leaves.
/// The trees of the groups that instances place follow the scene's own, in the same arrays.
struct BvhView {
    const BvhNode* nodes;
    const Primitive* primitives;
    const InstanceRecord* instances = nullptr;
};

}  // namespace rekindle
