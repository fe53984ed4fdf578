// The boxes of primitives, and of the pieces into which spatial splits cut them.
#pragma once

#include "scene/bvh/box.h"
#include "transport/primitive.h"

namespace rekindle::bvh {

/// A curved shape's box is rounded to nearest. `with_margin` allows for that.
Box box_of(const Primitive& primitive);

/// The box of the part of a primitive that lies within `region`; empty if there is no such part.
/// Curved shapes count as filling their boxes.
Box clip(const Primitive& primitive, const Box& region);

/// Widens a piece's box by the primitive's share of the margin that `BvhNode` asks for.
Box with_margin(const Box& piece, const Primitive& primitive);

/// A quick estimate of how a piece divides among the slabs between planes across one axis.
template <int Axis>
class Slicer {
public:
    RK_INLINE Slicer(const Primitive& primitive, const Box& piece)
        : piece_(piece),
          is_triangle_(primitive.kind == PrimitiveKind::Triangle),
          lowest_(to_float4(primitive.a)),
          middle_(to_float4(primitive.b)),
          last_plane_(piece.low[Axis]) {
        Float4 highest = to_float4(primitive.c);
        order(lowest_, middle_);
        order(middle_, highest);
        order(lowest_, middle_);
        long_slope_ = slope(highest - lowest_);
        lower_slope_ = slope(middle_ - lowest_);
        upper_slope_ = slope(highest - middle_);
        last_section_ = section_at(last_plane_);
    }

    /// Takes off what lies below the plane, and returns its box. The planes must rise.
    Box slice_below(float plane) {
        const Box section = section_at(plane);
        Box slice = join(last_section_, section);
        if (last_plane_ < middle_[Axis] && middle_[Axis] <= plane) slice.extend(middle_);
        last_section_ = section;
        last_plane_ = plane;
        return {min(max(slice.low, piece_.low), piece_.high),
                max(min(slice.high, piece_.high), piece_.low)};
    }

private:
    /// These two choose by masks, since no branch could be predicted.
    static void order(Float4& a, Float4& b) {
        const Int4 swap = along_axis(a) > along_axis(b);
        const Float4 lower = swap ? b : a;
        b = swap ? a : b;
        a = lower;
    }
    static Float4 slope(Float4 edge) {
        return along_axis(edge) > 0x1p-60F ? edge / along_axis(edge) : Float4{};
    }
    static Float4 along_axis(Float4 v) { return Float4{v[Axis], v[Axis], v[Axis], v[Axis]}; }

    Box section_at(float plane) const {
        if (!is_triangle_) {
            Box section = piece_;
            section.low[Axis] = section.high[Axis] = plane;
            return section;
        }
        const float past_middle = plane - middle_[Axis];
        const Float4 on_long_edge = lowest_ + long_slope_ * (plane - lowest_[Axis]);
        const Float4 on_short_edge =
            middle_ + (past_middle < 0 ? lower_slope_ : upper_slope_) * past_middle;
        return {min(on_long_edge, on_short_edge), max(on_long_edge, on_short_edge)};
    }

    Box piece_;
    bool is_triangle_;
    Float4 lowest_, middle_;  ///< two of the corners, in their order along the axis
    Float4 long_slope_, lower_slope_, upper_slope_;  ///< the edges, per unit of the axis
    Box last_section_;
    float last_plane_;
};

}  // namespace rekindle::bvh
