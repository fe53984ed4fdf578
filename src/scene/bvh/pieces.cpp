#include "scene/bvh/pieces.h"

#include <array>

namespace rekindle::bvh {
namespace {

float round_up(double value) {
    const auto nearest = float(value);
    return nearest < value ? std::nextafter(nearest, infinity) : nearest;
}

float round_down(double value) { return -round_up(-value); }

/// A triangle that planes have clipped. It is in doubles, so that six clips add no error that a
/// float could show.
class Polygon {
public:
    explicit Polygon(const Primitive& triangle) {
        for (const Vec3& corner : {triangle.a, triangle.b, triangle.c}) {
            corners_[count_++] = {corner.x, corner.y, corner.z};
        }
    }

    /// Keeps the points for which (point[axis] − plane)·sign is not negative.
    void clip(int axis, double plane, double sign) {
        std::array<Point, capacity> kept;
        int count = 0;
        for (int i = 0; i < count_; ++i) {
            const Point& from = corners_[i];
            const Point& to = corners_[i + 1 < count_ ? i + 1 : 0];
            const double from_height = (from[axis] - plane) * sign;
            const double to_height = (to[axis] - plane) * sign;
            if (from_height >= 0) kept[count++] = from;
            if (from_height * to_height < 0) {
                const double t = from_height / (from_height - to_height);
                for (int k = 0; k < 3; ++k) kept[count][k] = from[k] + t * (to[k] - from[k]);
                kept[count++][axis] = plane;
            }
        }
        count_ = count;
        for (int i = 0; i < count; ++i) corners_[i] = kept[i];
    }

    /// Rounded outwards, because later clips keep only what lies within this box. Across a triangle
    /// that is almost axis-aligned, half a unit in the last place can hold most of its area.
    Box box() const {
        Box box;
        for (int i = 0; i < count_; ++i) {
            const Point& p = corners_[i];
            box.extend(Box{Float4{round_down(p[0]), round_down(p[1]), round_down(p[2]), 0},
                           Float4{round_up(p[0]), round_up(p[1]), round_up(p[2]), 0}});
        }
        return box;
    }

private:
    using Point = std::array<double, 3>;
    /// A clip adds one corner to a convex polygon, but up to half as many again to one that
    /// rounding has bent: 3, 4, 6, 9, 13, 19, 28.
    static constexpr int capacity = 28;

    std::array<Point, capacity> corners_;
    int count_ = 0;
};

}  // namespace

Box box_of(const Primitive& primitive) {
    const Float4 a = to_float4(primitive.a);
    const Float4 b = to_float4(primitive.b);
    const Float4 c = to_float4(primitive.c);
    if (primitive.kind == PrimitiveKind::Triangle) return {min(min(a, b), c), max(max(a, b), c)};
    if (primitive.kind == PrimitiveKind::Instance) return {a, b};
    if (primitive.kind == PrimitiveKind::Cylinder) {
        const Vec3 axis = normalize(primitive.b);
        const Float4 rim = Float4{std::hypot(axis.y, axis.z), std::hypot(axis.z, axis.x),
                                  std::hypot(axis.x, axis.y), 0} *
                           length(primitive.c);
        return {min(a, a + b) - rim, max(a, a + b) + rim};
    }

    Float4 reach{};
    for (int axis = 0; axis < 3; ++axis) {
        const double squared = double(b[axis]) * b[axis] + double(c[axis]) * c[axis];
        reach[axis] = primitive.kind == PrimitiveKind::Disk ? float(std::sqrt(squared)) : abs(b[0]);
    }
    return {a - reach, a + reach};
}

Box clip(const Primitive& primitive, const Box& region) {
    const Box whole = box_of(primitive);
    if (primitive.kind != PrimitiveKind::Triangle) return overlap(whole, region);

    Polygon polygon(primitive);
    for (int axis = 0; axis < 3; ++axis) {
        if (region.low[axis] > whole.low[axis]) polygon.clip(axis, region.low[axis], 1);
        if (region.high[axis] < whole.high[axis]) polygon.clip(axis, region.high[axis], -1);
    }
    return overlap(polygon.box(), region);
}

Box with_margin(const Box& piece, const Primitive& primitive) {
    // Beyond the stated margin: the rounding of the piece's planes, and that of the sums below.
    const Float4 magnitude = max(-piece.low, piece.high);
    const Float4 margin =
        to_float4(splat(box_of(primitive).longest_side() * 0x1.4p-20F)) + magnitude * 0x1p-22F;
    return {piece.low - margin, piece.high + margin};
}

}  // namespace rekindle::bvh
