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
    float lift;      ///< as in `Contact`

    RK_INLINE bool emits() const { return surface.is(Surface::Emits); }

    RK_INLINE Vec3 position() const { return location.position; }

    /// The medium of a ray that leaves this way, if the path came in `medium`.
    RK_INLINE uint16_t medium_towards(Vec3 direction, uint16_t medium) const {
        return surface.medium_towards(dot(direction, point.geometric_normal), medium);
    }

    /// A ray that starts here, and cannot hit the surface again by rounding.
    RK_INLINE Ray ray_towards(Vec3 direction) const {
        return {location.off_surface(direction), direction, infinity};
    }

    /// Where a ray that `bsdf` scatters this way starts. On a mended surface a reflection stays on
    /// the viewer's side: it clears the facets around from the curve above them, or else it meets
    /// the surface again, as it would between bumps. So no light leaks, and none is lost.
    template <Features F>
    RK_INLINE Vec3 origin_towards(const Bsdf<F>& bsdf, Vec3 direction) const {
        if (!has_any(F, feature::mended_normals) || !point.mended) {
            return location.off_surface(direction);
        }
        const float side = copysign(1.0F, lift);
        const float rise = divide(side * dot(direction, location.normal), length(direction));
        const float height =
            fma(lift, clamp(fma(rise, -10.0F, 1.0F), 0.0F, 1.0F), side * location.error);
        return fma(location.normal, bsdf.crosses(direction) ? -side * location.error : height,
                   location.position);
    }
};

/// For a ray that found something.
template <Features F>
RK_CALL_ON_CPU Interaction interact(const SceneView& scene, const Ray& ray, Hit hit) {
    const Primitive primitive = load_record(scene.bvh.primitives + hit.primitive);
    const Surface surface = load_record(scene.surfaces + primitive.surface);
    const auto [location, point, lift] = examine<F>(scene, primitive, surface, ray, hit);
    return {primitive, surface, location, point, hit.t, lift};
}

/// The two choices at the end of a segment, each uniform in [0, 1).
struct VertexChoices {
    float lobe;  ///< picks a leaf of the material, and then one of its lobes
    float roulette;
};

/// Tells apart the surfaces along one line, where a sphere or a tube is met twice.
RK_INLINE uint32_t layer_number(const Interaction& here, const Ray& ray, Hit hit) {
    const bool leaving = dot(ray.direction, here.location.normal) > 0;
    return 2 * (mix(hit.instance) + here.primitive.id) + uint32_t(leaving);
}

/// `depth` counts the segment that has just ended. Each surface that a segment passes through needs
/// choices of its own.
template <Features F>
RK_INLINE VertexChoices draw_choices(const Sampler& sampler, uint32_t depth,
                                     const Interaction& here, const Path& path, Hit hit) {
    const bool behind_another = has_any(F, feature::layers) && path.passed > 0;
    const Sampler own =
        behind_another ? sampler.branch(layer_number(here, path.ray, hit)) : sampler;
    const Vec2 pair = own.draw(depth, Purpose::LobeAndRoulette).point();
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
