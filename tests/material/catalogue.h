// Named materials at one point of one surface, which the tests of this folder share.
#pragma once

#include <map>

#include "scene/material_table.h"
#include "transport/material/bsdf.h"

namespace rekindle::test {

/// Its tangents are neither unit nor perpendicular, and its two normals differ.
SurfacePoint slanted_point();

/// A point that faces +z, with u along x and v along y.
inline constexpr SurfacePoint level_point{
    {0, 0, 1}, {0, 0, 1}, {0.37F, 0.58F}, {1, 0, 0}, {0, 1, 0}};

/// The unit vector with this cosine to z, so many turns about z.
Vec3 direction(float cosine, float turns);

Roughness roughness(Distribution distribution, float alpha_u, float alpha_v);

/// Every kind of material and texture. measure_mitsuba.py builds the same ones under the same
/// names.
struct Catalogue {
    SceneDescription scene;
    std::map<std::string, MaterialId> ids;
};

const Catalogue& catalogue();

/// A scene's materials on the CPU, with all features compiled in.
class Materials {
public:
    explicit Materials(const SceneDescription& scene, const MaterialOptions& options = {});

    const MaterialTable& table() const { return table_; }

    bool wants_light(MaterialId id, const SurfacePoint& point, Vec3 viewer, float u_choice) const;
    BsdfValue evaluate(MaterialId id, const SurfacePoint& point, Vec3 viewer, Vec3 light,
                       float u_choice) const;
    BsdfSample sample(MaterialId id, const SurfacePoint& point, Vec3 viewer, Vec2 u,
                      float u_choice) const;

    /// The mean over evenly spaced values of `u_choice`.
    BsdfValue mean_value(MaterialId id, const SurfacePoint& point, Vec3 viewer, Vec3 light,
                         int choices) const;

    /// The mean weight of a sample. Times η², that is the share of energy that goes on.
    struct Albedo {
        Rgb radiance, energy;
    };
    Albedo albedo(MaterialId id, const SurfacePoint& point, Vec3 viewer, int samples) const;

private:
    std::unique_ptr<Device> device_;
    MaterialTable table_;
};

}  // namespace rekindle::test
