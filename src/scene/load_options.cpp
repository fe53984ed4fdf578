#include "scene/load_options.h"

#include <algorithm>

#include "rekindle/error.h"
#include "scene/framing.h"

namespace rekindle {
namespace {

/// Moves `centre` to the origin, and then scales evenly.
class Normalizer {
public:
    Normalizer(Vec3d centre, double scale) : centre_(centre), scale_(scale) {}

    void operator()(Mesh& mesh) const {
        for (Vec3d& position : mesh.positions) position = moved(position);
    }
    /// Spheres, disks, cylinders and instances.
    template <class Placed>
    void operator()(Placed& placed) const {
        Transform& t = placed.to_world;
        t = {t.x * scale_, t.y * scale_, t.z * scale_, moved(t.origin)};
    }

    // What a point gives falls with the square of the distance.
    void operator()(PointLight& light) const {
        light.position = moved(light.position);
        light.intensity = to_float(to_double(light.intensity) * (scale_ * scale_));
    }
    void operator()(SpotLight& light) const {
        light.to_world.origin = moved(light.to_world.origin);
        light.intensity.factor = to_float(to_double(light.intensity.factor) * (scale_ * scale_));
    }
    void operator()(DirectionalLight& /*light*/) const {}

    void operator()(CameraDescription& camera) const {
        Transform& t = camera.to_world;
        t.origin = moved(t.origin);
        if (camera.projection == Projection::Orthographic) {
            t = {t.x * scale_, t.y * scale_, t.z, t.origin};
        }
        for (double* length : {&camera.aperture_radius, &camera.focus_distance, &camera.near_clip,
                               &camera.far_clip}) {
            *length *= scale_;
        }
    }

    void operator()(MaterialDescription& material) const {
        if (auto* bumps = std::get_if<BumpMapMaterial>(&material)) {
            bumps->height.factor = to_float(to_double(bumps->height.factor) * scale_);
        } else if (auto* pbr = std::get_if<PbrMaterial>(&material); pbr != nullptr && pbr->volume) {
            float& distance = pbr->volume->attenuation_distance;
            distance = float(std::clamp(distance * scale_, 1e-30, 1e30));
        }
    }

private:
    Vec3d moved(Vec3d point) const { return (point - centre_) * scale_; }

    Vec3d centre_;
    double scale_;
};

void normalize_scene(SceneDescription& scene) {
    const auto [centre, size] = extent_of(scene);
    const double scale = 1 / std::max({size.x, size.y, size.z});
    if (!std::isnormal(scale)) {
        throw InputError(scene.file, "it cannot be normalized, since its shapes have no extent");
    }
    const Normalizer move(centre, scale);
    for (Shape& shape : scene.shapes) std::visit(move, shape.geometry);
    for (Instance& instance : scene.instances) move(instance);
    for (LightDescription& light : scene.lights) std::visit(move, light);
    for (CameraDescription& camera : scene.cameras) move(camera);
    for (MaterialDescription& material : scene.materials) move(material);
    const Transform transform =
        Transform::scale({scale, scale, scale}) * Transform::translate(-centre);
    for (Medium& medium : scene.media) medium = transformed(std::move(medium), transform);
    scene.space.reset();
}

void adjust_sky(SceneDescription& scene, double degrees, double strength) {
    if (!scene.sky) {
        scene.warnings.push_back(scene.file.string() +
                                 ": it has no sky for `env_rotation` or `env_strength` to change");
        return;
    }
    if (degrees != 0) {
        scene.sky->to_world = scene.sky->to_world * Transform::rotate({0, 1, 0}, degrees);
    }
    scene.sky->radiance *= float(strength);
}

}  // namespace

void apply_load_options(SceneDescription& scene, const LoadOptions& options) {
    if (options.sky_degrees != 0 || options.sky_strength != 1) {
        adjust_sky(scene, options.sky_degrees, options.sky_strength);
    }
    if (options.normalize) normalize_scene(scene);
}

}  // namespace rekindle
