// A scene as kernels see it: pointers into a device's memory, in scene space.
#pragma once

#include "transport/bvh.h"
#include "transport/light_tree.h"
#include "transport/material/bsdf.h"
#include "transport/medium.h"
#include "transport/sky.h"
#include "transport/surface.h"

namespace rekindle {

/// One primitive of an emitting shape.
struct alignas(16) AreaLight {
    Primitive primitive;
    ParameterRecord radiance;
};

/// A light that no ray can hit.
struct alignas(16) DeltaLight {
    enum class Kind : uint8_t { Point, Spot, Directional };

    ParameterRecord strength;  ///< intensity, or a directional light's irradiance
    Vec3 position;
    Frame axes;  ///< orthonormal; light travels along z
    Kind kind;
    float cutoff_angle;
    float inverse_falloff;  ///< 1 / the angle over which a spot fades
    float tan_cutoff;
    Vec2 screen;  ///< a projector's, or zero
};

/// Lights are numbered in this order: area lights, delta lights, the sky.
struct LightsView {
    /// Among all lights. If there is a tree, among that and then the distant lights.
    DiscreteView choice;
    const AreaLight* area;
    const DeltaLight* delta;
    uint32_t area_count;
    uint32_t delta_count;
    bool has_sky;
    SkyView sky;
    uint32_t candidates;  ///< how many light samples compete for one shadow ray
    uint32_t stratum;     ///< (2^32 − 1) / candidates
    LightTreeView tree;
};

struct SceneView {
    BvhView bvh;
    const Surface* surfaces;
    AttributesView attributes;
    MaterialsView materials;
    LightsView lights;
    Features features = feature::none;  ///< those that it uses, of the ones that a kernel may have
    const MediumRecord* media = nullptr;

    RK_INLINE const MediumRecord& medium(uint32_t number) const { return media[number - 1]; }
};

template <Features F>
RK_INLINE bool uses_media(const SceneView& scene) {
    return has_any(F & scene.features, feature::media);
}

}  // namespace rekindle
