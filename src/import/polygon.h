#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/vector.h"
#include "rekindle/geometry.h"

namespace rekindle {

/// Cuts a roughly flat polygon of n ≥ 3 corners into n − 2 triangles that turn the same way, given
/// as indices of `corners`. A convex polygon becomes a fan around its first corner.
std::vector<std::array<uint32_t, 3>> triangulate(std::span<const Vec3d> corners);

}  // namespace rekindle
