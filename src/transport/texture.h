// Bitmap and checkerboard textures. Filtering is done in software, because the GPU's texture units
// round their weights to 8 bits and the CPU could not give the same image.
#pragma once

#include "transport/features.h"
#include "transport/surface_point.h"
#include "transport/uv.h"

namespace rekindle {

/// Entry zero of the texture table is never read.
inline constexpr uint32_t no_texture = 0;

/// A colour or a number: `factor`, times the texture if there is one.
struct alignas(16) ParameterRecord {
    Rgb factor;
    uint32_t texture;
};

enum class TextureKind : uint32_t {
    LinearBytes,
    SrgbBytes,
    Floats,
    Checkerboard,
    VertexColour,
    VertexAlpha
};

struct alignas(16) TextureRecord {
    UvTransform to_uv;
    TextureKind kind;
    uint32_t first;  ///< where its texels or its squares start, in the array for its kind
    int32_t width, height;
    TextureFilter filter;
    TextureWrap wrap;
    TextureWrap wrap_v;      ///< read only under `feature::rare_maps`
    TextureChannel channel;  ///< likewise
    /// If not 0, the CPU reads the scene's own bytes, of which a texel has this many, and `first`
    /// counts in `lent_texels`.
    uint16_t lent_channels;
    uint16_t second_uvs;  ///< 1 or 0; read only under `feature::rare_maps`
};

struct alignas(16) FloatTexel {
    Rgb colour;
};

struct TexturesView {
    const TextureRecord* records;
    const uint32_t* byte_texels;  ///< red in the lowest byte, then green and blue
    const FloatTexel* float_texels;
    const ParameterRecord* squares;  ///< what checkerboards and vertex colours hold
    const float* decoding;           ///< the 256 values of linear bytes, then those of sRGB bytes
    const uint8_t* const* lent_texels;
};

/// What a look-up is for. Mitsuba swaps a checkerboard's squares when it is read as a number.
enum class TextureUse : uint8_t { Colour, Number };

struct TextureValue {
    Rgb colour;
    Vec2 gradient;  ///< of its luminance, by u and v
};

namespace detail {

/// The two texels along one axis that a coordinate lies between.
struct TexelPair {
    int32_t low, high;
    float weight;     ///< of `high`
    float direction;  ///< −1 where the bitmap is mirrored
};

/// Wraps before it scales, so that any coordinate is safe, and no integer division is needed.
RK_INLINE TexelPair texel_pair(const TextureRecord& bitmap, TextureWrap wrap, float t,
                               int32_t size) {
    const bool repeats = wrap == TextureWrap::Repeat;
    float direction = 1;
    if (repeats) t -= floor(t);
    if (wrap == TextureWrap::Mirror) {
        t = fma(floor(fma(t, 0.5F, 0.5F)), -2.0F, t);
        direction = t < 0 ? -1.0F : 1.0F;
        t = abs(t);
    }
    const bool nearest = bitmap.filter == TextureFilter::Nearest;
    const float position = fma(clamp(t, 0.0F, 1.0F), float(size), nearest ? 0.0F : -0.5F);
    const float whole = floor(position);
    const int32_t last = size - 1;
    const int32_t low = min(int32_t(whole), last);
    if (nearest) return {low, low, 0, direction};
    return {low >= 0 ? low : (repeats ? last : 0), low < last ? low + 1 : (repeats ? 0 : last),
            position - whole, direction};
}

RK_INLINE Rgb decode(const float* table, uint32_t texel) {
    return {table[texel & 0xffU], table[texel >> 8 & 0xffU], table[texel >> 16]};
}

/// `index` is that of the texel within its bitmap, plus `first`.
RK_INLINE Rgb byte_texel(const TexturesView& textures, [[maybe_unused]] const TextureRecord& bitmap,
                         const float* table, uint32_t index) {
#ifndef __CUDA_ARCH__
    if (bitmap.lent_channels != 0) {
        const uint8_t* bytes = textures.lent_texels[bitmap.first] +
                               size_t{index - bitmap.first} * bitmap.lent_channels;
        const size_t step = bitmap.lent_channels / 3;
        return {table[bytes[0]], table[bytes[step]], table[bytes[2 * step]]};
    }
#endif
    return decode(table, textures.byte_texels[index]);
}

RK_INLINE Rgb pick(Rgb colour, TextureChannel channel) {
    return channel == TextureChannel::All ? colour : splat(colour[int(channel) - 1]);
}

/// `uv` has been through `to_uv`. Texels are made linear before they are blended.
template <Features F>
RK_INLINE TextureValue filter(const TexturesView& textures, const TextureRecord& bitmap, Vec2 uv) {
    const TextureWrap wrap_v = has_any(F, feature::rare_maps) ? bitmap.wrap_v : bitmap.wrap;
    const TexelPair x = texel_pair(bitmap, bitmap.wrap, uv.x, bitmap.width);
    const TexelPair y = texel_pair(bitmap, wrap_v, uv.y, bitmap.height);
    const uint32_t top = bitmap.first + uint32_t(y.low) * uint32_t(bitmap.width);
    const uint32_t bottom = bitmap.first + uint32_t(y.high) * uint32_t(bitmap.width);
    Rgb top_left, top_right, bottom_left, bottom_right;
    if (bitmap.kind == TextureKind::Floats) {
        top_left = load_record(textures.float_texels + (top + x.low)).colour;
        top_right = load_record(textures.float_texels + (top + x.high)).colour;
        bottom_left = load_record(textures.float_texels + (bottom + x.low)).colour;
        bottom_right = load_record(textures.float_texels + (bottom + x.high)).colour;
    } else {
        const float* table = textures.decoding + (bitmap.kind == TextureKind::SrgbBytes ? 256 : 0);
        top_left = byte_texel(textures, bitmap, table, top + x.low);
        top_right = byte_texel(textures, bitmap, table, top + x.high);
        bottom_left = byte_texel(textures, bitmap, table, bottom + x.low);
        bottom_right = byte_texel(textures, bitmap, table, bottom + x.high);
    }
    if (has_any(F, feature::rare_maps) && bitmap.channel != TextureChannel::All) {
        top_left = pick(top_left, bitmap.channel);
        top_right = pick(top_right, bitmap.channel);
        bottom_left = pick(bottom_left, bitmap.channel);
        bottom_right = pick(bottom_right, bitmap.channel);
    }
    const Rgb upper = lerp(top_left, top_right, x.weight);
    const Rgb lower = lerp(bottom_left, bottom_right, x.weight);
    const Rgb across = lerp(top_right - top_left, bottom_right - bottom_left, y.weight);
    const Vec2 step{luminance(across) * x.direction, luminance(lower - upper) * y.direction};
    // As in Mitsuba, the size applies after `to_uv`. It matters only if that turns an oblong
    // bitmap.
    const UvTransform& map = bitmap.to_uv;
    return {lerp(upper, lower, y.weight),
            {fma(map.u.x, step.x, map.u.y * step.y) * float(bitmap.width),
             fma(map.v.x, step.x, map.v.y * step.y) * float(bitmap.height)}};
}

}  // namespace detail

/// A parameter's value at a point. The gradient costs nothing where the caller does not use it.
template <Features F>
RK_INLINE TextureValue look_up(const TexturesView& textures, ParameterRecord parameter,
                               TexturePoint point, TextureUse use) {
    Rgb factor = parameter.factor;
    if constexpr (has_any(F, feature::textures)) {
        // A checkerboard's squares may be textures, which see the surface's own coordinates.
        for (uint32_t texture = parameter.texture; texture != no_texture;) {
            const TextureRecord record = load_record(textures.records + texture);
            if (has_any(F, feature::rare_maps) && record.kind >= TextureKind::VertexColour) {
                const ParameterRecord inner = load_record(textures.squares + record.first);
                const bool alpha = record.kind == TextureKind::VertexAlpha;
                factor *= inner.factor * (alpha ? splat(point.alpha) : point.colour);
                texture = inner.texture;
                continue;
            }
            const bool second_set = has_any(F, feature::rare_maps) && record.second_uvs != 0;
            const Vec2 at = record.to_uv * (second_set ? point.second_uv : point.uv);
            if (record.kind != TextureKind::Checkerboard) {
                const TextureValue value = detail::filter<F>(textures, record, at);
                return {factor * value.colour, value.gradient * luminance(factor)};
            }
            const bool odd = (at.x - floor(at.x) > 0.5F) != (at.y - floor(at.y) > 0.5F);
            const bool second = odd == (use == TextureUse::Colour);
            const ParameterRecord square = load_record(textures.squares + record.first + second);
            factor *= square.factor;
            texture = square.texture;
        }
    }
    return {factor, {0, 0}};
}

/// A parameter's colour at a point.
template <Features F>
RK_CALL_ON_CPU Rgb evaluate(const TexturesView& textures, ParameterRecord parameter,
                            TexturePoint point) {
    return look_up<F>(textures, parameter, point, TextureUse::Colour).colour;
}

}  // namespace rekindle
