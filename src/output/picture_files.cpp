#include "output/picture_files.h"

#include <fmt/core.h>

#include "rekindle/version.h"
#include "output/file.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

std::string name_of(Layer layer) { return std::string(layer_names.at(size_t(layer))); }

/// room.png gives room.albedo.png.
fs::path beside(fs::path image, Layer layer) {
    return image.replace_extension(name_of(layer) + image.extension().string());
}

std::vector<std::string> channels_of(Layer layer) {
    const std::string prefix = name_of(layer) + ".";
    if (is_scalar(layer)) return {prefix + (layer == Layer::Depth ? "Z" : "Y")};
    if (layer == Layer::Normal) return {prefix + "X", prefix + "Y", prefix + "Z"};
    return {prefix + "R", prefix + "G", prefix + "B"};
}

ExrAttributes attributes_of(const Caption& caption, Denoiser denoiser) {
    ExrAttributes attributes{
        {"rekindle:scene", caption.scene.filename().string()},
        {"rekindle:seed", std::to_string(caption.seed)},
        {"rekindle:samples", std::to_string(caption.samples)},
        {"rekindle:noise", caption.noise ? fmt::format("{:.6g}", *caption.noise) : "unknown"},
        {"rekindle:version", version()}};
    if (denoiser != Denoiser::None) {
        attributes["rekindle:denoiser"] = denoiser_names.at(size_t(denoiser));
    }
    return attributes;
}

std::string layered_exr(PostProcessor& post_processor, const PictureOptions& options, const Caption& caption) {
    const Denoiser denoiser = options.look.denoiser;
    std::vector<ExrLayer> layers;
    layers.push_back({{"R", "G", "B"}, post_processor.develop(options.look.layer, denoiser)});
    if (post_processor.has_alpha()) layers.push_back({{"A"}, post_processor.alpha()});
    for (const Layer layer : options.layers) {
        layers.push_back({channels_of(layer), post_processor.develop(layer, denoiser)});
    }
    return encode_exr(layers, attributes_of(caption, denoiser));
}

}  // namespace

std::vector<fs::path> picture_files(const fs::path& image, const PictureOptions& options) {
    std::vector<fs::path> files{image};
    if (image_format(image) == ImageFormat::Exr) return files;
    for (const Layer layer : options.layers) files.push_back(beside(image, layer));
    return files;
}

std::vector<PaintedFile> write_picture_files(const fs::path& image, PostProcessor& post_processor,
                                             const PictureOptions& options,
                                             const Caption& caption) {
    require_image_format(image);
    std::vector<PaintedFile> painted;
    const auto write_layer = [&](const fs::path& path, Layer layer) {
        Look look = options.look;
        look.layer = layer;
        if (image_format(image) == ImageFormat::Png) {
            write_file(path, encode_png(post_processor.picture(look)));
            painted.push_back({path, layer, post_processor.levels()});
        } else {
            write_image(path, post_processor.develop(layer, look.denoiser));
        }
    };
    if (image_format(image) == ImageFormat::Exr) {
        write_file(image, layered_exr(post_processor, options, caption));
    } else {
        write_layer(image, options.look.layer);
        for (const Layer layer : options.layers) write_layer(beside(image, layer), layer);
    }
    return painted;
}

}  // namespace rekindle
