#include "replay/medium_probe.h"

#include <algorithm>

#include "device/launch.h"
#include "replay/medium_probe_kernel.h"

namespace rekindle {

uint16_t medium_at(const CompiledScene& scene, Vec3 point) {
    using Probe = MediumProbeKernel;
    if (!has_any(scene.features(), feature::media)) return scene.camera_medium();
    const Buffer<uint32_t> result(scene.device(), Probe::directions, "finding the camera's medium");
    launch(scene.device(), Probe{scene.view(), point, result.data()}, 1);
    const std::vector<uint32_t> media = result.download();
    const bool enclosed =
        media[0] != Probe::no_boundary && std::ranges::count(media, media[0]) == Probe::directions;
    return enclosed ? uint16_t(media[0]) : scene.camera_medium();
}

}  // namespace rekindle
