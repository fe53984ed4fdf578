// Media as kernels read them: their grids, and the way in which they scatter.
#pragma once

#include "rekindle/materials.h"
#include "transport/material/contract.h"

namespace rekindle {

/// A medium's number is its `MediumId` + 1, and has this many bits.
inline constexpr int medium_bits = 10;
inline constexpr uint32_t vacuum = 0;

/// Which of `count` voxels stands at this index, which may lie outside.
RK_INLINE int wrapped_voxel(int index, int count, TextureWrap wrap) {
    if (wrap == TextureWrap::Clamp) return clamp(index, 0, count - 1);
    const int period = wrap == TextureWrap::Mirror ? 2 * count : count;
    const int within = (index % period + period) % period;
    return within < count ? within : period - 1 - within;
}

/// In its own space a voxel is a unit cube, and the grid starts at the origin.
struct GridRecord {
    const float* values;  ///< null if there is no grid
    Frame to_voxels;
    Vec3 corner;  ///< in scene space
    int width, height, depth, channels;
    TextureFilter filter;
    TextureWrap wrap;

    RK_INLINE bool exists() const { return values != nullptr; }
    RK_INLINE Vec3 size() const { return {float(width), float(height), float(depth)}; }
    RK_INLINE Vec3 place_of(Vec3 position) const { return to_voxels.to_local(position - corner); }

    RK_INLINE Rgb at(Vec3 place) const {
        const Span x = span(place.x, width), y = span(place.y, height), z = span(place.z, depth);
        const auto row = [&](int j, int k) {
            const int start = (k * height + j) * width;
            return lerp(voxel(start + x.low), voxel(start + x.high), x.share);
        };
        return lerp(lerp(row(y.low, z.low), row(y.high, z.low), y.share),
                    lerp(row(y.low, z.high), row(y.high, z.high), y.share), z.share);
    }

private:
    struct Span {
        int low, high;
        float share;  ///< of `high`
    };

    RK_INLINE Span span(float place, int count) const {
        const bool blends = filter == TextureFilter::Bilinear;
        const float centred = abs(place) < 0x1p24F ? place - (blends ? 0.5F : 0) : 0;
        const int low = int(floor(centred));
        return {wrapped_voxel(low, count, wrap), wrapped_voxel(low + 1, count, wrap),
                blends ? centred - float(low) : 0};
    }

    RK_INLINE Rgb voxel(int index) const {
        if (channels == 1) return splat(values[index]);
        const float* colour = values + size_t(index) * 3;
        return {colour[0], colour[1], colour[2]};
    }
};

/// For each cube of `side` voxels, an extinction that no colour exceeds within it or just outside.
struct MajorantGrid {
    const float* values;
    int width, height, depth;
    float side;
};

struct MediumRecord {
    Rgb extinction;  ///< for a unit of scene space
    Rgb albedo;
    float anisotropy;
    GridRecord density, tint;
    MajorantGrid majorants;  ///< of `density`

    RK_INLINE Rgb albedo_at(Vec3 position) const {
        return tint.exists() ? albedo * tint.at(tint.place_of(position)) : albedo;
    }
};

/// Henyey and Greenstein's phase function, with as much of a `Bsdf` as direct light needs.
class PhaseFunction {
public:
    /// `onward` is the way that the path was going.
    RK_INLINE PhaseFunction(float anisotropy, Vec3 onward) : g_(anisotropy), onward_(onward) {}

    RK_INLINE BsdfValue evaluate(Vec3 to_light) const {
        // This is 1 + g² − 2g·cos, in a form that does not cancel.
        const Vec3 offset = fma(onward_, -g_, to_light);
        const float spread = dot(offset, offset);
        const float density = divide((1 - g_) * (1 + g_) * (inv_pi / 4), spread * sqrt(spread));
        return {splat(density), density};
    }

    RK_INLINE BsdfSample sample(Vec2 u) const {
        // 1 − cos, from the inverse of the distribution, in a form that holds at g = 0 too.
        const float bend = fma(2 * g_, 1 - u.x, 1 - g_);
        const float drop = divide(2 * u.x * square(1 - g_) * fma(g_, 1 - u.x, 1.0F), square(bend));
        const Vec3 direction =
            normalize(Frame::around(onward_).to_world(sample_cone({1, u.y}, min(drop, 2.0F))));
        return {direction, splat(1), evaluate(direction).pdf, 1};
    }

    RK_INLINE static Vec3 normal() { return {}; }
    RK_INLINE static bool only_reflects() { return false; }

private:
    float g_;
    Vec3 onward_;
};

}  // namespace rekindle
