// Checking and editing a scene's media.
#include <algorithm>

#include "scene/scene_state.h"
#include "scene/validation.h"
#include "transport/medium.h"

namespace rekindle {
namespace {

constexpr size_t most_media = (1U << medium_bits) - 1;
/// Within these two, a float that counts a ray's way in voxels always moves on.
constexpr int longest_grid_side = 8192;
constexpr double deepest_voxel = 1e4;
constexpr size_t most_voxels = size_t{1} << 30;

/// Returns its largest value.
float check_grid(const PartCheck& check, const char* name, const VoxelGrid& grid) {
    const auto fail = [&](const std::string& cause) {
        check.fail(fmt::format("its {} {}", name, cause));
    };
    const size_t voxels = size_t(grid.width) * grid.height * grid.depth;
    if (std::min({grid.width, grid.height, grid.depth}) < 1 ||
        std::max({grid.width, grid.height, grid.depth}) > longest_grid_side ||
        voxels > most_voxels) {
        fail(fmt::format("has {} × {} × {} voxels, but may have 1 to {} on a side and {} in all",
                         grid.width, grid.height, grid.depth, longest_grid_side, most_voxels));
    }
    if (grid.channels != 1 && grid.channels != 3) {
        fail(fmt::format("has {} channels, but must have 1 or 3", grid.channels));
    }
    if (grid.values.size() != voxels * grid.channels) {
        fail(
            fmt::format("has {} values, but needs {}", grid.values.size(), voxels * grid.channels));
    }
    const auto wrong = std::ranges::find_if(
        grid.values, [](float value) { return !(value >= 0 && value < infinity); });
    if (wrong != grid.values.end()) {
        fail(fmt::format("has a value that is negative or not finite, at {}",
                         wrong - grid.values.begin()));
    }
    check(grid.to_world);
    if (!std::isnormal(grid.to_world.determinant())) fail("has a transform that flattens space");
    return std::ranges::max(grid.values);
}

}  // namespace

void PartCheck::operator()(const Medium& medium) const {
    if (name_.index >= most_media) fail(fmt::format("a scene has at most {} media", most_media));
    for (const Rgb colour : {medium.extinction, medium.albedo}) {
        if (is_finite(colour) && max_component(-colour) <= 0) continue;
        fail("its extinction or its albedo is negative or not finite");
    }
    if (!(std::abs(medium.anisotropy) < 1)) fail("its anisotropy must lie between -1 and 1");
    const float brightest = medium.tint ? check_grid(*this, "tint", *medium.tint) : 1;
    if (brightest * max_component(medium.albedo) > 1.001F) fail("its albedo is above 1");
    if (!medium.density) return;

    const VoxelGrid& grid = *medium.density;
    const double densest = check_grid(*this, "density", grid);
    const Transform& t = grid.to_world;
    const double voxel =
        std::max({length(t.x) / grid.width, length(t.y) / grid.height, length(t.z) / grid.depth});
    if (densest * max_component(medium.extinction) * voxel > deepest_voxel) {
        fail(fmt::format("it is too dense: a voxel may have an optical depth of {} at most",
                         deepest_voxel));
    }
}

MediumHandle Scene::add_medium(Medium medium) {
    std::vector<Medium>& media = state_->description.media;
    PartCheck(description(), {"media", media.size()})(medium);
    media.push_back(std::move(medium));
    ++state_->revisions.media;
    ++state_->revisions.materials;  // thin glass is clear only in a scene with media
    return {uint32_t(media.size() - 1)};
}

const Medium& Scene::medium(MediumHandle medium) const {
    PartCheck(description(), {"the handle"})
        .reference("medium", medium.id, description().media.size());
    return description().media[medium.id];
}

void Scene::set_medium(MediumHandle medium, Medium value) {
    this->medium(medium);
    PartCheck(description(), {"media", medium.id})(value);
    state_->description.media[medium.id] = std::move(value);
    ++state_->revisions.media;
}

void Scene::set_surrounding_medium(std::optional<MediumHandle> medium) {
    if (medium) this->medium(*medium);
    SceneDescription& scene = state_->description;
    const std::optional<MediumId> now = medium ? std::optional(medium->id) : std::nullopt;
    const auto follow = [&](std::vector<Shape>& shapes) {
        for (Shape& shape : shapes) {
            const bool bounds = shape.interior || shape.exterior;
            if (bounds && shape.exterior == scene.camera_medium) shape.exterior = now;
        }
    };
    follow(scene.shapes);
    for (ShapeGroup& group : scene.groups) follow(group.shapes);
    scene.camera_medium = now;
    ++state_->revisions.geometry;
}

}  // namespace rekindle
