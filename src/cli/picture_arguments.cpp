#include "cli/picture_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/terminal.h"
#include "cli/values.h"
#include "film/open_image_denoise.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

constexpr auto aov_names = std::span(layer_names).subspan<1>();

/// In lower case, with hyphens between words, and with other programs' words replaced by ours.
std::string usual_spelling(std::string word) {
    static const std::map<std::string, std::string> synonyms{
        {"normals", "normal"},      {"z", "depth"},
        {"distance", "depth"},      {"spp", "samples"},
        {"count", "samples"},       {"sample-count", "samples"},
        {"samplecount", "samples"}, {"path-length", "length"},
        {"pathlength", "length"},   {"raw", "noisy"},
        {"equalise", "equalize"},   {"histogram", "equalize"}};
    for (char& letter : word) {
        letter = letter == '_' || letter == ' ' ? '-' : char(std::tolower(uint8_t(letter)));
    }
    return synonyms.contains(word) ? synonyms.at(word) : word;
}

void read_layers(const std::string& text, bool has_scene, std::vector<Layer>& layers) {
    for (const std::string& word : split(text, ',')) {
        const std::string name = usual_spelling(word);
        if (name == "alpha") throw OptionError("alpha comes with --transparent");
        if (name == "all") {
            for (size_t i = size_t(Layer::Albedo); i < layer_names.size(); ++i) {
                if (has_scene || !needs_scene(Layer(i))) layers.push_back(Layer(i));
            }
            continue;
        }
        layers.push_back(Layer(1 + parse_name(name, aov_names)));
        if (!has_scene && needs_scene(layers.back())) {
            throw OptionError(name + " needs the scene, so ask `render` for it");
        }
    }
    std::ranges::sort(layers);
    layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
}

void read_exposure(const std::string& text, Look& look) {
    look.auto_exposure = usual_spelling(text) == "auto";
    double stops = 0;
    try {
        if (!look.auto_exposure) stops = parse_real(text);
    } catch (const OptionError&) {
        stops = infinity;
    }
    if (std::abs(stops) > max_exposure) {
        throw OptionError(fmt::format("'{0}' is not auto, or a number of stops from -{1} to {1}",
                                      text, max_exposure));
    }
    look.exposure = float(stops);
}

void describe(const PaintedFile& file, const Look& look) {
    if (is_scalar(file.layer) && file.levels.low == file.levels.high) {
        note(fmt::format("{}: {:.4g} wherever it is not black", file.path.string(),
                         file.levels.low));
    } else if (is_scalar(file.layer)) {
        note(fmt::format("{}: from {:.4g} (indigo) to {:.4g} (pale yellow), logarithmic",
                         file.path.string(), file.levels.low, file.levels.high));
    } else if (is_colour(file.layer) && look.auto_exposure) {
        note(fmt::format("{}: exposure {:+.2f}", file.path.string(), file.levels.exposure));
    }
}

}  // namespace

void PictureArguments::add_to(Command& command, bool has_scene) {
    command.group("Finishing");
    command.option("--tonemap", "NAME", "For PNG: " + joined(tone_map_names, ", ") + " (srgb)",
                   [this](const std::string& text) {
                       chosen.look.tone_map =
                           ToneMap(parse_name(usual_spelling(text), tone_map_names));
                   });
    command.option("--exposure", "EV|auto", "For PNG: each stop doubles the light (0)",
                   [this](const std::string& text) { read_exposure(text, chosen.look); });
    const std::string layers = has_scene ? joined(aov_names, ", ") : "variance, samples";
    command.option("--aov", "NAME,...",
                   "EXR layers, or files beside the image: " + layers + ", all",
                   [this, has_scene](const std::string& text) {
                       read_layers(text, has_scene, chosen.layers);
                   });
    if (!has_scene) return;
    command.flag("--denoise", "Denoise with the best denoiser in this build; that is biased",
                 denoise);
    command.option("--denoiser", "NAME", "Denoise with this one: " + joined(denoiser_names, ", "),
                   [this](const std::string& text) {
                       denoiser = Denoiser(parse_name(usual_spelling(text), denoiser_names));
                       require_denoiser(*denoiser);
                   });
}

PictureOptions PictureArguments::options() const {
    PictureOptions options = chosen;
    options.look.denoiser = denoiser.value_or(denoise ? best_denoiser() : Denoiser::None);
    return options;
}

std::vector<fs::path> PictureArguments::check(std::span<const fs::path> images) const {
    std::vector<fs::path> files;
    bool has_png = false;
    for (const fs::path& image : images) {
        require_image_format(image);
        has_png = has_png || image_format(image) == ImageFormat::Png;
        for (const fs::path& file : picture_files(image, chosen)) files.push_back(file);
    }
    const Look look = options().look;
    if (!has_png && (look.tone_map != ToneMap::Srgb || look.exposure != 0 || look.auto_exposure)) {
        warn("--tonemap and --exposure apply only to PNG; EXR and PFM stay linear");
    } else if (look.tone_map == ToneMap::Equalize && look.auto_exposure) {
        warn("--exposure auto has no effect, since --tonemap equalize sets the brightness");
    }
    if (images.empty() && (look.denoiser != Denoiser::None || !chosen.layers.empty())) {
        throw OptionError("--denoise and --aov need an image to write, such as -o image.exr");
    }
    return files;
}

void PictureArguments::protect(std::span<const fs::path> images,
                               std::span<const fs::path> scene_files) const {
    for (const fs::path& image : images) {
        for (const fs::path& file : picture_files(image, chosen)) {
            std::error_code missing;
            const auto is_file = [&](const fs::path& input) {
                return fs::equivalent(file, input, missing);
            };
            if (std::ranges::any_of(scene_files, is_file)) {
                throw OptionError(file.string() +
                                  " is part of the scene, and would be overwritten");
            }
        }
    }
}

void PictureArguments::write(std::span<const fs::path> images, PostProcessor& post_processor,
                             const Caption& caption) const {
    const PictureOptions decided = options();
    for (const fs::path& image : images) {
        if (post_processor.has_alpha() && image_format(image) == ImageFormat::Pfm) {
            warn(image.string() + " gets a black background, since PFM has no alpha");
        }
        for (const PaintedFile& file : write_picture_files(image, post_processor, decided, caption)) {
            describe(file, decided.look);
        }
    }
    if (decided.look.denoiser == Denoiser::None) return;
    const bool stencil = decided.look.denoiser == Denoiser::Stencil;
    note(fmt::format("denoised with {}; the reported noise is that of the raw image",
                     stencil ? "the stencil filter" : "Open Image Denoise"));
}

}  // namespace rekindle
