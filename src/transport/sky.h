// The light that arrives from infinitely far away: a constant, or a latitude-longitude map.
#pragma once

#include "transport/discrete.h"
#include "transport/sampler.h"
#include "transport/sampling.h"

namespace rekindle {

struct alignas(16) SkyTexel {
    Rgb radiance;
    float density;  ///< of sampling the cell to its lower right, per unit area of the map
};

struct SkyValue {
    Rgb radiance;
    float pdf;  ///< per solid angle
};

struct SkySample {
    Vec3 direction;
    SkyValue value;
};

/// As in Mitsuba, the map's first and last rows lie on the poles, and its columns wrap around. A
/// cell is the patch between four texels, so there are width × (height − 1) of them.
struct SkyView {
    Rgb radiance;            ///< the constant, or the map's scale
    const SkyTexel* texels;  ///< null if there is no map
    Frame axes;              ///< orthonormal
    DiscreteView rows;
    DiscreteView columns;  ///< a table for each row

    RK_CALL_ON_CPU SkyValue evaluate(Vec3 direction) const {
        if (texels == nullptr) return {radiance, inv_pi / 4};
        const Vec3 local = axes.to_local(direction);
        const float sine = sqrt(fma(local.x, local.x, local.z * local.z));
        const auto width = float(columns.count);
        float x = fma(atan2(local.x, -local.z), width * (inv_pi / 2), -0.5F);
        if (x < 0) x += width;
        const float y = atan2(sine, local.y) * (float(rows.count) * inv_pi);
        const auto column = uint32_t(clamp(x, 0.0F, width - 1));
        const auto row = uint32_t(clamp(y, 0.0F, float(rows.count - 1)));
        return in_cell(column, row, {x - float(column), y - float(row)}, sine);
    }

    /// `first` is uniform in [0, 1), and `second` over 32 bits.
    RK_CALL_ON_CPU SkySample sample(float first, uint32_t second) const {
        if (texels == nullptr) {
            return {sample_sphere({first, unit_float(second)}), {radiance, inv_pi / 4}};
        }
        const Choice row = rows.choose(second);
        const Choice column = columns.row(row.index).choose(uint32_t(first * 0x1p32F));
        const SinCos around = sincos_turns(
            divide(float(column.index) + column.remainder + 0.5F, float(columns.count)));
        const SinCos down =
            sincos_turns(divide(float(row.index) + row.remainder, float(2 * rows.count)));
        return {axes.to_world({down.sin * around.sin, down.cos, -down.sin * around.cos}),
                in_cell(column.index, row.index, {column.remainder, row.remainder}, down.sin)};
    }

private:
    RK_INLINE SkyValue in_cell(uint32_t column, uint32_t row, Vec2 within, float sine) const {
        const uint32_t next = column + 1 == columns.count ? 0 : column + 1;
        const SkyTexel* upper = texels + size_t(row) * columns.count;
        const SkyTexel* lower = upper + columns.count;
        const SkyTexel corner = load_record(upper + column);
        const Rgb above = lerp(corner.radiance, load_record(upper + next).radiance, within.x);
        const Rgb below = lerp(load_record(lower + column).radiance,
                               load_record(lower + next).radiance, within.x);
        return {radiance * max(lerp(above, below, within.y), splat(0)),
                divide(corner.density, 2 * pi * pi * max(sine, 1e-7F))};
    }
};

}  // namespace rekindle
