#pragma once

#include "scene/geometry.h"
#include "scene/light_tree_builder.h"
#include "scene/material_table.h"
#include "scene/sky_table.h"
#include "transport/scene_view.h"

namespace rekindle {

/// A shape that emits light.
struct Lamp {
    PlacedShape placed;
    ShapeNumbers numbers;
};

/// A scene's lights on a device, and the chance with which a path picks each.
class LightTable {
public:
    /// The lamps are in the scene's order. The sky's table must outlive this one.
    LightTable(Device& device, const SceneDescription& scene, const SceneSpace& space,
               std::span<const Lamp> lamps, const MaterialTable& materials, const SkyTable& sky);

    const LightsView& view() const { return view_; }
    /// `feature::light_tree`, if the scene has enough lamps for one.
    Features features() const { return view_.tree.count > 0 ? feature::light_tree : feature::none; }

private:
    /// Uploads a tree of the near lights. `weights` are those of all lights; returns the tree's,
    /// and then those of the distant lights.
    std::vector<double> plant_tree(Device& device, std::vector<NearLight> near,
                                   std::span<const double> weights);

    LightsView view_{};
    Buffer<AreaLight> area_;
    Buffer<DeltaLight> delta_;
    DiscreteTable choice_;
    Buffer<LightNode> nodes_;
    Buffer<uint32_t> leaf_lights_;
    Buffer<uint32_t> area_leaves_;
};

}  // namespace rekindle
