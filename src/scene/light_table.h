#pragma once

#include "scene/geometry.h"
#include "scene/material_table.h"
#include "scene/sky_table.h"
#include "transport/scene_view.h"

namespace rekindle {

/// A scene's lights on a device, and the chance with which a path picks each.
class LightTable {
public:
    LightTable(Device& device, const SceneDescription& scene, const SceneSpace& space,
               const Geometry& geometry, const MaterialTable& materials);

    const LightsView& view() const { return view_; }

private:
    LightsView view_{};
    SkyTable sky_;
    Buffer<AreaLight> area_;
    Buffer<DeltaLight> delta_;
    DiscreteTable choice_;
};

}  // namespace rekindle
