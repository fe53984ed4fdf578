#include "film/open_image_denoise.h"

#include <algorithm>

#include "rekindle/error.h"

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

/// Of the lit pixels, or zero if there are none.
float median_luminance(const Image& image) {
    std::vector<float> lit;
    for (const Rgb pixel : image.pixels) {
        if (luminance(pixel) > 0) lit.push_back(luminance(pixel));
    }
    if (lit.empty()) return 0;
    const auto median = lit.begin() + std::ssize(lit) / 2;
    std::ranges::nth_element(lit, median);
    return *median;
}

void check(oidn::DeviceRef& device) {
    const char* message = nullptr;
    if (device.getError(message) == oidn::Error::None) return;
    throw Error(std::string("Open Image Denoise failed: ") + message + " (try `denoiser` stencil)");
}

void run_filter(Image& colour, const SurfaceCueImages& cues, float scale, int threads) {
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    check(device);
    device.set("numThreads", threads);
    device.set("setAffinity", false);
    device.commit();
    oidn::FilterRef filter = device.newFilter("RT");
    const auto attach = [&](const char* name, const Image& image) {
        filter.setImage(name, const_cast<Rgb*>(image.pixels.data()), oidn::Format::Float3,
                        image.width, image.height);
    };
    attach("color", colour);
    attach("albedo", cues.albedo);
    attach("normal", cues.normal);
    attach("output", colour);
    filter.set("hdr", true);
    filter.set("inputScale", scale);
    filter.commit();
    filter.execute();
    check(device);
}

}  // namespace

Denoiser best_denoiser() { return Denoiser::OpenImageDenoise; }

void open_image_denoise(Image& colour, const SurfaceCueImages& cues, int threads) {
    // The library's own exposure takes everything below 1e-8 for black, and some scenes are that
    // dim.
    const float median = median_luminance(colour);
    // Lights and the sky are sharp already, and stay out of it.
    std::vector<Rgb> kept(colour.pixels.size());
    for (size_t i = 0; i < kept.size(); ++i) {
        kept[i] = min(colour.pixels[i], cues.emission.pixels[i]);
        colour.pixels[i] = colour.pixels[i] - kept[i];
    }
    if (!std::ranges::all_of(colour.pixels, is_black))
        run_filter(colour, cues, 0.18F / median, threads);
    for (size_t i = 0; i < kept.size(); ++i) colour.pixels[i] += kept[i];
}

#else

Denoiser best_denoiser() { return Denoiser::Stencil; }

void open_image_denoise(Image& /*colour*/, const SurfaceCueImages& /*cues*/, int /*threads*/) {
    require_denoiser(Denoiser::OpenImageDenoise);
}

#endif

}  // namespace rekindle
