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
