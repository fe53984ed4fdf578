// Random numbers as a function of (seed, pixel, sample, depth, purpose). Nothing else enters, so an
// image cannot depend on which lane ran a path, or on how many samples will follow.
#pragma once

#include "core/vector.h"
#include "rekindle/path_options.h"

namespace rekindle {

/// A bijection in which each input bit flips about half of the output bits (Wellons' constants).
RK_INLINE uint32_t mix(uint32_t x) {
    x = (x ^ x >> 16) * 0x21f0aaadU;
    x = (x ^ x >> 15) * 0x735a2d97U;
    return x ^ x >> 15;
}

/// The top 24 bits, as a number in [0, 1).
RK_INLINE float unit_float(uint32_t bits) { return float(bits >> 8) * 0x1p-24F; }

/// A point of the unit square in fixed point. Choices among many lights need all 32 bits.
struct RandomPair {
    uint32_t x, y;

    RK_INLINE Vec2 point() const { return {unit_float(x), unit_float(y)}; }
};

/// What a pair is for. The camera draws at depth 0, and the vertex after segment k at depth k.
/// A new purpose takes the next free number below `purpose_limit`, and changes no other's pairs.
enum class Purpose : uint8_t {
    PixelOffset = 0,
    Lens = 1,
    Light = 0,
    Scatter = 1,
    LobeAndRoulette = 2,
    Distance = 3,
};

inline constexpr uint32_t purpose_limit = 48;

/// Numbers a sample's pairs. Purposes go in banks of three, 2²⁸ apart, so no two pairs of a path
/// have the same number unless it is 89 million segments long.
RK_INLINE constexpr uint32_t pair_number(uint32_t depth, Purpose purpose) {
    // Pairs count from 1, since mix(0) is 0: the first pixel of seed 0 would have no keys.
    return (uint32_t(purpose) / 3 << 28) + 3 * depth + uint32_t(purpose) % 3 + 1;
}

/// Even and odd samples are two sequences, scrambled independently, so that the film can take the
/// error from their difference. Sobol samples' own variance would say nothing about it.
class Sampler {
public:
    RK_INLINE Sampler(SamplerKind kind, uint32_t seed, uint32_t pixel, uint32_t sample)
        : kind_(kind),
          key_(mix(mix(seed) ^ pixel * 0x9e3779b1U) + seed + sample % 2 * 0x632be5abU),
          sample_(sample / 2) {}

    RK_INLINE RandomPair draw(uint32_t depth, Purpose purpose) const {
        const uint32_t key = mix(key_ + pair_number(depth, purpose) * 0x9e3779b9U);
        const uint32_t key_x = mix(key);
        const uint32_t key_y = (key_x ^ key >> 13) * 0x2c1b3c6dU;
        if (kind_ == SamplerKind::Independent) {
            const uint32_t state = mix(sample_ ^ key);
            return {mix(state + key_x), mix(state ^ key_y)};
        }
        // Each pair is the first two Sobol dimensions, in an order and with a scrambling of its own
        // (Burley 2020). The first 2^m of a sequence fill every strip and square of area 2^-m.
        const uint32_t index = reverse_bits(scramble(reverse_bits(sample_), key));
        return {reverse_bits(scramble(index, key_x)), reverse_bits(scramble(pascal(index), key_y))};
    }

    /// A sampler whose pairs are independent of this one's, unless `number` is zero.
    RK_INLINE Sampler branch(uint32_t number) const {
        Sampler other = *this;
        other.key_ += mix(number);
        return other;
    }

private:
    /// Owen scrambling of a bit-reversed number: each bit flips by a hash of the bits below it
    /// (Laine and Karras 2011, with Vegdahl's constants).
    RK_INLINE static uint32_t scramble(uint32_t x, uint32_t key) {
        x ^= x * 0x3d20adeaU;
        x = (x + key) * (key >> 16 | 1);
        x ^= x * 0x05526c56U;
        return x ^ x * 0x53a22864U;
    }

    /// Multiplies by Pascal's triangle modulo 2, the matrix of the second Sobol dimension.
    RK_INLINE static uint32_t pascal(uint32_t x) {
        x ^= x >> 1 & 0x55555555U;
        x ^= x >> 2 & 0x33333333U;
        x ^= x >> 4 & 0x0f0f0f0fU;
        x ^= x >> 8 & 0x00ff00ffU;
        return x ^ x >> 16;
    }

    SamplerKind kind_;
    uint32_t key_;
    uint32_t sample_;
};

}  // namespace rekindle
