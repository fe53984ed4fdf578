#include "viewer/stage.h"

#include "cli/loaded_scene.h"
#include "device/launch.h"
#include "output/file.h"
#include "viewer/pick.h"

namespace rekindle::viewer {
namespace {

/// A file's path becomes absolute, so that the copied command works in any folder.
SceneArguments anchored(SceneArguments arguments) {
    const std::filesystem::path file = find_scene(arguments.scene);
    if (file == arguments.scene) arguments.scene = std::filesystem::absolute(file);
    return arguments;
}

SceneDescription read(const SceneArguments& arguments) {
    SceneDescription description = load_scene(find_scene(arguments.scene), arguments.import);
    if (arguments.sky_map) set_sky_map(description, *arguments.sky_map);
    for (const std::filesystem::path& file : description.files) protect_input(file);
    resolve_settings(description, arguments.options);
    return description;
}

}  // namespace

Stage::Stage(Device& device, const SceneArguments& arguments)
    : arguments_(anchored(arguments)),
      description_(read(arguments_)),
      scene_(device, description_, arguments_.build),
      load_seconds_(clock_.seconds()) {
    if (scene_.too_small_count() > 0)
        description_.warnings.push_back(too_small_warning(description_, scene_));
}

Provenance Stage::provenance() const {
    return {arguments_.scene,       "",
            scene_.device().info(), scene_.primitive_count(),
            load_seconds_,          description_.warnings};
}

SceneInfo Stage::info() const {
    SceneInfo info;
    info.arguments = arguments_;
    info.outline.file = description_.file;
    info.outline.cameras = description_.cameras;
    info.outline.settings = description_.settings;
    info.outline.warnings = description_.warnings;
    info.extent = extent_of(description_);
    info.primitives = scene_.primitive_count();
    for (const CameraDescription& camera : description_.cameras) {
        info.pivots.push_back(pivot_for(camera, info.extent));
    }
    const RenderSettings settings = resolve_settings(description_, arguments_.options);
    info.pivots.push_back(pivot_for(settings.camera, info.extent));
    return info;
}

/// A camera that looks at the whole from outside orbits its middle. Within a room, the pivot is
/// half way to the wall, or a small turn would take the eye out of the room.
double Stage::pivot_for(const CameraDescription& camera, const Extent& extent) const {
    const Vec3d to_centre = extent.centre - camera.to_world.origin;
    const double ahead = dot(to_centre, normalize(camera.to_world.z));
    const std::optional<double> surface = depth_at(camera, {1001, 1001}, {0.5F, 0.5F});
    bool inside = true;
    for (int axis = 0; axis < 3; ++axis)
        inside &= std::abs(to_centre[axis]) < extent.size[axis] / 2;
    if (!inside && ahead > 0.99 * length(to_centre)) return ahead;
    if (surface) return inside ? *surface / 2 : *surface;
    return length(extent.size) > 0 ? std::max(ahead, length(extent.size) / 4) : 1;
}

void Stage::set_albedo_scale(float scale) {
    if (scale == arguments_.build.albedo_scale) return;
    scene_.set_albedo_scale(description_, scale);
    arguments_.build.albedo_scale = scale;
}

std::optional<double> Stage::depth_at(CameraDescription camera, ImageSize size, Vec2 place) const {
    camera.aperture_radius = 0;
    const Buffer<float> depth(scene_.device(), 1, "picking");
    const Pixel pixel{uint16_t(place.x * float(size.width)),
                      uint16_t(place.y * float(size.height))};
    const Camera lens = scene_.space().camera(camera, size.width, size.height, {PixelFilter::Box});
    launch(scene_.device(), PickKernel{scene_.view().bvh, lens, pixel, depth.data()}, 1);
    const double found = depth.read() / scene_.space().scale;
    return found > 0 ? std::optional(found) : std::nullopt;
}

}  // namespace rekindle::viewer
