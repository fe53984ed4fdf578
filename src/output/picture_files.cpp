#include "output/picture_files.h"

#include <fmt/core.h>

#include "rekindle/version.h"

namespace rekindle {
namespace {

/// Light at or just above 1, such as a white background's, loses nothing when it is clipped.
double clipped_share(const Picture& picture, const Image& light) {
    constexpr float too_bright = 2;
    size_t lit = 0;
    size_t clipped = 0;
    for (size_t i = 0; i < picture.pixels.size(); ++i) {
        const Rgba8 pixel = picture.pixels[i];
        const uint8_t brightest = pixel.a == 0 ? 0 : std::max({pixel.r, pixel.g, pixel.b});
        lit += size_t(brightest > 0);
        clipped += size_t(brightest == UINT8_MAX && max_component(light.pixels[i]) > too_bright);
    }
    return lit == 0 ? 0 : double(clipped) / double(lit);
}

namespace fs = std::filesystem;

std::string name_of(Layer layer) { return std::string(layer_names.at(size_t(layer))); }

std::vector<std::string> channels_of(Layer layer) {
    const std::string prefix = name_of(layer) + ".";
    if (layer == Layer::Depth || layer == Layer::Z) return {prefix + "Z"};
    if (is_scalar(layer) || is_id(layer)) return {prefix + "Y"};
    if (layer == Layer::Normal || layer == Layer::Position) {
        return {prefix + "X", prefix + "Y", prefix + "Z"};
    }
    return {prefix + "R", prefix + "G", prefix + "B"};
}

ExrAttributes attributes_of(const ExrCaption& caption, Denoiser denoiser) {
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

std::string layered_exr(const DevelopedImage& image, const ExrCaption& caption) {
    std::vector<ExrLayer> layers;
    layers.push_back({{"R", "G", "B"}, image.layers.at(Layer::Colour)});
    if (image.alpha) layers.push_back({{"A"}, *image.alpha});
    for (const Layer layer : image.extra_layers()) {
        layers.push_back({channels_of(layer), image.layers.at(layer)});
    }
    return encode_exr(layers, attributes_of(caption, image.look.denoiser), caption.place);
}

}  // namespace

fs::path beside(fs::path image, Layer layer) {
    return image.replace_extension(name_of(layer) + image.extension().string());
}

PaintedFile write_integer_png(const fs::path& file, const DevelopedImage& image, Layer layer) {
    const Image& values = image.layers.at(layer);
    const double scale = layer == Layer::Z ? z_codes_per_unit : 1;
    PaintedFile written{file, layer, {}};
    std::vector<uint16_t> codes(values.pixels.size());
    for (size_t i = 0; i < codes.size(); ++i) {
        if (values.pixels[i].x == 0) continue;
        const double code = std::round(values.pixels[i].x * scale);
        if (code >= 1 && code <= UINT16_MAX) {
            codes[i] = uint16_t(code);
        } else {
            ++written.lost_pixels;
        }
    }
    write_file(file, encode_png(codes, {values.width, values.height}));
    return written;
}

Paths image_files(const fs::path& image, const std::vector<Layer>& layers) {
    require_image_format(image);
    Paths files{image};
    if (image_format(image) == ImageFormat::Exr) return files;
    for (const Layer layer : layers) files.push_back(beside(image, layer));
    return files;
}

std::vector<PaintedFile> write_image_files(const fs::path& file, const DevelopedImage& image,
                                           const ExrCaption& caption, int threads) {
    require_image_format(file);
    if (image_format(file) == ImageFormat::Exr) {
        write_file(file, layered_exr(image, caption));
        return {};
    }
    std::vector<PaintedFile> painted;
    const auto write_layer = [&](Layer layer) {
        const fs::path path = layer == Layer::Colour ? file : beside(file, layer);
        if (image_format(file) == ImageFormat::Pfm)
            return write_image(path, image.layers.at(layer));
        if (has_integer_png(layer)) return painted.push_back(write_integer_png(path, image, layer));
        const auto [picture, levels] = image.paint(layer, threads);
        write_file(path, encode_png(picture));
        painted.push_back({path, layer, levels, 0, clipped_share(picture, image.layers.at(layer))});
    };
    std::vector<std::function<void()>> steps;
    steps.reserve(image.layers.size());
    for (const auto& entry : image.layers) steps.emplace_back([&] { write_layer(entry.first); });
    try_each(steps);
    return painted;
}

}  // namespace rekindle
