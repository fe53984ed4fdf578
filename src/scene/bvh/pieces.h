// The boxes of primitives, and of the pieces into which spatial splits cut them.
#pragma once

#include "scene/bvh/box.h"
#include "transport/primitive.h"

namespace rekindle::bvh {

/// The boxes from these functions are tight, but rounded to nearest. `with_margin` allows for that.
Box box_of(const Primitive& primitive);

/// The box of the part of a primitive that lies within `region`; empty if there is no such part.
/// Spheres and disks count as filling their boxes.
Box clip(const Primitive& primitive, const Box& region);

/// Widens a piece's box by the primitive's share of the margin that `BvhNode` asks for.
Box with_margin(const Box& piece, const Primitive& primitive);

/// A quick estimate of how a piece divides among the slabs between planes across one axis.
class Slicer {
public:
    Slicer(const Primitive& primitive, const Box& piece, int axis);

    /// Takes off what lies below the plane, and returns its box. The planes must rise.
    Box slice_below(float plane) {
        const Box section = section_at(plane);
        Box slice = join(last_section_, section);
        if (last_plane_ < middle_[axis_] && middle_[axis_] <= plane) slice.extend(middle_);
        last_section_ = section;
        last_plane_ = plane;
        return {min(max(slice.low, piece_.low), piece_.high),
                max(min(slice.high, piece_.high), piece_.low)};
    }

private:
    Box section_at(float plane) const {
        if (!is_triangle_) {
            Box section = piece_;
            section.low[axis_] = section.high[axis_] = plane;
            return section;
        }
        const float past_middle = plane - middle_[axis_];
        const Float4 on_long_edge = lowest_ + long_slope_ * (plane - lowest_[axis_]);
        const Float4 on_short_edge =
            middle_ + (past_middle < 0 ? lower_slope_ : upper_slope_) * past_middle;
        return {min(on_long_edge, on_short_edge), max(on_long_edge, on_short_edge)};
    }

    Box piece_;
    int axis_;
    bool is_triangle_;
    Float4 lowest_, middle_;  ///< two of the corners, in their order along the axis
    Float4 long_slope_, lower_slope_, upper_slope_;  ///< the edges, per unit of the axis
    Box last_section_;
    float last_plane_;
};

}  // namespace rekindle::bvh
