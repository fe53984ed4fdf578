#include "scene/compiled_scene.h"

#include "scene/bvh/build.h"

namespace rekindle {
namespace {

Features features_of(const Shape& shape, const MaterialTable& materials) {
    Features features = materials.features_of(shape.material);
    if (shape.radiance && shape.radiance->texture) features |= feature::textures;
    if (!std::holds_alternative<Mesh>(shape.geometry)) features |= feature::analytic_shapes;
    return features;
}

Features features_of_lights(const SceneDescription& scene) {
    Features features = scene.sky ? feature::distant_and_point_lights : feature::none;
    for (const LightDescription& light : scene.lights) {
        features |= feature::distant_and_point_lights;
        const auto* spot = std::get_if<SpotLight>(&light);
        if (spot != nullptr && spot->intensity.texture) features |= feature::textures;
    }
    return features;
}

}  // namespace

CompiledScene::CompiledScene(Device& device, const SceneDescription& scene,
                             const SceneOptions& options)
    : device_(&device),
      space_(SceneSpace::fit(scene)),
      materials_(device, scene,
                 {.length_scale = float(space_.scale), .albedo_scale = options.albedo_scale}),
      features_(features_of_lights(scene)) {
    std::vector<bool> wants_uvs;
    for (const Shape& shape : scene.shapes) {
        const Features needed = features_of(shape, materials_);
        wants_uvs.push_back(has(needed, feature::textures | feature::layers));
        features_ |= needed;
    }

    const Geometry geometry = Geometry::flatten(scene, space_, wants_uvs);
    const Bvh bvh = build_bvh(geometry.primitives);
    primitive_count_ = geometry.primitives.size();
    too_small_count_ = geometry.too_small;
    nodes_ = {device, bvh.nodes, "the scene's BVH"};
    primitives_ = {device, bvh.primitives, "the scene's triangles"};
    surfaces_ = {device, geometry.surfaces, "the scene's shapes"};
    attributes_ = {device, geometry.attributes, "the scene's normals and texture coordinates"};
    view_ = {{nodes_.data(), primitives_.data()},
             surfaces_.data(),
             attributes_.data(),
             materials_.view(),
             lights_.emplace(device, scene, space_, geometry, materials_).view()};
}

void CompiledScene::set_albedo_scale(const SceneDescription& scene, float scale) {
    materials_ = {*device_, scene, {.length_scale = float(space_.scale), .albedo_scale = scale}};
    view_.materials = materials_.view();
}

}  // namespace rekindle
