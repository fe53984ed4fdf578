// An edge-avoiding à-trous filter (Dammertz et al. 2010), steered by variance as in Schied et al.
// 2017. What is sharp and hardly noisy, the lights in view and the albedo, is taken out of the
// image first and put back last. The rest passes through a 5 × 5 stencil whose taps spread with
// each pass. Values are only ever compared with their own noise, so the brightness of a scene does
// not matter.
#pragma once

#include "film/lattice.h"
#include "film/stencil_filter.h"

namespace rekindle {

/// The variance of an error, held so low that sums of variances stay finite.
RK_INLINE float variance_of(float error) { return square(min(error, 1e18F)); }

/// What the light is divided by. The addition keeps black surfaces from amplifying it.
RK_INLINE Rgb reflectance(const SurfaceCues& cues, float hit_share) {
    return cues.albedo + splat(0.1F * hit_share);
}

/// Where there is no surface, or no pixel.
RK_INLINE Light no_light() { return {{}, -1}; }

struct SplitLight {
    static constexpr const char* name = "denoise (split)";

    LayerView layers;
    Marks* marks;
    Light* light;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel < layers.pixels()) split(pixel);
        }
    }

    RK_INLINE void split(uint32_t pixel) const {
        const float hit_share = layers.hit_share(pixel);
        if (hit_share == 0) {
            marks[pixel] = {};
            light[pixel] = no_light();
            return;
        }
        const SurfaceCues cues = layers.cues(pixel);
        const Rgb divisor = reflectance(cues, hit_share);
        const Rgb colour = (layers.film.mean(pixel) - cues.emission) / divisor;
        // A lone sample has no error estimate, and is taken to be all noise.
        const float error = layers.film.samples(pixel) > 1
                                ? layers.film.standard_error(pixel) / luminance(divisor)
                                : abs(luminance(colour));
        marks[pixel] = {cues.albedo / hit_share, cues.normal / hit_share, luminance(cues.emission)};
        light[pixel] = {colour, variance_of(error)};
    }
};

/// One pass. A tap's weight is e^−d, where d adds up how far it lies from the centre in the image,
/// in its marks and in its light. The factors were tuned on public scenes at 16 samples.
struct SmoothLight {
    static constexpr const char* name = "denoise (smooth)";
    static constexpr float tiny = 0x1p-120F;

    struct Shared {
        Light light[Lattice::cells];
        Marks marks[Lattice::cells];
    };

    Lattice lattice;
    FilmView film;
    const Marks* marks;
    const Light* light;
    Light* smoother;

    template <class Block>
    RK_INLINE void operator()(Block& block, Shared& tile) const {
        for (const Thread thread : block) {
            for (auto cell = int(thread); cell < Lattice::cells; cell += int(block.size())) {
                const int pixel = lattice.pixel(block.index(), cell);
                tile.light[cell] = pixel < 0 ? no_light() : light[pixel];
                tile.marks[cell] = pixel < 0 ? Marks{} : marks[pixel];
            }
        }
        block.sync();
        for (const Thread thread : block) {
            const int cell = Lattice::cell_of(thread);
            const int pixel = lattice.pixel(block.index(), cell);
            if (pixel < 0) continue;
            Light own = tile.light[cell];
            if (own.variance >= 0 && lattice.spacing == 1) {
                own.variance = max(own.variance, speck_variance(tile, cell, film.samples(pixel)));
            }
            smoother[pixel] = own.variance < 0 ? own : smooth(tile, cell, own);
        }
    }

private:
    /// Taps come in pairs, `step` cells to either side of the centre.
    struct Pair {
        static constexpr int count = 12;

        int step;
        int squared_radius;

        RK_INLINE explicit Pair(int index) {
            const int x = (index + 3) % 5 - 2;
            const int y = (index + 3) / 5;
            step = y * Lattice::side + x;
            squared_radius = x * x + y * y;
        }
    };

    RK_INLINE static float surface_distance(const Marks& a, const Marks& b) {
        const Vec3 turn = a.normal - b.normal;
        const Rgb tint = a.albedo - b.albedo;
        const float glow = (a.emission - b.emission) / (a.emission + b.emission + tiny);
        return 8 * dot(turn, turn) + 3 * dot(tint, tint) + 5 * square(glow);
    }

    /// A firefly's halves may agree by chance. So a pixel that outshines all its neighbours is not
    /// believed until it has many samples.
    RK_INLINE static float speck_variance(const Shared& tile, int centre, uint32_t samples) {
        float brightest = 0;
        RK_UNROLL
        for (int index = 0; index < Pair::count; ++index) {
            const Pair pair(index);
            if (pair.squared_radius > 2) continue;
            brightest = max(max(luminance(tile.light[centre + pair.step].colour),
                                luminance(tile.light[centre - pair.step].colour)),
                            brightest);
        }
        const float excess = max(luminance(tile.light[centre].colour) - brightest, 0.0F);
        return variance_of(excess) * min(8 / float(samples), 1.0F);
    }

    /// The variance that the centre is judged by. Its own may be zero by chance, so the first pass
    /// asks its neighbours too. And a pixel whose samples all missed the light looks certain: it is
    /// told from a true shadow by having noise on both sides.
    RK_INLINE float doubt(const Shared& tile, int centre, float own) const {
        float nearby = own;
        float neighbours = 1;
        float enclosing = 0;
        RK_UNROLL
        for (int index = 0; index < Pair::count; ++index) {
            const Pair pair(index);
            const float a = tile.light[centre + pair.step].variance;
            const float b = tile.light[centre - pair.step].variance;
            if (min(a, b) < 0) continue;
            const float alike =
                exp(-surface_distance(tile.marks[centre], tile.marks[centre + pair.step]) -
                    surface_distance(tile.marks[centre], tile.marks[centre - pair.step]));
            enclosing = fma(alike, min(a, b), enclosing);
            if (lattice.spacing > 1 || pair.squared_radius > 2) continue;
            nearby = fma(0.5F, a + b, nearby);
            neighbours += 1;
        }
        return max(nearby / neighbours, enclosing / Pair::count);
    }

    RK_INLINE Light smooth(const Shared& tile, int centre, Light own) const {
        const float variance = doubt(tile, centre, own.variance);
        // A tap counts as no noisier than the centre, or a highlight would bleed into the dark.
        const auto light_distance = [&](Rgb colour, float other_variance) {
            return square(luminance(colour - own.colour)) /
                   fma(12, variance + min(other_variance, variance), float{tiny});
        };
        Light total = own;
        float weights = 1;
        RK_NO_UNROLL
        for (int index = 0; index < Pair::count; ++index) {
            const Pair pair(index);
            const Light taps[] = {tile.light[centre + pair.step], tile.light[centre - pair.step]};
            const float apart[] = {
                surface_distance(tile.marks[centre], tile.marks[centre + pair.step]),
                surface_distance(tile.marks[centre], tile.marks[centre - pair.step])};
            // On a slope each tap differs from the centre, but their mean does not.
            const float least = min(taps[0].variance, taps[1].variance);
            const float as_pair =
                least < 0 ? infinity
                          : 2 * light_distance((taps[0].colour + taps[1].colour) * 0.5F, least);
            RK_UNROLL
            for (int side = 0; side < 2; ++side) {
                const Light& tap = taps[side];
                if (tap.variance < 0) continue;
                const float unlike =
                    min(light_distance(tap.colour, tap.variance), as_pair + apart[1 - side]);
                const float weight = exp(-(float(pair.squared_radius) / 3 + apart[side] + unlike));
                total = {fma(tap.colour, weight, total.colour),
                         fma(tap.variance, square(weight), total.variance)};
                weights += weight;
            }
        }
        return {total.colour / weights, total.variance / square(weights)};
    }
};

struct JoinLight {
    static constexpr const char* name = "denoise (join)";

    LayerView layers;
    const Light* light;
    Rgb* denoised;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel >= layers.pixels()) continue;
            const SurfaceCues cues = layers.cues(pixel);
            const Rgb colour =
                light[pixel].colour * reflectance(cues, layers.hit_share(pixel)) + cues.emission;
            denoised[pixel] =
                light[pixel].variance < 0 ? layers.film.mean(pixel) : max(colour, splat(0));
        }
    }
};

}  // namespace rekindle
