#include <fmt/core.h>

#include <algorithm>

#include "api/checkpointer.h"
#include "api/result_data.h"
#include "options/values.h"
#include "output/checkpoint_file.h"
#include "output/file.h"
#include "plot/escape.h"
#include "plot/numbers.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

void check_merge(const Paths& files, const Options& options) {
    check_request({.options = options});
    if (files.empty()) throw OptionError("there are no checkpoints to merge");
    const auto refuse = [](std::string_view what) {
        throw OptionError(fmt::format("{} needs the scene, so ask `render` for it", what));
    };
    if (options.look().denoiser != Denoiser::None) refuse("`denoise`");
    for (const Layer layer : options.layers) {
        if (needs_scene(layer)) refuse(fmt::format("`aov`: {}", layer_names.at(size_t(layer))));
    }
    if (!options.checkpoint) return;
    require_new_checkpoint(*options.checkpoint, "delete it, or choose another name");
}

std::optional<CropPlace> place_of(const Identity& identity) {
    const auto size = identity.find(stored_name("size"));
    const auto crop = identity.find(stored_name("crop"));
    if (size == identity.end() || crop == identity.end()) return std::nullopt;
    const Crop window = value::crop().parse(crop->second);
    return CropPlace{parse_size(size->second), window.x, window.y};
}

}  // namespace

Result merge_checkpoints(const Paths& files, const Options& options, const Observer& observer) {
    check_merge(files, options);
    Messages messages(observer);
    Merger merger;
    for (const std::filesystem::path& file : files) merger.add(file, read_checkpoint(file));
    const std::vector<std::string> gaps = merger.gaps();
    if (merger.mixes_guiding()) {
        messages.warn(
            "only some of the parts were guided, so the image is right but its bytes are not "
            "those of one render");
    }
    Checkpoint whole = std::move(merger).result();
    const uint32_t samples = whole.position.passes;
    for (const std::string& gap : gaps) messages.warn("there is a gap: " + gap);
    if (samples == 0) throw InputError(files.front(), "there are no samples to merge");
    // Without the scene, any one version that this build has may be the scene's.
    const uint32_t newest = whole.estimators.empty() ? 0 : *whole.estimators.rbegin();
    note_other_estimators("the merge", whole.estimators, std::clamp(newest, 1U, estimator_version),
                          messages);
    if (whole.film.rejected > 0) {
        messages.warn(
            fmt::format("{} samples were out of range, and count as black", whole.film.rejected));
    }

    const std::unique_ptr<Device> device = open_device("cpu");
    Film film(*device, int(whole.film.tiles.width), int(whole.film.tiles.height));
    load_film(film, whole.film);
    const auto data = std::make_shared<Result::Data>();
    data->run.spp = data->run.resumed_spp = samples;
    data->run.rejected_samples = whole.film.rejected;
    data->run.noise = NoiseMeter(film).measure(film);
    whole.noise = data->run.noise.level;
    const bool is_lower_bound = data->run.noise.is_lower_bound;
    try {
        if (options.checkpoint)
            write_checkpoint_file(*options.checkpoint, encode_checkpoint(whole));
    } catch (const Error& error) {
        data->checkpoint_failure = error.what();
    }

    PostProcessor post_processor(film);
    if (!whole.film.coverage.empty()) post_processor.set_coverage(coverage_of(whole.film));
    data->image = post_processor.develop(options);
    data->caption = {printable(whole.scene_name), whole.seed, samples, whole.noise,
                     place_of(whole.identity)};
    data->inputs = files;
    data->warnings = messages.warnings();
    if (data->checkpoint_failure) data->warnings.push_back(*data->checkpoint_failure);
    data->report = {{"schema", 1},
                    {"spp", samples},
                    {"noise", or_null(whole.noise)},
                    {"noise_is_lower_bound", is_lower_bound},
                    {"rejected_samples", whole.film.rejected},
                    {"gaps", gaps}};
    data->summary = fmt::format(
        "merged {} spp of {}{}", samples, whole.scene_name,
        whole.noise ? ", noise " + plot::bounded_percent(*whole.noise, is_lower_bound) : "");
    return Result(data);
}

}  // namespace rekindle
