#include "scene/compiled_scene.h"

#include "scene/two_level.h"

namespace rekindle {
namespace {

Features features_of(const Shape& shape, const MaterialTable& materials) {
    Features features = materials.features_of(shape.material);
    if (shape.radiance) features |= materials.features_of(*shape.radiance);
    if (std::holds_alternative<Cylinder>(shape.geometry)) features |= feature::cylinders;
    if (!std::holds_alternative<Mesh>(shape.geometry)) features |= feature::analytic_shapes;
    return features;
}

Features features_of_lights(const SceneDescription& scene, const MaterialTable& materials) {
    Features features = scene.sky ? feature::distant_and_point_lights : feature::none;
    for (const LightDescription& light : scene.lights) {
        features |= feature::distant_and_point_lights;
        const auto* spot = std::get_if<SpotLight>(&light);
        if (spot != nullptr) features |= materials.features_of(spot->intensity);
    }
    return features;
}

}  // namespace

CompiledScene::CompiledScene(Device& device, const SceneDescription& scene,
                             const SceneOptions& options)
    : CompiledScene(device, scene, Layout(scene), options) {}

CompiledScene::CompiledScene(Device& device, const SceneDescription& scene, const Layout& layout,
                             const SceneOptions& options)
    : device_(&device),
      space_(scene.space ? SceneSpace{*scene.space} : SceneSpace::fit(layout)),
      materials_(device, scene,
                 {.length_scale = float(space_.scale), .albedo_scale = options.albedo_scale}),
      features_(features_of_lights(scene, materials_)) {
    Geometry geometry;
    geometry.primitives.reserve(count_primitives(layout));
    const auto add = [&](std::span<const PlacedShape> shapes, const SceneSpace& space) {
        for (const PlacedShape& placed : shapes) {
            const Features needed = features_of(*placed.shape, materials_);
            geometry.add(placed, space, needed);
            features_ |= needed;
        }
    };
    std::vector<GroupGeometry> groups;
    for (const SharedGroup& group : layout.groups) {
        const SceneSpace space = SceneSpace::fit(group.shapes);
        const size_t first = geometry.primitives.size();
        add(group.shapes, space);
        groups.push_back({&group, space, first, geometry.primitives.size() - first});
    }
    add(layout.shapes, space_);
    primitive_count_ = geometry.primitives.size();
    lights_.emplace(device, scene, space_, geometry, materials_);
    // The host's memory is at its peak here, so each array goes as soon as it has been copied.
    attributes_ = {device, std::exchange(geometry.attributes, {}),
                   "the scene's normals and texture coordinates"};
    colours_ = {device, std::exchange(geometry.colours, {}), "the scene's vertex colours"};

    const TwoLevelBvh bvh = build_two_levels(geometry, groups, space_);
    geometry.primitives = std::vector<Primitive>();
    if (!bvh.instances.empty()) features_ |= feature::instances;
    too_small_count_ = geometry.too_small;
    nodes_ = {device, bvh.trees.nodes, "the scene's BVH"};
    primitives_ = {device, bvh.trees.primitives, "the scene's triangles"};
    instances_ = {device, bvh.instances, "the scene's instances"};
    surfaces_ = {device, geometry.surfaces, "the scene's shapes"};
    view_ = {{nodes_.data(), primitives_.data(), instances_.data()},
             surfaces_.data(),
             {attributes_.data(), colours_.data()},
             materials_.view(),
             lights_->view()};
}

CompiledScene::CompiledScene(Device& device, const Scene& scene, const SceneOptions& options)
    : CompiledScene(device, scene.description(), options) {
    source_ = scene.state().identity;
    revisions_ = scene.state().revisions;
    options_ = options;
}

bool CompiledScene::update(const Scene& scene, const SceneOptions& options) {
    if (source_ == scene.state().identity && revisions_ == scene.state().revisions &&
        options_.albedo_scale == options.albedo_scale) {
        return false;
    }
    *this = CompiledScene(*device_, scene, options);
    return true;
}

void CompiledScene::set_albedo_scale(const SceneDescription& scene, float scale) {
    materials_ = {*device_, scene, {.length_scale = float(space_.scale), .albedo_scale = scale}};
    view_.materials = materials_.view();
}

}  // namespace rekindle
