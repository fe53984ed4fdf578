#pragma once

#include "core/vector.h"
#include "rekindle/description.h"
#include "scene/discrete_table.h"
#include "transport/sky.h"

namespace rekindle {

/// Brighter pixels of a sky's map are dimmed to this, so that the film can add their samples.
inline constexpr float brightest_sky_texel = 0x1p60F;

/// The map of a scene's sky on a device, with the tables that sample it by brightness. It serves
/// any sky that has the same map, or likewise none.
class SkyTable {
public:
    SkyTable(Device& device, const SceneDescription& scene);

    SkyView view(const Sky& sky) const;
    /// The luminance's mean over all directions.
    double mean_luminance(const Sky& sky) const { return luminance(sky.radiance) * map_mean_; }
    size_t dimmed_pixels() const { return dimmed_pixels_; }

private:
    void build_map(Device& device, const Bitmap& bitmap);

    SkyView view_{};
    double map_mean_ = 1;
    size_t dimmed_pixels_ = 0;
    Buffer<SkyTexel> texels_;
    DiscreteTable rows_, columns_;
};

}  // namespace rekindle
