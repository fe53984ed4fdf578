#pragma once

#include "core/vector.h"
#include "rekindle/description.h"
#include "scene/discrete_table.h"
#include "transport/sky.h"

namespace rekindle {

/// A scene's sky on a device, with the tables that sample it by brightness.
class SkyTable {
public:
    SkyTable(Device& device, const SceneDescription& scene);

    const SkyView& view() const { return view_; }
    /// The luminance's mean over all directions.
    double mean_luminance() const { return mean_luminance_; }

private:
    void build_map(Device& device, const Bitmap& bitmap);

    SkyView view_{};
    double mean_luminance_ = 0;
    Buffer<SkyTexel> texels_;
    DiscreteTable rows_, columns_;
};

}  // namespace rekindle
