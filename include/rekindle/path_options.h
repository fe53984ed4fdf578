// The choices that kernels read as they are. It is light enough for a GPU's compiler.
#pragma once

#include <cstdint>
#include <limits>

namespace rekindle {

enum class Projection : uint8_t { Perspective, Orthographic };
enum class PixelFilter : uint8_t { Box, Tent, Gaussian };
enum class SamplerKind : uint8_t { Sobol, Independent };

/// For a depth that has no limit.
inline constexpr uint32_t no_limit = 0xffffffffU;

/// Every `count`-th block of samples, from block `index` on. A block is an even and an odd sample,
/// so a part has both halves of the film.
struct SamplePart {
    static constexpr uint32_t block = 2;

    uint32_t index = 0;  ///< from 0
    uint32_t count = 1;

    /// The number, in the whole render, of this part's sample number `own`.
    constexpr uint32_t sample(uint32_t own) const {
        return (own / block * count + index) * block + own % block;
    }

    /// How many of the whole render's first `samples` are this part's.
    constexpr uint32_t share_of(uint32_t samples) const {
        const uint32_t rest = samples % (block * count);
        const uint32_t past_ours = rest > index * block ? rest - index * block : 0;
        return samples / (block * count) * block + (past_ours < block ? past_ours : block);
    }

    bool operator==(const SamplePart&) const = default;
};

/// The part of `Options` that goes to every path unchanged. Members must be plain values.
struct PathOptions {
    uint32_t seed = 0;
    SamplerKind sampler = SamplerKind::Sobol;
    /// The camera sees no sky, and the image has alpha.
    bool transparent = false;
    /// Brighter samples are dimmed to this. That removes fireflies, and is a bias.
    float clamp = std::numeric_limits<float>::infinity();
};

}  // namespace rekindle
