#include "film/open_image_denoise.h"

#include <algorithm>

#include "core/error.h"

#ifdef REKINDLE_HAS_OIDN
#include <OpenImageDenoise/oidn.hpp>
#endif

namespace rekindle {

void require_denoiser(Denoiser denoiser) {
    if (denoiser != Denoiser::OpenImageDenoise || best_denoiser() == denoiser) return;
    throw OptionError("this build has no Open Image Denoise; use the stencil denoiser");
}

#ifdef REKINDLE_HAS_OIDN

namespace {

/// The library's own exposure takes everything below 1e-8 for black, and some scenes are that dim.
float scale_to_middle_grey(const Image& image) {
    std::vector<float> lit;
    for (const Rgb pixel : image.pixels) {
        if (luminance(pixel) > 0) lit.push_back(luminance(pixel));
    }
    if (lit.empty()) return 1;
    const auto median = lit.begin() + std::ssize(lit) / 2;
    std::ranges::nth_element(lit, median);
    return 0.18F / *median;
}

void check(oidn::DeviceRef& device) {
    const char* message = nullptr;
    if (device.getError(message) == oidn::Error::None) return;
    throw Error(std::string("Open Image Denoise failed: ") + message + " (try --denoiser stencil)");
}

}  // namespace

Denoiser best_denoiser() { return Denoiser::OpenImageDenoise; }

Image open_image_denoise(Image colour, Image albedo, Image normal, int threads) {
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    check(device);
    device.set("numThreads", threads);
    device.set("setAffinity", false);
    device.commit();
    oidn::FilterRef filter = device.newFilter("RT");
    const auto attach = [&](const char* name, Image& image) {
        filter.setImage(name, image.pixels.data(), oidn::Format::Float3, image.width, image.height);
    };
    attach("color", colour);
    attach("albedo", albedo);
    attach("normal", normal);
    attach("output", colour);
    filter.set("hdr", true);
    filter.set("inputScale", scale_to_middle_grey(colour));
    filter.commit();
    filter.execute();
    check(device);
    return colour;
}

#else

Denoiser best_denoiser() { return Denoiser::Stencil; }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the library writes in place
Image open_image_denoise(Image colour, Image /*albedo*/, Image /*normal*/, int /*threads*/) {
    require_denoiser(Denoiser::OpenImageDenoise);
    return colour;
}

#endif

}  // namespace rekindle
