#include "film/stencil_filter.h"

#include "device/launch_blocks.h"
#include "film/stencil_kernels.h"

namespace rekindle {
namespace {

constexpr std::string_view stencil_purpose = "the denoiser (lower `size`, or `crop`)";
constexpr int widest_spacing = 16;

}  // namespace

StencilFilter::StencilFilter(Device& device, uint32_t pixels)
    : device_(&device),
      marks_(device, pixels, stencil_purpose),
      light_(device, pixels, stencil_purpose),
      smoother_(device, pixels, stencil_purpose) {}

void StencilFilter::run(const LayerView& layers, Rgb* denoised) {
    const uint32_t warps = warps_for(layers.pixels());
    launch(*device_, SplitLight{layers, marks_.data(), light_.data()}, warps);
    for (int spacing = 1; spacing <= widest_spacing; spacing *= 2) {
        const Lattice lattice{int(layers.width), int(layers.height), spacing};
        launch_blocks(
            *device_,
            SmoothLight{lattice, layers.film, marks_.data(), light_.data(), smoother_.data()},
            lattice.grid());
        std::swap(light_, smoother_);
    }
    launch(*device_, JoinLight{layers, light_.data(), denoised}, warps);
}

}  // namespace rekindle
