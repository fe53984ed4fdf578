// From a pixel to a ray.
#pragma once

#include "transport/primitive.h"
#include "transport/sampler.h"
#include "transport/sampling.h"

namespace rekindle {

/// A pixel of the whole image, counted from the top left.
struct alignas(4) Pixel {
    uint16_t x, y;

    RK_INLINE uint32_t key() const { return uint32_t(y) << 16 | x; }
};

struct Filter {
    PixelFilter kind;
    float width;  ///< a tent's radius or a Gaussian's standard deviation, in pixels

    /// An offset from the pixel's centre, with the filter as its density. So every sample belongs
    /// to one pixel and has the weight 1.
    RK_INLINE Vec2 sample(Vec2 u) const {
        if (kind == PixelFilter::Box) return {u.x - 0.5F, u.y - 0.5F};
        if (kind == PixelFilter::Tent) return Vec2{tent(u.x), tent(u.y)} * width;
        constexpr float within_four_sigma = 0.99966454F;  // 1 − e^−8
        const float radius = width * safe_sqrt(-2 * log(fma(u.x, -within_four_sigma, 1.0F)));
        const SinCos angle = sincos_turns(u.y);
        return Vec2{angle.cos, angle.sin} * radius;
    }

private:
    RK_INLINE static float tent(float u) {
        const float centred = fma(u, 2.0F, -1.0F);
        return copysign(1 - sqrt(1 - abs(centred)), centred);
    }
};

/// In its own space the camera looks along z, and the image lies in the plane z = 1.
struct Camera {
    Projection projection;
    Vec3 position;
    Frame axes;       ///< z has unit length
    Vec2 top_left;    ///< the image's corner
    Vec2 pixel_size;  ///< negative, since x points left and y up
    float aperture_radius;
    float focus_distance;
    float near_clip, far_clip;
    Filter filter;

    RK_INLINE Ray generate(Pixel pixel, const Sampler& sampler) const {
        const Vec2 offset = filter.sample(sampler.draw(0, Purpose::PixelOffset).point());
        Vec3 aim{fma(float(pixel.x) + 0.5F + offset.x, pixel_size.x, top_left.x),
                 fma(float(pixel.y) + 0.5F + offset.y, pixel_size.y, top_left.y), 1};
        Vec3 start = splat(0);
        if (projection == Projection::Orthographic) {
            start = {aim.x, aim.y, 0};
            aim = {0, 0, 1};
        } else if (aperture_radius > 0) {
            const Vec2 lens = sample_disk(sampler.draw(0, Purpose::Lens).point());
            start = {lens.x * aperture_radius, lens.y * aperture_radius, 0};
            aim = aim - start / focus_distance;
        }
        const Vec3 direction = axes.to_world(aim);
        const float stretch = length(direction);  // distance along the ray, per unit of depth
        return {fma(direction, near_clip, position + axes.to_world(start)), direction / stretch,
                (far_clip - near_clip) * stretch};
    }
};

}  // namespace rekindle
