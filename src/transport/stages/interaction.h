// Interaction: from a hit to the surface there, and to the layer of its material that the path
// meets.
#pragma once

#include "transport/contact.h"
#include "transport/path_state.h"

namespace rekindle {

/// The end of a path's segment, on a surface.
struct Interaction {
    Primitive primitive;
    Surface surface;
    Location location;
    SurfacePoint point;
    float distance;  ///< from the ray's origin

    RK_INLINE bool emits() const { return surface.is(Surface::Emits); }

    /// A ray that starts here, and cannot hit the surface again by rounding.
    RK_INLINE Ray ray_towards(Vec3 direction) const {
        return {location.off_surface(direction), direction, infinity};
    }
};

/// For a ray that found something.
template <Features F>
RK_INLINE Interaction interact(const SceneView& scene, const Ray& ray, Hit hit) {
    const Primitive primitive = load_record(scene.bvh.primitives + hit.primitive);
    const Surface surface = load_record(scene.surfaces + primitive.surface);
    const auto [location, point] = examine<F>(scene, primitive, surface, ray, hit);
    return {primitive, surface, location, point, hit.t};
}

/// The two choices at the end of a segment, each uniform in [0, 1).
struct VertexChoices {
    float lobe;  ///< picks a leaf of the material, and then one of its lobes
    float roulette;
};

/// `depth` counts the segment that has just ended.
RK_INLINE VertexChoices draw_choices(const Sampler& sampler, uint32_t depth) {
    const Vec2 pair = sampler.draw(depth, Purpose::LobeAndRoulette).point();
    return {pair.x, pair.y};
}

/// The leaf of the surface's material that scatters this path.
template <Features F>
RK_INLINE Leaf<F> pick_leaf(const SceneView& scene, const Interaction& here, const Path& path,
                            VertexChoices choices) {
    return find_leaf<F>(scene.materials, here.surface.material, here.point, -path.ray.direction,
                        choices.lobe, path.is_camera_ray());
}

}  // namespace rekindle
