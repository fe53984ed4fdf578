#pragma once

#include "scene/layout.h"
#include "transport/camera.h"

namespace rekindle {

/// Kernels work in floats, in a space where the scene's detail lies around the origin and its size
/// is about 100. So microns, kilometres and map coordinates all keep their precision.
struct SceneSpace : SpacePin {
    /// Centres on the median vertex, which a distant backdrop does not pull away.
    static SceneSpace fit(const Layout& scene);
    /// The space of a group that instances share.
    static SceneSpace fit(std::span<const PlacedShape> group);

    Vec3 point(Vec3d world) const { return to_float((world - centre) * scale); }
    Vec3 vector(Vec3d world) const { return to_float(world * scale); }

    /// The camera for an image of this size.
    Camera camera(const CameraDescription& camera, int width, int height,
                  const FilterDescription& filter) const;
};

/// The axes of a transform, made orthonormal with z kept. A mirroring transform stays one.
Frame orientation(const Transform& transform);

/// How much more than usual a camera must see, so that an image of this size crops none of the
/// view that has its `aspect_ratio`.
double widening(const CameraDescription& camera, int width, int height);

}  // namespace rekindle
