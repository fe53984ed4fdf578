#include "import/float_formats.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>
#include <ImfXdr.h>

#include <algorithm>
#include <array>
#include <bit>

#include "import/limits.h"
#include "import/text.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

/// The channels to read: three for colour, one for grey, or none if the file has neither.
std::vector<std::string> colour_channels(const Imf::ChannelList& channels) {
    std::vector<std::string> names;
    std::vector<std::string> layers{""};
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string& name = names.emplace_back(channel.name());
        if (name.ends_with(".R")) layers.push_back(name.substr(0, name.size() - 1));
    }
    const auto has = [&](const std::string& name) { return channels.findChannel(name) != nullptr; };
    for (const std::string& layer : layers) {
        std::vector rgb{layer + "R", layer + "G", layer + "B"};
        if (std::ranges::all_of(rgb, has)) return rgb;
    }
    if (has("Y")) return {"Y"};
    return names.size() == 1 ? names : std::vector<std::string>{};
}

/// Calls read(band, values) for each band of rows in turn. Memory is filled only as pixels arrive,
/// so a header that promises more than its file holds costs little.
template <typename Read>
std::vector<float> read_in_bands(const Imath::Box2i& window, size_t channels, Read read) {
    constexpr int band_rows = 64;
    const size_t row_length = (window.size().x + 1) * channels;
    const int height = window.size().y + 1;
    std::vector<float> values;
    for (int top = 0; top < height; top += band_rows) {
        const int end = std::min(top + band_rows, height);
        if (top > 0) values.reserve(row_length * height);
        values.resize(row_length * end);
        read(Imath::Box2i({window.min.x, window.min.y + top},
                          {window.max.x, window.min.y + end - 1}),
             &values[row_length * top]);
    }
    return values;
}

std::vector<float> read_channels(Imf::InputFile& input, const std::vector<std::string>& names) {
    const auto read = [&](const Imath::Box2i& band, float* values) {
        Imf::FrameBuffer frame;
        for (size_t i = 0; i < names.size(); ++i) {
            frame.insert(names[i], Imf::Slice::Make(Imf::FLOAT, values + i, band,
                                                    names.size() * sizeof(float)));
        }
        input.setFrameBuffer(frame);
        input.readPixels(band.min.y, band.max.y);
    };
    return read_in_bands(input.header().dataWindow(), names.size(), read);
}

/// Only OpenEXR's half-precision interface turns luminance and chroma into RGB.
std::vector<float> read_luminance_chroma(const std::filesystem::path& file) {
    Imf::RgbaInputFile input(file.c_str());
    return read_in_bands(input.dataWindow(), 3, [&](const Imath::Box2i& band, float* values) {
        const size_t width = band.size().x + 1;
        std::vector<Imf::Rgba> pixels(width * (band.size().y + 1));
        input.setFrameBuffer(Imf::ComputeBasePointer(pixels.data(), band), 1, width);
        input.readPixels(band.min.y, band.max.y);
        for (const Imf::Rgba& pixel : pixels) {
            for (const float value : {pixel.r, pixel.g, pixel.b}) *values++ = value;
        }
    });
}

/// The header alone, because opening the image allocates for each of its rows.
Imf::Header exr_header(const std::filesystem::path& file) {
    Imf::StdIFStream stream(file.c_str());
    int magic = 0;
    int version = 0;
    Imf::Xdr::read<Imf::StreamIO>(stream, magic);
    Imf::Xdr::read<Imf::StreamIO>(stream, version);
    if (magic != Imf::MAGIC) throw Iex::InputExc("it has no EXR header");
    Imf::Header header;
    header.readFrom(stream, version);
    return header;
}

/// From the file's primaries, such as ACES's, to sRGB's. Nothing if they are the same. As in
/// Mitsuba, the white point is not adapted.
std::optional<Imath::M44f> conversion_to_srgb(const Imf::Header& header) try {
    if (!Imf::hasChromaticities(header)) return std::nullopt;
    Imath::M44f matrix = Imf::RGBtoXYZ(Imf::chromaticities(header), 1) * Imf::XYZtoRGB({}, 1);
    if (matrix.equalWithAbsError({}, 1e-3F) || !std::isnormal(matrix.determinant()))
        return std::nullopt;
    return matrix;
} catch (const std::invalid_argument&) {
    return std::nullopt;  // some programs write zeros for "unknown"
}

std::pair<int64_t, int64_t> exr_size(const std::filesystem::path& file) {
    const Imf::Header header = exr_header(file);
    const Imath::Box2i& window = header.dataWindow();
    const int64_t width = int64_t(window.max.x) - window.min.x + 1;
    const int64_t height = int64_t(window.max.y) - window.min.y + 1;
    check_image_size(file, width, height);
    // Deflate shrinks at most 1032-fold, after DWA has made one value of a block of 64.
    const bool dwa = header.compression() == Imf::DWAA_COMPRESSION ||
                     header.compression() == Imf::DWAB_COMPRESSION;
    if (uint64_t(width * height) / (dwa ? 1032 * 64 : 1032) > std::filesystem::file_size(file)) {
        throw LimitError(file, "the image is cut short: its header claims too many pixels");
    }
    return {width, height};
}

}  // namespace

void check_image_size(const std::filesystem::path& file, int64_t width, int64_t height) {
    if (std::min(width, height) < 1) throw InputError(file, "the image has no pixels");
    limits::image_side.check(std::max(width, height), {file});
    limits::image_pixels.check(width * height, {file});
}

uint64_t claimed_exr_pixels(const std::filesystem::path& file) try {
    const auto [width, height] = exr_size(file);
    return width * height;
} catch (const Iex::BaseExc&) {
    return 0;
}

bool has_other_primaries(const std::filesystem::path& file) try {
    return conversion_to_srgb(exr_header(file)).has_value();
} catch (const Iex::BaseExc&) {
    return false;
}

void convert_primaries(const std::filesystem::path& file, Bitmap& image) {
    const auto matrix = conversion_to_srgb(exr_header(file));
    if (!matrix || image.channels != 3) return;
    auto& values = std::get<std::vector<float>>(image.values);
    for (size_t i = 0; i < values.size(); i += 3) {
        const Imath::V3f colour = Imath::V3f(values[i], values[i + 1], values[i + 2]) * *matrix;
        std::copy_n(colour.getValue(), 3, &values[i]);
    }
}

Bitmap read_exr(const std::filesystem::path& file) try {
    const auto [width, height] = exr_size(file);
    Imf::InputFile input(file.c_str());
    if (!input.isComplete()) throw InputError(file, "the image is cut short");
    if (input.header().channels().findChannel("RY") != nullptr) {
        return {int(width), int(height), 3, read_luminance_chroma(file)};
    }
    const std::vector<std::string> names = colour_channels(input.header().channels());
    if (names.empty()) throw InputError(file, "the image has neither R, G and B channels nor Y");
    return {int(width), int(height), int(names.size()), read_channels(input, names)};
} catch (const Iex::BaseExc& error) {
    throw InputError(file, std::string("not a usable EXR image: ") + error.what());
}

Bitmap decode_pfm(const std::filesystem::path& file, std::string_view bytes) {
    // The header is four words. The pixels follow the one blank after the last.
    std::string_view header = bytes.substr(0, 128);
    const int channels = take_word(header) == "PF" ? 3 : 1;
    const auto width = parse_number(take_word(header));
    const auto height = parse_number(take_word(header));
    const std::string_view scale_text = take_word(header);
    const auto scale = parse_number(scale_text);
    if (!width || !height || !scale || std::abs(*width) + std::abs(*height) > 1e9) {
        throw InputError(file, "the PFM header is damaged");
    }
    check_image_size(file, int64_t(*width), int64_t(*height));
    bytes.remove_prefix(scale_text.end() - bytes.begin());

    const size_t row_length = size_t(*width) * channels;
    const auto rows = size_t(*height);
    const size_t size = row_length * rows * sizeof(float);
    if (bytes.size() <= size) throw InputError(file, "the PFM image is cut short");
    bytes.remove_prefix(bytes.starts_with("\r\n") && bytes.size() == size + 2 ? 2 : 1);

    const bool swapped = (*scale < 0) != (std::endian::native == std::endian::little);
    std::vector<float> values(row_length * rows);
    for (size_t row = rows; row-- > 0;) {  // the bottom row comes first
        for (size_t i = 0; i < row_length; ++i) {
            std::array<char, 4> word{bytes[0], bytes[1], bytes[2], bytes[3]};
            bytes.remove_prefix(word.size());
            if (swapped) std::ranges::reverse(word);
            values[row * row_length + i] = std::bit_cast<float>(word) * float(std::abs(*scale));
        }
    }
    return {int(*width), int(*height), channels, std::move(values)};
}

}  // namespace rekindle
