#include "scene/compiled_scene.h"

namespace rekindle {
namespace {

Features features_of_lights(const SceneDescription& scene, const MaterialTable& materials) {
    Features features = scene.sky ? feature::distant_and_point_lights : feature::none;
    for (const LightDescription& light : scene.lights) {
        features |= feature::distant_and_point_lights;
        const auto* spot = std::get_if<SpotLight>(&light);
        if (spot != nullptr) features |= materials.features_of(spot->intensity);
        if (spot != nullptr && spot->screen) features |= feature::rare_materials;
    }
    return features;
}

}  // namespace

CompiledScene::CompiledScene(Device& device, const Scene& scene, const SceneOptions& options)
    : device_(&device) {
    update(scene, options);
}

CompiledScene::CompiledScene(Device& device, const SceneDescription& scene,
                             const SceneOptions& options)
    : device_(&device),
      options_(options),
      space_(scene.space ? SceneSpace{*scene.space} : SceneSpace::fit(Layout(scene))) {
    build(scene, SceneTags(scene), {});
}

bool CompiledScene::update(const Scene& scene, const SceneOptions& options) {
    const Scene::State& state = scene.state();
    const bool same_scene = source_ == state.identity;
    const bool same_options = options.albedo_scale == options_.albedo_scale;
    revisions_.rest = state.revisions.rest;
    if (same_scene && same_options && revisions_ == state.revisions) return false;

    source_.reset();  // so that after a failure, the next call starts from nothing
    const SpacePin& space = *state.description.space;
    if (!same_scene) {
        materials_.reset();
        sky_.reset();
    }
    if (!same_scene || space != space_) {
        geometry_.reset();
        lights_.reset();
        media_.reset();
        space_ = {space};
    }
    if (!same_options) revisions_.materials = ~state.revisions.materials;
    options_ = options;
    build(state.description, state.tags, state.revisions, state.bitmap_heirs);
    source_ = state.identity;
    return true;
}

void CompiledScene::build(const SceneDescription& scene, const SceneTags& tags,
                          const SceneRevisions& now, BitmapHeirs heirs) {
    if (now.texels != revisions_.texels) materials_.reset();
    const bool new_textures = !materials_ || now.textures != revisions_.textures;
    bool new_geometry = !geometry_ || new_textures || now.geometry != revisions_.geometry;
    if (!geometry_ || new_textures || now.materials != revisions_.materials) {
        new_geometry |= build_materials(scene, heirs);
    }
    bool new_lights = !lights_ || new_textures || now.lights != revisions_.lights;
    if (!sky_ || now.sky_map != revisions_.sky_map) {
        sky_ = options_.sky ? options_.sky : std::make_shared<SkyTable>(*device_, scene);
        new_lights = true;
    }
    if (new_geometry || new_lights) {
        const Layout layout(scene);
        if (new_geometry) new_lights |= build_geometry(scene, tags, layout);
        if (new_lights) {
            lights_.emplace(*device_, scene, space_, geometry_->lamps(layout), *materials_, *sky_);
        }
    }
    if (!media_ || now.media != revisions_.media) media_.emplace(*device_, scene.media, space_);
    camera_medium_ = medium_number(scene.camera_medium);
    revisions_ = now;
    features_ =
        geometry_->totals().features | features_of_lights(scene, *materials_) | lights_->features();
    if (!scene.media.empty()) features_ |= feature::media | feature::layers | feature::textures;
    view_ = {geometry_->bvh(),   geometry_->surfaces(), geometry_->attributes(),
             materials_->view(), lights_->view(),       features_,
             media_->records()};
}

bool CompiledScene::build_materials(const SceneDescription& scene, BitmapHeirs heirs) {
    const MaterialOptions options{float(space_.scale), options_.albedo_scale, heirs};
    if (materials_) {
        materials_->update(scene, options);
    } else {
        materials_.emplace(*device_, scene, options);
    }
    std::vector<Features> features(scene.materials.size());
    for (MaterialId id = 0; id < features.size(); ++id) features[id] = materials_->features_of(id);
    return std::exchange(material_features_, features) != features;
}

bool CompiledScene::build_geometry(const SceneDescription& scene, const SceneTags& tags,
                                   const Layout& layout) {
    using Outcome = GeometryTable::Outcome;
    const Outcome outcome =
        geometry_ ? geometry_->update(scene, tags, layout, *materials_) : Outcome::Worn;
    if (outcome == Outcome::Worn || coarse_ground_)
        coarse_ground_ = find_coarse_ground(layout, space_);
    if (outcome != Outcome::Worn) return outcome == Outcome::NewLamps;
    geometry_.emplace(*device_, space_).update(scene, tags, layout, *materials_);
    ++full_builds_;
    return true;
}

}  // namespace rekindle
