// The kernels of tone mapping. Whatever they pass on is a minimum, a maximum, a count or a sum in
// one fixed order, so every device paints the same bytes.
#pragma once

#include "device/warp.h"
#include "film/layer_view.h"
#include "film/srgb.h"
#include "parallel/histogram.h"

namespace rekindle {

inline constexpr uint32_t tone_bins = max_histogram_bins;
inline constexpr float middle_grey = 0.18F;
inline constexpr float ln_two = 0.693147181F;

/// Pixels below this are black, and take no part in a histogram.
inline constexpr float darkest_level = 0x1p-126F;

RK_INLINE float stops(float level) { return log(level) / ln_two; }

/// Exact for whole stops.
RK_INLINE float gain_of(float exposure) {
    const float held = clamp(exposure, -126.0F, 126.0F);
    const float whole = floor(held);
    return exp((held - whole) * ln_two) * float_from_bits(uint32_t(int(whole) + 127) << 23);
}

/// The layer that is shown, with a colour's alpha divided out.
struct ShownLayer {
    LayerView layers;
    Layer layer;

    RK_INLINE float alpha(uint32_t pixel) const {
        return is_colour(layer) ? layers.alpha(pixel) : 1;
    }

    RK_INLINE Vec3 value(uint32_t pixel) const {
        const float covered = alpha(pixel);
        return covered > 0 ? layers.value(layer, pixel) / covered : splat(0);
    }

    RK_INLINE float level(Vec3 shown) const {
        return is_colour(layer) ? luminance(shown) : shown.x;
    }
};

/// A histogram of the lit pixels' levels, whose bins are even in stops.
struct ToneHistogram {
    float* extremes;       ///< the lowest level and the highest
    uint32_t* cumulative;  ///< how many pixels lie in each bin or below it

    RK_INLINE uint32_t below(uint32_t bin) const { return bin > 0 ? cumulative[bin - 1] : 0; }
    RK_INLINE uint32_t total() const { return cumulative[tone_bins - 1]; }

    /// The middles of the first and the last bin are the extremes.
    RK_INLINE float bin_width() const {
        return max(stops(extremes[1]) - stops(extremes[0]), 0x1p-4F) / (tone_bins - 1);
    }
    RK_INLINE float middle_of(float bin) const { return fma(bin, bin_width(), stops(extremes[0])); }
    RK_INLINE uint32_t bin_of(float level) const {
        const float position = (stops(level) - stops(extremes[0])) / bin_width() + 0.5F;
        return uint32_t(clamp(position, 0.0F, float(tone_bins - 1)));
    }

    /// The share of the lit pixels that are darker, counting half of those in the same bin.
    RK_INLINE float rank(float level) const {
        const uint32_t bin = bin_of(level);
        return float(below(bin) + cumulative[bin]) / float(2 * total());
    }
};

/// Writes each pixel's level, or NaN if it is black, and empties the extremes.
struct MeasureLevels {
    static constexpr const char* name = "tone map (measure)";

    ShownLayer shown;
    ToneHistogram histogram;
    float* levels;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel >= shown.layers.pixels()) continue;
            const float level = shown.level(shown.value(pixel));
            const bool lit = level >= darkest_level && is_finite(level);
            levels[pixel] = lit ? level : float_from_bits(0x7fc00000U);
            if (pixel > 0) continue;
            histogram.extremes[0] = infinity;
            histogram.extremes[1] = -infinity;
        }
    }
};

struct BinLevels {
    static constexpr const char* name = "tone map (bin)";

    ToneHistogram histogram;
    const float* levels;
    uint32_t pixels;
    uint32_t* keys;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel >= pixels) continue;
            keys[pixel] = is_finite(levels[pixel]) ? histogram.bin_of(levels[pixel]) : tone_bins;
        }
    }
};

/// One warp reads an exposure and a heat map's scale off the histogram.
struct ChooseLevels {
    static constexpr const char* name = "tone map (levels)";

    ToneHistogram histogram;
    Look look;
    Levels* levels;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        Levels chosen{0, 0, look.exposure};
        if (histogram.total() > 0) {
            chosen = {histogram.extremes[0], histogram.extremes[1], look.exposure};
            if (look.layer == Layer::Variance) {  // its extremes are chance, and lie far out
                chosen.low = gain_of(mean_stops(warp, 0.04F, 0.06F));
                chosen.high = gain_of(mean_stops(warp, 0.98F, 1));
            } else if (look.auto_exposure && look.tone_map != ToneMap::Equalize) {
                chosen.exposure += stops(middle_grey) - mean_stops(warp, 0.4F, 0.95F);
            }
        }
        for (const Lane lane : warp) {
            if (lane == 0) *levels = chosen;
        }
    }

    /// The mean logarithm of the levels between two ranks.
    template <class Warp>
    RK_INLINE float mean_stops(Warp& warp, float from, float to) const {
        const auto total = float(histogram.total());
        const float bins = warp.sum([&](Lane lane) {
            float part = 0;
            for (uint32_t bin = lane; bin < tone_bins; bin += warp_size) {
                const float share = clamp(float(histogram.cumulative[bin]) / total, from, to) -
                                    clamp(float(histogram.below(bin)) / total, from, to);
                part = fma(share, float(bin), part);
            }
            return part;
        });
        return histogram.middle_of(bins / (to - from));
    }
};

/// An S-curve over the logarithm, of contrast 1.5, that keeps middle grey and never clips.
RK_INLINE float filmic(float linear) {
    const float greys = clamp(linear / middle_grey, 0.0F, 1e12F);
    const float response = greys * sqrt(greys) * middle_grey;
    return response / (response + (1 - middle_grey));
}

/// Codes for values from 0 to 1.
RK_INLINE Rgba8 to_codes(Vec3 values, float alpha = 1) {
    const auto code = [](float value) { return uint8_t(fma(clamp(value, 0.0F, 1.0F), 255, 0.5F)); };
    return {code(values.x), code(values.y), code(values.z), code(alpha)};
}

/// From 0 to 1: indigo, crimson, orange, pale yellow. Its lightness rises all the way.
RK_INLINE Rgba8 heat_colour(float heat) {
    const float thirds = clamp(heat, 0.0F, 1.0F) * 3;
    Vec3 colour = lerp({0.10F, 0.06F, 0.36F}, {0.66F, 0.14F, 0.40F}, min(thirds, 1.0F));
    colour = lerp(colour, {0.97F, 0.53F, 0.12F}, clamp(thirds - 1, 0.0F, 1.0F));
    return to_codes(lerp(colour, {1.0F, 0.98F, 0.72F}, max(thirds - 2, 0.0F)));
}

/// Black for 0. Neighbouring ids get colours that are far apart.
RK_INLINE Rgba8 id_colour(uint32_t id) {
    if (id == 0) return to_codes({});
    const auto code = [id](uint32_t step) { return uint8_t(64 + (id * step >> 24) * 3 / 4); };
    return {code(0xd1b54a33U), code(0xabc98389U), code(0x8cb92ba7U), 255};
}

/// A normalized scene's box takes the codes once. Beyond it they run back and forth.
RK_INLINE Rgba8 position_colour(Vec3 position) {
    if (position.x == 0 && position.y == 0 && position.z == 0) return to_codes({});
    const auto wave = [](float x) { return abs(fma(floor(fma(x, 0.5F, 0.75F)), -2.0F, x + 0.5F)); };
    return to_codes({wave(position.x), wave(position.y), wave(position.z)});
}

/// Every step from the film's sums to the screen's bytes, with nothing stored in between.
struct Paint {
    static constexpr const char* name = "tone map (paint)";

    ShownLayer shown;
    ToneMap tone_map;
    ToneHistogram histogram;
    const Levels* levels;  ///< null if no histogram was taken; then `exposure` holds
    float exposure;
    const SrgbTable* srgb;
    Rgba8* picture;

    template <class Warp>
    RK_INLINE void operator()(Warp& warp) const {
        for (const Lane lane : warp) {
            const uint32_t pixel = warp.thread(lane);
            if (pixel >= shown.layers.pixels()) continue;
            Rgba8 codes = paint(shown.value(pixel));
            codes.a = to_codes({}, shown.alpha(pixel)).a;
            picture[pixel] = codes;
        }
    }

    RK_INLINE Rgba8 paint(Vec3 value) const {
        if (is_scalar(shown.layer)) return heat(value.x);
        if (is_id(shown.layer)) return id_colour(uint32_t(value.x));
        if (shown.layer == Layer::Position) return position_colour(value);
        if (shown.layer == Layer::Normal) return to_codes(fma(value, 0.5F, splat(0.5F)));
        return srgb->encode(is_colour(shown.layer) ? tone(value) : value);
    }

    RK_INLINE Rgb tone(Rgb colour) const {
        const float level = luminance(colour);
        if (tone_map == ToneMap::Equalize && level >= darkest_level && is_finite(level)) {
            colour = colour / splat(level) * srgb->decode(255 * histogram.rank(level));
        }
        colour *= gain_of(levels != nullptr ? levels->exposure : exposure);
        if (tone_map != ToneMap::Filmic) return colour;
        return {filmic(colour.x), filmic(colour.y), filmic(colour.z)};
    }

    RK_INLINE Rgba8 heat(float level) const {
        if (!(level >= darkest_level)) return to_codes({});
        const float span = stops(levels->high) - stops(levels->low);
        return heat_colour(span > 0 ? (stops(level) - stops(levels->low)) / span : 0.5F);
    }
};

}  // namespace rekindle
