// Boxes in SIMD registers. Most of a build's time goes into joining and measuring them.
#pragma once

#include "core/vector.h"

namespace rekindle::bvh {

/// x, y, z and an unused lane. GCC and Clang have these vectors on every processor.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));

inline Float4 to_float4(Vec3 v) { return Float4{v.x, v.y, v.z, 0}; }
inline Vec3 to_vec3(Float4 v) { return {v[0], v[1], v[2]}; }
inline Float4 min(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 max(Float4 a, Float4 b) { return a > b ? a : b; }
using rekindle::max, rekindle::min;

/// Empty at first.
struct Box {
    Float4 low{infinity, infinity, infinity, 0};
    Float4 high{-infinity, -infinity, -infinity, 0};

    void extend(const Box& other) {
        low = min(low, other.low);
        high = max(high, other.high);
    }
    void extend(Float4 point) { extend(Box{point, point}); }

    bool empty() const { return low[0] > high[0] || low[1] > high[1] || low[2] > high[2]; }
    Float4 size() const { return high - low; }
    Float4 centre() const { return (low + high) * 0.5F; }
    float longest_side() const { return max_component(to_vec3(size())); }
    int longest_axis() const {
        const Float4 s = size();
        return s[0] >= max(s[1], s[2]) ? 0 : (s[1] >= s[2] ? 1 : 2);
    }

    /// Half the surface area of a box that is not empty. The chance that a random ray meets the
    /// box is proportional to it.
    float area() const {
        const Float4 s = size();
        return fma(s[0] + s[1], s[2], s[0] * s[1]);
    }
};

inline Box join(const Box& a, const Box& b) { return {min(a.low, b.low), max(a.high, b.high)}; }
inline Box overlap(const Box& a, const Box& b) { return {max(a.low, b.low), min(a.high, b.high)}; }

}  // namespace rekindle::bvh
