#pragma once

#include "device/buffer.h"
#include "film/layer_view.h"

namespace rekindle {

/// The light that falls on a pixel's surfaces, and the variance of its luminance.
struct alignas(16) Light {
    Rgb colour;
    float variance;
};

/// What pixels of one surface have in common.
struct Marks {
    Rgb albedo;
    Vec3 normal;
    float emission;
};

/// An edge-aware denoiser that gives the same bytes on every device. stencil_kernels.h explains it.
class StencilFilter {
public:
    StencilFilter(Device& device, uint32_t pixels);

    size_t pixels() const { return light_.size(); }

    /// Reads the film and the surfaces. There is no allocation and no host wait.
    void run(const LayerView& layers, Rgb* denoised);

private:
    Device* device_;
    Buffer<Marks> marks_;
    Buffer<Light> light_, smoother_;
};

}  // namespace rekindle
