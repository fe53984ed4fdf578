// A finished image, with its layers and its report.
#pragma once

#include <map>
#include <memory>

#include "rekindle/files.h"
#include "rekindle/observer.h"
#include "rekindle/statistics.h"

namespace rekindle {

/// Plain data in the host's memory: it needs neither its scene nor its renderer. It never changes,
/// so copies are cheap and any thread may use one. In a team, only rank 0 gets pixels.
class Result {
public:
    struct Data;
    explicit Result(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    /// Linear colours, multiplied by alpha, and denoised if that was asked for.
    const Image& image() const { return layer(Layer::Colour); }
    /// A scalar layer, or one of ids, has its number in all three channels. Throws `OptionError`
    /// for a layer that was not asked for.
    const Image& layer(Layer layer) const;
    /// Each id that `Layer::Object` or `Layer::Material` shows, with its name, which may be empty.
    std::map<uint32_t, std::string> names(Layer layer) const;
    /// Empty unless the image is transparent.
    const std::optional<Image>& alpha() const;
    /// A layer in 8 bits, with the tone map and the exposure of the options.
    Picture picture(Layer layer = Layer::Colour) const;

    const RunReport& run() const;
    /// Empty if the image did not come from `Renderer::render`.
    std::optional<Ending> ending() const;
    /// Those of the scene, and then those of the render.
    const std::vector<std::string>& warnings() const;
    /// Why the checkpoint could not be saved at the end. It is not thrown, or the image would be
    /// lost too.
    const std::optional<std::string>& checkpoint_failure() const;

    /// JSON, as docs/report.md describes it. `command` is recorded in it.
    std::string report(const std::string& command = "") const;
    /// For people: the samples, the time, the noise and the speed.
    std::string summary() const;

    /// Writes PNG, EXR or PFM, by the name, with the files that `image_files` lists. It refuses to
    /// replace a file of the scene. `observer` hears of the exposure and the scales that it took.
    void save(const std::filesystem::path& image, const Observer& observer = {}) const;

private:
    std::shared_ptr<const Data> data_;
};

}  // namespace rekindle
