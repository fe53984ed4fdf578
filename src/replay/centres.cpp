#include "replay/centres.h"

#include "device/launch.h"
#include "replay/pick_kernel.h"

namespace rekindle {

const CentreHit* CentreRays::hits(const CompiledScene& scene, const FilmSamples& source) {
    if (traced_) return hits_.data();
    constexpr std::string_view purpose = "the image's layers (lower `size`, or `crop`)";
    Device& device = scene.device();
    const uint32_t pixels = source.film.pixels;
    if (hits_.size() != pixels) hits_ = {device, pixels, purpose};
    const GeometryTable::Owners owners = scene.owners();
    if (owners_.size() < owners.objects.size()) owners_ = {device, owners.objects.size(), purpose};
    owners_.upload(owners.objects);

    CentreKernel kernel{source.scene,
                        source.estimator.camera,
                        source.estimator.hide_emitters,
                        source.film_corner,
                        source.film.tiles.width,
                        pixels,
                        scene.space().centre,
                        1 / scene.space().scale,
                        owners_.data(),
                        owners_.data() + owners.surfaces,
                        hits_.data()};
    // As short as the other launches for layers, for a display's watchdog.
    const uint32_t step = uint32_t(device.info().processors) << 17;
    for (; kernel.first < pixels; kernel.first += step) {
        launch(device, kernel, warps_for(min(step, pixels - kernel.first)));
    }
    traced_ = true;
    return hits_.data();
}

}  // namespace rekindle
