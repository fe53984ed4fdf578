// Rendering a scene in one call, and comparing images.
#pragma once

#include <algorithm>
#include <bit>

#include "import/import.h"
#include "render/session.h"
#include "support/devices.h"
#include "support/paths.h"

namespace rekindle::test {

struct Rendering {
    Image image;
    RunReport report;
    UtilizationTrace trace;
};

/// A description, and the scene that it compiles to.
struct TestScene {
    TestScene(Device& device, SceneDescription source)
        : description(std::move(source)), scene(device, description) {}

    RenderSession session(const Options& options) const {
        return {scene, resolve_settings(description, options)};
    }

    Rendering render(const Options& options, bool traced = false) const {
        RenderSession run = session(options);
        if (traced) run.start_trace(1);
        run.render(run.settings().spp);
        return {run.image(), run.report(), traced ? run.trace() : UtilizationTrace{}};
    }

    SceneDescription description;
    CompiledScene scene;
};

inline Options sized(int width, int height, uint32_t spp) {
    Options options;
    options.size = {width, height};
    options.spp = spp;
    return options;
}

inline Options under(std::string_view scheduler, Options options, uint32_t pool = 0) {
    options.scheduler = scheduler;
    options.pool = pool != 0 ? std::optional(pool) : std::nullopt;
    return options;
}

inline SceneDescription cornell() { return load_scene(source_path("scenes/cornell.xml")); }

/// The bundled furnace, with walls that emit 1.
inline SceneDescription furnace(double albedo) {
    return load_scene(source_path("scenes/furnace.xml"),
                      {{{"albedo", std::to_string(albedo)}, {"emission", "1"}}});
}

/// Over all pixels and channels.
inline double mean(const Image& image) {
    double total = 0;
    for (const Rgb pixel : image.pixels) total += sum(pixel);
    return total / (3 * double(image.pixels.size()));
}

inline testing::AssertionResult same_bytes(const Image& image, const Image& reference) {
    if (image.width != reference.width || image.height != reference.height) {
        return testing::AssertionFailure() << "the sizes differ";
    }
    using Bits = std::array<uint32_t, 3>;
    std::vector<size_t> wrong;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        if (std::bit_cast<Bits>(image.pixels[i]) != std::bit_cast<Bits>(reference.pixels[i])) {
            wrong.push_back(i);
        }
    }
    if (wrong.empty()) return testing::AssertionSuccess();
    const size_t first = wrong.front();
    return testing::AssertionFailure()
           << wrong.size() << " of " << image.pixels.size() << " pixels differ, first ("
           << first % image.width << ", " << first / image.width << "), whose channels sum to "
           << sum(image.pixels[first]) << " and not " << sum(reference.pixels[first]);
}

}  // namespace rekindle::test
