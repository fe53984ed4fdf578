#pragma once

#include "core/vector.h"
#include "rekindle/description.h"
#include "scene/discrete_table.h"
#include "transport/sky.h"

namespace rekindle {

/// The map of a scene's sky on a device, with the tables that sample it by brightness. It serves
/// any sky that has the same map, or likewise none.
class SkyTable {
public:
    SkyTable(Device& device, const SceneDescription& scene);

    SkyView view(const Sky& sky) const;
    /// The luminance's mean over all directions.
    double mean_luminance(const Sky& sky) const { return luminance(sky.radiance) * map_mean_; }

private:
    void build_map(Device& device, const Bitmap& bitmap);

    SkyView view_{};
    double map_mean_ = 1;
    Buffer<SkyTexel> texels_;
    DiscreteTable rows_, columns_;
};

}  // namespace rekindle
