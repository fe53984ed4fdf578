#include "guide/probe.h"

#include "device/launch.h"
#include "guide/median.h"
#include "guide/probe_kernel.h"

namespace rekindle {

ViewProbe::ViewProbe(Device& device) : device_(&device), paths_(device, 1024, "the guide") {
    resident_warps<ViewProbeKernel>(device);  // loads the kernel, which is no part of a render
}

ViewShape ViewProbe::measure(const SceneView& scene, Camera camera, uint32_t width,
                             uint32_t height) const {
    camera.filter = {PixelFilter::Box, 0};
    launch(*device_, ViewProbeKernel{scene, camera, width, height, paths_.data()},
           warps_for(paths_.size()));
    std::vector<Vec3> seen;
    std::vector<float> bounces;
    double reflectors = 0;
    double albedos = 0;
    for (const ProbedPath& path : paths_.download()) {
        if (path.first_distance > 0) seen.push_back(path.position);
        if (path.second_distance > 0) bounces.push_back(path.second_distance);
        if (path.second_distance > 0 && path.second_albedo >= 0) {
            ++reflectors;
            albedos += path.second_albedo;
        }
    }
    if (seen.empty()) return {};

    // Bounces alone would be too short in foliage, and the view alone too small in a close-up.
    std::vector<float> spans;
    for (size_t i = 1; i < seen.size(); ++i) spans.push_back(length(seen[i] - seen[i - 1]));
    return {double(seen.size()) / double(paths_.size()), reflectors / double(seen.size()),
            albedos / std::max(reflectors, 1.0), max(median_of(spans), median_of(bounces))};
}

}  // namespace rekindle
