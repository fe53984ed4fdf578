// A quick look at the geometry of a view: how large it is, and how enclosed.
#pragma once

#include "device/buffer.h"
#include "transport/camera.h"
#include "transport/scene_view.h"

namespace rekindle {

struct ViewShape {
    double hit_share = 0;  ///< of camera rays
    double enclosure = 0;  ///< the share of the rays from there that meet a surface, and no lamp
    double albedo = 0;     ///< the mean of those surfaces
    float extent = 0;      ///< a typical length, in scene space
};

/// One camera ray, and a diffuse ray from its end. A distance is zero if the ray met nothing.
struct ProbedPath {
    Vec3 position;
    float first_distance;
    float second_distance;
    float second_albedo;  ///< negative for a lamp
};

class ViewProbe {
public:
    explicit ViewProbe(Device& device);

    /// It takes the same rays under every seed and filter.
    ViewShape measure(const SceneView& scene, Camera camera, uint32_t width, uint32_t height) const;

private:
    Device* device_;
    Buffer<ProbedPath> paths_;
};

}  // namespace rekindle
