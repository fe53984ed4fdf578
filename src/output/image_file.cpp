#include "output/image_file.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <bit>
#include <cctype>

#include "core/error.h"
#include "output/file.h"

namespace rekindle {
namespace {

std::string encode_exr(const Image& image) {
    Imf::Header header(image.width, image.height);
    header.compression() = Imf::ZIP_COMPRESSION;
    Imf::FrameBuffer frame;
    const auto add_channel = [&](const char* name, const float& first) {
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &first, header.dataWindow(), sizeof(Rgb),
                                            sizeof(Rgb) * image.width));
    };
    add_channel("R", image.pixels.front().x);
    add_channel("G", image.pixels.front().y);
    add_channel("B", image.pixels.front().z);

    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);  // complete only once it is destroyed
        file.setFrameBuffer(frame);
        file.writePixels(image.height);
    }
    return stream.str();
}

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

using Encoder = std::string (*)(const Image&);

Encoder encoder_for(const std::filesystem::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = char(std::tolower(uint8_t(letter)));
    if (extension == ".png") return encode_png;
    if (extension == ".exr") return encode_exr;
    if (extension == ".pfm") return encode_pfm;
    return nullptr;
}

}  // namespace

bool is_image_name(const std::filesystem::path& path) { return encoder_for(path) != nullptr; }

void require_image_format(const std::filesystem::path& path) {
    if (is_image_name(path)) return;
    throw OptionError(path.string() + ": an image's name must end in .png, .exr or .pfm");
}

void write_image(const std::filesystem::path& path, const Image& image) {
    require_image_format(path);
    write_file(path, encoder_for(path)(image));
}

}  // namespace rekindle
