#include "output/image_file.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>

#include <array>
#include <bit>
#include <cctype>

#include "rekindle/error.h"

namespace rekindle {
namespace {

/// Rows go from the bottom up, and the negative scale says little-endian.
std::string encode_pfm(const Image& image) {
    static_assert(std::endian::native == std::endian::little && sizeof(Rgb) == 3 * sizeof(float));
    std::string bytes =
        "PF\n" + std::to_string(image.width) + " " + std::to_string(image.height) + "\n-1.0\n";
    bytes.reserve(bytes.size() + image.pixels.size() * sizeof(Rgb));
    for (int y = image.height - 1; y >= 0; --y) {
        const Rgb* row = &image.pixels[size_t(y) * image.width];
        bytes.append(reinterpret_cast<const char*>(row), image.width * sizeof(Rgb));
    }
    return bytes;
}

}  // namespace

std::string encode_exr(std::span<const ExrLayer> layers, const ExrAttributes& attributes,
                       const std::optional<CropPlace>& place) {
    const Image& first = layers.front().image;
    const auto [whole, x, y] = place.value_or(CropPlace{{first.width, first.height}});
    Imf::Header header(whole.width, whole.height,
                       Imath::Box2i({x, y}, {x + first.width - 1, y + first.height - 1}));
    header.compression() = Imf::ZIP_COMPRESSION;
    for (const auto& [name, text] : attributes) header.insert(name, Imf::StringAttribute(text));
    Imf::FrameBuffer frame;
    for (const auto& [channels, image] : layers) {
        const Rgb& corner = image.pixels.front();
        const std::array components{&corner.x, &corner.y, &corner.z};
        for (size_t i = 0; i < channels.size(); ++i) {
            header.channels().insert(channels[i], Imf::Channel(Imf::FLOAT));
            frame.insert(channels[i],
                         Imf::Slice::Make(Imf::FLOAT, components.at(i), header.dataWindow(),
                                          sizeof(Rgb), sizeof(Rgb) * image.width));
        }
    }

    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);  // complete only once it is destroyed
        file.setFrameBuffer(frame);
        file.writePixels(first.height);
    }
    return stream.str();
}

std::optional<ImageFormat> image_format(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = char(std::tolower(uint8_t(letter)));
    if (extension == ".png") return ImageFormat::Png;
    if (extension == ".exr") return ImageFormat::Exr;
    if (extension == ".pfm") return ImageFormat::Pfm;
    return std::nullopt;
}

bool is_image_name(const std::filesystem::path& path) { return image_format(path).has_value(); }

void require_image_format(const std::filesystem::path& path) {
    if (is_image_name(path)) return;
    throw OptionError(path.string() + ": an image's name must end in .png, .exr or .pfm");
}

void write_image(const std::filesystem::path& path, const Image& image) {
    require_image_format(path);
    switch (*image_format(path)) {
        case ImageFormat::Png: return write_file(path, encode_png(image));
        case ImageFormat::Pfm: return write_file(path, encode_pfm(image));
        case ImageFormat::Exr:
            return write_file(path, encode_exr(std::array{ExrLayer{{"R", "G", "B"}, image}}, {}));
    }
}

}  // namespace rekindle
