// A scene's lamps as the light tree sees them, and how many they are.
#pragma once

#include <span>

#include "scene/light_tree_builder.h"
#include "transport/scene_view.h"

namespace rekindle {

/// A scene with this many separate lamps, points and spots gets a light tree. With fewer, the walk
/// down the tree costs about what it gains.
inline constexpr uint32_t least_lamps_for_tree = 32;

/// How many separate lamps one shape is, up to `most`. Triangles that share a corner are one lamp,
/// and so are pieces whose boxes overlap. So a glowing model is one, and a street's lamps are many
/// even if a file has them as one mesh.
uint32_t count_lamps(std::span<const Primitive> shape, uint32_t most);

/// These two leave the power and the index to the caller. `flipped` is `Surface::Flipped`.
/// `flags` are its surface's.
NearLight near_light(const Primitive& primitive, uint32_t flags);
/// For a point or a spot.
NearLight near_light(const DeltaLight& light);

}  // namespace rekindle
