#include "viewer/open_scene.h"

#include <algorithm>

namespace rekindle::viewer {
namespace {

/// A file's path becomes absolute, so that the copied command works in any folder.
RenderRequest anchored(RenderRequest arguments) {
    const std::filesystem::path file = find_scene(arguments.scene);
    if (file == arguments.scene) arguments.scene = std::filesystem::absolute(file);
    return arguments;
}

}  // namespace

OpenScene::OpenScene(Renderer& renderer, const RenderRequest& arguments)
    : renderer_(&renderer), scene_(load_requested_scene(anchored(arguments))) {
    const PreparedScene prepared = renderer.prepare(scene_, arguments.options);
    const SceneDescription& description = scene_.description();
    info_.arguments = anchored(arguments);
    info_.outline.file = description.file;
    info_.outline.files = description.files;
    info_.outline.cameras = description.cameras;
    info_.outline.settings = description.settings;
    info_.outline.warnings = description.warnings;
    std::ranges::copy(prepared.warnings, std::back_inserter(info_.outline.warnings));
    const std::string& why_not_gpu = renderer.device().why_not_gpu;
    if (!why_not_gpu.empty()) info_.outline.warnings.push_back(why_not_gpu);
    info_.bounds = scene_.bounds().value_or(BoundingBox{});
    info_.primitives = prepared.primitives;
    for (const CameraDescription& camera : description.cameras) {
        info_.pivots.push_back(pivot_for(camera));
    }
    info_.pivots.push_back(pivot_for(camera_for(description, arguments.options)));
}

/// A camera that looks at the whole from outside orbits its middle. Within a room, the pivot is
/// half way to the wall, or a small turn would take the eye out of the room.
double OpenScene::pivot_for(const CameraDescription& camera) const {
    const Vec3d size = info_.bounds.size();
    const Vec3d to_centre = info_.bounds.centre() - camera.to_world.origin;
    const double ahead = dot(to_centre, normalize(camera.to_world.z));
    bool inside = true;
    for (int axis = 0; axis < 3; ++axis) inside &= std::abs(to_centre[axis]) < size[axis] / 2;
    if (!inside && ahead > 0.99 * length(to_centre)) return ahead;

    Options centred = with_camera(info_.arguments.options, camera);
    centred.size = {1001, 1001};
    if (const std::optional<Pick> surface = renderer_->pick(scene_, centred, {0.5F, 0.5F})) {
        return inside ? surface->depth / 2 : surface->depth;
    }
    return length(size) > 0 ? std::max(ahead, length(size) / 4) : 1;
}

void OpenScene::apply(const MaterialEdits& edits) {
    for (const auto& [material, edit] : edits) {
        MaterialEdit& done = applied_[material];
        if (edit.colour && edit.colour != done.colour) scene_.set_colour(material, *edit.colour);
        if (edit.roughness && edit.roughness != done.roughness) {
            scene_.set_roughness(material, *edit.roughness);
        }
        done = edit;
    }
}

std::optional<Selection> OpenScene::select(const Options& options, Vec2 place) const {
    const std::optional<Pick> pick = renderer_->pick(scene_, options, place);
    if (!pick) return {};
    return Selection{*pick, scene_.colour_of(pick->material), scene_.roughness_of(pick->material)};
}

}  // namespace rekindle::viewer
