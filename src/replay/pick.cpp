#include "replay/pick.h"

#include "device/launch.h"
#include "rekindle/error.h"
#include "replay/pick_kernel.h"

namespace rekindle {

PickedSurface pick_surface(const CompiledScene& scene, const CameraDescription& camera, int width,
                           int height, Vec2 place) {
    if (width < 1 || height < 1) throw OptionError("the image's width and height must be above 0");
    if (!(place.x >= 0 && place.x <= 1 && place.y >= 0 && place.y <= 1)) return {};

    // A pinhole whose pixels have all shrunk to that one place.
    Camera lens = scene.space().camera(camera, width, height, {PixelFilter::Box});
    lens.top_left = {fma(lens.pixel_size.x, place.x * float(width), lens.top_left.x),
                     fma(lens.pixel_size.y, place.y * float(height), lens.top_left.y)};
    lens.pixel_size = {0, 0};

    const Buffer<PickedSurface> result(scene.device(), 1, "picking");
    launch(scene.device(), PickSurfaceKernel{scene.view(), lens, result.data()}, 1);
    return result.read();
}

std::optional<Pick> pick(const CompiledScene& scene, const CameraDescription& camera, int width,
                         int height, Vec2 place) {
    const PickedSurface picked = pick_surface(scene, camera, width, height, place);
    if (!picked.found) return {};
    return Pick{picked.depth / scene.space().scale,
                scene.object_of(picked.surface, picked.instance),
                {picked.material}};
}

}  // namespace rekindle
