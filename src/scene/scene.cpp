// A scene's life, its space, and its lights and cameras. Its objects and its materials are in
// scene_objects.cpp and scene_materials.cpp.
#include "rekindle/scene.h"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "rekindle/error.h"
#include "scene/group_pin.h"
#include "scene/scene_space.h"
#include "scene/scene_state.h"
#include "scene/validation.h"

namespace rekindle {
namespace {

static_assert(std::is_nothrow_move_constructible_v<Bitmap>,
              "a list of bitmaps that grows must leave their bytes where they are");

/// A fitted space reaches 2^6 to 2^7. An edit that goes past the first of these fits it again. A
/// description's own space is kept up to the second, which floats still hold safely.
constexpr double reach_after_edits = 0x1p13;
constexpr double reach_of_given_space = 0x1p30;

size_t position_of(const Scene::State& state, LightHandle light) {
    const auto found = std::ranges::find(state.lights, light);
    if (found == state.lights.end()) {
        throw InputError({}, fmt::format("the scene has no light {}", light.id));
    }
    return found - state.lights.begin();
}

}  // namespace

SceneTags::SceneTags(const SceneDescription& scene) {
    const auto objects = [&](size_t count) {
        std::vector<PartTag> tags(count);
        for (PartTag& tag : tags) tag = {new_serials(), {++last_object}};
        return tags;
    };
    shapes = objects(scene.shapes.size());
    instances = objects(scene.instances.size());
    for (const ShapeGroup& group : scene.groups) {
        groups.push_back({new_serials(group.shapes.size()), {}});
    }
}

void require_within_reach(const SceneDescription& scene, const Box3d& box, const char* part) {
    if (reach_of(box, {}) > 1e301) {
        throw InputError(scene.file, std::string(part) + ": it places a shape beyond 1e300");
    }
}

Scene::State::State(SceneDescription source, std::optional<SceneOrigin> loaded_from)
    : description(std::move(source)), origin(std::move(loaded_from)), tags(description) {
    validate(description, !origin);
    while (lights.size() < description.lights.size()) lights.push_back({++last_light});
    while (bitmap_heirs.size() < description.bitmaps.size()) {
        bitmap_heirs.push_back(std::make_shared<Bitmap>());
    }

    for (ShapeGroup& group : description.groups) {
        if (group.pin && !suits(*group.pin, group, box_around(group.shapes))) group.pin.reset();
    }
    const Layout layout(description);
    const Box3d box = box_around(layout);
    require_within_reach(description, box, "an instance");
    std::optional<SpacePin>& space = description.space;
    if (!space || reach_of(box, space->centre) * space->scale > reach_of_given_space) {
        space = SceneSpace::fit(layout);
    }
    fitted_primitives = count_primitives(layout);
}

Scene::State::~State() {
    for (size_t id = 0; id < bitmap_heirs.size(); ++id) {
        std::swap(*bitmap_heirs[id], description.bitmaps[id]);
    }
}

void Scene::State::put_bitmap(BitmapId id, Bitmap bitmap) {
    std::shared_ptr<Bitmap> heir = std::make_shared<Bitmap>();
    if (id == bitmap_heirs.size()) {
        description.bitmaps.push_back(std::move(bitmap));
        bitmap_heirs.push_back(std::move(heir));
        return;
    }
    *bitmap_heirs[id] = std::exchange(description.bitmaps[id], std::move(bitmap));
    bitmap_heirs[id] = std::move(heir);
}

void Scene::State::refit() {
    for (ShapeGroup& group : description.groups) group.pin.reset();
    const Layout layout(description);
    description.space = SceneSpace::fit(layout);
    fitted_primitives = count_primitives(layout);
    changed_primitives = 0;
    ++revisions.geometry;
}

void Scene::State::refit_if_outgrown(size_t primitives, const Box3d& box) {
    changed_primitives += primitives;
    const SpacePin& space = *description.space;
    if ((primitives > 0 && changed_primitives >= fitted_primitives) ||
        (fitted_primitives == 0 && !box.empty()) ||
        reach_of(box, space.centre) * space.scale > reach_after_edits) {
        refit();
    }
}

Scene::Scene(SceneDescription description, std::optional<SceneOrigin> origin)
    : state_(std::make_shared<State>(std::move(description), std::move(origin))) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

const SceneDescription& Scene::description() const { return state_->description; }
const std::optional<SceneOrigin>& Scene::origin() const { return state_->origin; }
bool Scene::edited() const { return state_->revisions != SceneRevisions{}; }
void Scene::refit() { state_->refit(); }

std::optional<BoundingBox> Scene::bounds() const {
    const Box3d box = box_around(Layout(description()));
    return box.empty() ? std::nullopt : std::optional(BoundingBox{box.low, box.high});
}

LightHandle Scene::add_light(const LightDescription& light) {
    PartCheck(description(), {"lights", description().lights.size()})(light);
    state_->description.lights.push_back(light);
    state_->lights.push_back({++state_->last_light});
    ++state_->revisions.lights;
    return state_->lights.back();
}

void Scene::remove(LightHandle light) {
    const auto position = ptrdiff_t(position_of(*state_, light));
    state_->description.lights.erase(state_->description.lights.begin() + position);
    state_->lights.erase(state_->lights.begin() + position);
    ++state_->revisions.lights;
}

std::vector<LightHandle> Scene::lights() const { return state_->lights; }

const LightDescription& Scene::light(LightHandle light) const {
    return description().lights[position_of(*state_, light)];
}

void Scene::set_light(LightHandle light, const LightDescription& value) {
    const size_t position = position_of(*state_, light);
    PartCheck(description(), {"lights", position})(value);
    state_->description.lights[position] = value;
    ++state_->revisions.lights;
}

const std::optional<Sky>& Scene::sky() const { return description().sky; }

void Scene::set_sky(const std::optional<Sky>& sky) {
    if (sky) PartCheck(description(), {"sky"})(*sky);
    std::optional<Sky>& own = state_->description.sky;
    if (sky.value_or(Sky{}).map != own.value_or(Sky{}).map) ++state_->revisions.sky_map;
    own = sky;
    ++state_->revisions.lights;
}

void Scene::set_sky(Sky sky, Bitmap map) {
    sky.map.reset();
    PartCheck(description(), {"sky"})(sky);
    std::optional<BitmapId>& slot = state_->sky_bitmap;
    if (slot) {
        set_bitmap({*slot}, std::move(map));
    } else {
        slot = add_bitmap(std::move(map)).id;
    }
    sky.map = slot;
    set_sky(sky);
}

BitmapHandle Scene::add_bitmap(Bitmap bitmap) {
    const std::vector<Bitmap>& bitmaps = description().bitmaps;
    PartCheck(description(), {"bitmaps", bitmaps.size()})(bitmap);
    state_->put_bitmap(BitmapId(bitmaps.size()), std::move(bitmap));
    ++state_->revisions.rest;
    return {uint32_t(bitmaps.size() - 1)};
}

const Bitmap& Scene::bitmap(BitmapHandle bitmap) const {
    PartCheck(description(), {"the handle"})
        .reference("bitmap", bitmap.id, description().bitmaps.size());
    return description().bitmaps[bitmap.id];
}

void Scene::set_bitmap(BitmapHandle bitmap, Bitmap value) {
    this->bitmap(bitmap);
    PartCheck(description(), {"bitmaps", bitmap.id})(value);
    state_->put_bitmap(bitmap.id, std::move(value));
    SceneRevisions& revisions = state_->revisions;
    ++revisions.rest;
    if (bitmap.id != state_->sky_bitmap) ++revisions.texels;
    if (sky() && sky()->map == bitmap.id) ++revisions.sky_map;
}

CameraHandle Scene::add_camera(const CameraDescription& camera) {
    std::vector<CameraDescription>& cameras = state_->description.cameras;
    PartCheck(description(), {"cameras", cameras.size()})(camera);
    cameras.push_back(camera);
    ++state_->revisions.rest;
    return {uint32_t(cameras.size() - 1)};
}

const CameraDescription& Scene::camera(CameraHandle camera) const {
    PartCheck(description(), {"the handle"})
        .reference("camera", camera.id, description().cameras.size());
    return description().cameras[camera.id];
}

void Scene::set_camera(CameraHandle camera, const CameraDescription& value) {
    this->camera(camera);
    PartCheck(description(), {"cameras", camera.id})(value);
    state_->description.cameras[camera.id] = value;
    ++state_->revisions.rest;
}

void Scene::set_settings(const SceneSettings& settings) {
    PartCheck(description(), {"settings"})(settings);
    state_->description.settings = settings;
    ++state_->revisions.rest;
}

void Scene::add_source(const std::filesystem::path& file) {
    std::vector<std::filesystem::path>& files = state_->description.files;
    if (std::ranges::find(files, file) != files.end()) return;
    files.push_back(file);
    ++state_->revisions.rest;
}

}  // namespace rekindle
