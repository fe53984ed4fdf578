// Fog, smoke and clouds, as a file describes them.
#pragma once

#include "rekindle/materials.h"

namespace rekindle {

using MediumId = uint32_t;

/// Values that fill the unit cube, each at the centre of its voxel.
struct VoxelGrid {
    int width = 0;
    int height = 0;
    int depth = 0;
    int channels = 1;           ///< 1 or 3
    std::vector<float> values;  ///< channels vary fastest, then x, then y
    Transform to_world = {};    ///< it stays there even if a shape that holds it moves
    TextureFilter filter = TextureFilter::Bilinear;
    TextureWrap wrap = TextureWrap::Clamp;
};

struct Medium {
    Rgb extinction{1, 1, 1};  ///< collisions for each of the scene's units of length
    /// Multiplies the extinction, which is then zero outside the grid.
    std::optional<VoxelGrid> density = {};
    Rgb albedo{0.75F, 0.75F, 0.75F};  ///< the share of collisions that scatter, and do not absorb
    std::optional<VoxelGrid> tint = {};  ///< multiplies the albedo
    /// Henyey and Greenstein's g, between −1 and 1. Above zero, light scatters forwards.
    float anisotropy = 0;
};

/// The same medium, moved. One that grows gets thinner, so that it looks as it did.
Medium transformed(Medium medium, const Transform& transform);

}  // namespace rekindle
