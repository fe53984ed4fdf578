#include <fmt/core.h>

#include <utility>

#include "api/result_data.h"
#include "api/run_summary.h"
#include "dataset/view_files.h"
#include "output/collisions.h"
#include "plot/escape.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

Names names_in(const Image& ids, const Names& known) {
    Names shown;
    float last = 0;
    for (const Rgb& pixel : ids.pixels) {
        if (pixel.x == 0 || pixel.x == std::exchange(last, pixel.x)) continue;
        const auto id = uint32_t(pixel.x);
        shown.try_emplace(id, known.contains(id) ? known.at(id) : "");
    }
    return shown;
}

}  // namespace

void describe_file(const PaintedFile& file, const Look& look, Messages& messages) {
    if (has_integer_png(file.layer)) {
        if (file.lost_pixels == 0) return;
        messages.warn(
            fmt::format("{}: {} pixels are 0, since a PNG holds only {}; EXR and PFM hold all",
                        file.path.string(), file.lost_pixels,
                        is_id(file.layer) ? "ids up to 65535" : "a z of 0.001 to 65.535"));
    } else if (is_scalar(file.layer) && file.levels.low == file.levels.high) {
        messages.note(fmt::format("{}: {:.4g} wherever it is not black", file.path.string(),
                                  file.levels.low));
    } else if (is_scalar(file.layer)) {
        messages.note(fmt::format("{}: from {:.4g} (indigo) to {:.4g} (pale yellow), logarithmic",
                                  file.path.string(), file.levels.low, file.levels.high));
    } else if (is_colour(file.layer) && look.auto_exposure) {
        messages.note(
            fmt::format("{}: exposure {:+.2f}", file.path.string(), file.levels.exposure));
    } else if (file.layer == Layer::Colour && file.clipped_share > 0.5 && look.exposure == 0 &&
               look.tone_map == ToneMap::Srgb) {
        messages.note(
            fmt::format("{}: {:.0f}% of what is lit is too bright to show; try `exposure` auto",
                        file.path.string(), 100 * file.clipped_share));
    }
}

std::shared_ptr<Result::Data> make_result(const DeviceScene& scene, ResumableRender& render,
                                          const RenderSettings& settings, const RunReport& run,
                                          std::optional<Ending> ending, Pixels pixels) {
    auto data = std::make_shared<Result::Data>();
    const Options& options = settings.given;
    data->image.look = options.look();
    if (pixels == Pixels::GoToHost && render.session().team().is_root()) {
        data->image = render.post_processor().develop(options);
    }
    data->caption = {printable(scene.file_name), settings.seed, run.spp, run.noise.level,
                     CropPlace{settings.size, settings.crop.x, settings.crop.y}};
    data->run = run;
    data->ending = ending;
    data->warnings = scene.provenance.warnings;
    data->inputs = scene.files;
    data->names = scene.names;
    data->summary = run_summary(run, settings, ending, scene.device->info().name);
    const DeviceInfo& device = scene.device->info();
    data->threads = device.backend == Backend::Cpu ? device.processors : omp_get_max_threads();

    Json& report = data->report = report_json(scene.provenance, settings);
    report["settings"]["part"] = {settings.part.index + 1, settings.part.count};
    report["picture"] = look_json(options.look());
    Json& entry = report["runs"].emplace_back(run_json(run));
    if (ending) entry["stopped_by"] = ending_names.at(size_t(*ending));
    return data;
}

void note_denoiser(const Look& look, const Messages& messages) {
    if (look.denoiser == Denoiser::None) return;
    const bool stencil = look.denoiser == Denoiser::Stencil;
    messages.note(fmt::format("denoised with {}; the reported noise is that of the raw image",
                              stencil ? "the stencil filter" : "Open Image Denoise"));
}

void refuse_missing_layer(Layer layer) {
    throw OptionError(fmt::format("the result has no {} layer; ask for it with `aov`",
                                  layer_names.at(size_t(layer))));
}

const Image& Result::layer(Layer layer) const {
    const auto& layers = data_->image.layers;
    if (layers.empty()) throw Error("only rank 0 of a team has the image");
    if (!layers.contains(layer)) refuse_missing_layer(layer);
    return layers.at(layer);
}

Names Result::names(Layer layer) const {
    if (!is_id(layer)) throw OptionError("only the object and material layers have names");
    return names_in(this->layer(layer), data_->names->of(layer));
}

const std::optional<Image>& Result::alpha() const { return data_->image.alpha; }

Picture Result::picture(Layer layer) const {
    this->layer(layer);
    return data_->image.paint(layer, data_->threads).first;
}

const RunReport& Result::run() const { return data_->run; }
std::optional<Ending> Result::ending() const { return data_->ending; }
const std::vector<std::string>& Result::warnings() const { return data_->warnings; }
std::string Result::summary() const { return data_->summary; }

const std::optional<std::string>& Result::checkpoint_failure() const {
    return data_->checkpoint_failure;
}

std::string Result::report(const std::string& command) const {
    Json report = data_->report;
    if (report.contains("command")) report["command"] = command;
    for (const Layer shown : data_->image.extra_layers()) {
        if (is_id(shown)) add_names(report, shown, names(shown));
    }
    return to_text(report);
}

void Result::save(const std::filesystem::path& image, const Observer& observer) const {
    const DevelopedImage& developed = data_->image;
    layer(Layer::Colour);
    require_apart(image_files(image, developed.extra_layers()), data_->inputs,
                  "is one of the inputs");
    Messages messages(observer);
    if (developed.alpha && image_format(image) == ImageFormat::Pfm) {
        messages.warn(image.string() + " gets a black background, since PFM has no alpha");
    }
    for (const PaintedFile& file :
         write_image_files(image, developed, data_->caption, data_->threads)) {
        describe_file(file, developed.look, messages);
    }
}

}  // namespace rekindle
