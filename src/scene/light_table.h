#pragma once

#include "scene/geometry.h"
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

private:
    LightsView view_{};
    Buffer<AreaLight> area_;
    Buffer<DeltaLight> delta_;
    DiscreteTable choice_;
};

}  // namespace rekindle
