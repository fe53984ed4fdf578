// Finds where to divide a node's pieces, by the surface area heuristic over bins.
#pragma once

#include "scene/bvh/binary_tree.h"

namespace rekindle::bvh {

/// A primitive, or the part of one within a box. It ends up as a leaf.
using Piece = BinaryNode;

/// Equal bins along each axis of a box.
struct BinGrid {
    Float4 origin, width, inverse_width;
    int count;

    static BinGrid over(const Box& box, int count);

    /// Points outside the box fall into the first or the last bin.
    Int4 bins_of(Float4 point) const {
        const Float4 position = max((point - origin) * inverse_width, Float4{});
        return __builtin_convertvector(min(position, Float4{} + float(count - 1)), Int4);
    }

    /// The lower side of a bin.
    float plane(int axis, int bin) const { return fma(float(bin), width[axis], origin[axis]); }
};

/// The box around some pieces, and their number.
struct Side {
    Box box;
    uint32_t count = 0;

    /// The work in a subtree grows more slowly than its count. With the power ¾, rays take fewer
    /// steps than with the usual 1.
    float cost() const {
        const float root = sqrt(float(count));
        return box.area() * (root * sqrt(root));
    }
};

struct Split {
    float cost = infinity;  ///< that of both sides; infinite if no split was found
    BinGrid grid{};
    int axis = 0;
    int bin = 0;  ///< the first of the right side
    Side left, right;

    bool found() const { return cost < infinity; }
};

/// The best split that sends each piece whole to the side on which its centre lies.
Split find_object_split(std::span<const Piece> pieces, const Box& centres);

/// The best split that cuts the pieces which cross its plane (Stich, Friedrich and Dietrich 2009),
/// among those that leave at most `capacity` pieces.
Split find_spatial_split(std::span<const Piece> pieces, const Box& box,
                         std::span<const Primitive> primitives, uint32_t capacity);

}  // namespace rekindle::bvh
