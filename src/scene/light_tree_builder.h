// Builds the tree that transport/light_tree.h walks.
#pragma once

#include <numbers>
#include <vector>

#include "transport/light_tree.h"

namespace rekindle {

/// A light that has a position, as the tree sees it.
struct NearLight {
    static constexpr float all_round = std::numbers::pi_v<float>;

    Bounds box;
    Vec3 axis{};               ///< a unit vector, or zero if it shines all round
    float spread = all_round;  ///< in radians; see `LightCluster`
    double power = 0;
    uint32_t index = 0;  ///< among the scene's lights
};

struct LightTree {
    std::vector<LightNode> nodes;
    std::vector<uint32_t> lights;  ///< the index of each leaf's light
};

/// There must be two lights or more, and some power. The tree depends on their values and their
/// order alone, and has at most 48 levels more than a balanced one.
LightTree build_light_tree(std::vector<NearLight> lights);

}  // namespace rekindle
