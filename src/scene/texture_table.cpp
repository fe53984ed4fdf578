#include "scene/texture_table.h"

#include "rekindle/error.h"
#include "transport/material/builder.h"

namespace rekindle {
namespace {

using DecodingTable = std::array<float, 512>;

DecodingTable make_decoding_table() {
    DecodingTable table{};
    for (int byte = 0; byte < 256; ++byte) {
        const double x = byte / 255.0;
        table[byte] = float(x);
        table[256 + byte] = float(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
    }
    return table;
}

/// Laid out as `TexturesView::decoding`.
const DecodingTable& decoding_table() {
    static const DecodingTable table = make_decoding_table();
    return table;
}

const float* decoding_for(const Bitmap& bitmap) {
    return decoding_table().data() + (bitmap.srgb ? 256 : 0);
}

/// The red, green and blue of a pixel. One channel stands for all three.
template <class T>
std::array<T, 3> channels_of(const std::vector<T>& values, int channels, size_t pixel) {
    if (channels == 1) return {values[pixel], values[pixel], values[pixel]};
    return {values[3 * pixel], values[3 * pixel + 1], values[3 * pixel + 2]};
}

uint32_t packed_texel(const std::vector<uint8_t>& bytes, int channels, size_t pixel) {
    const auto [red, green, blue] = channels_of(bytes, channels, pixel);
    return uint32_t(red) | uint32_t(green) << 8 | uint32_t(blue) << 16;
}

/// Texels on their way to a device, where they will follow those that it already has.
class NewTexels {
public:
    NewTexels(const SceneDescription& scene, size_t stored_bytes, size_t stored_floats)
        : scene_(&scene), stored_bytes_(stored_bytes), stored_floats_(stored_floats) {}

    std::span<const uint32_t> bytes() const { return bytes_; }
    std::span<const FloatTexel> floats() const { return floats_; }

    StoredBitmap append(const Bitmap& bitmap) {
        const auto* bytes = std::get_if<std::vector<uint8_t>>(&bitmap.values);
        const size_t first =
            bytes != nullptr ? stored_bytes_ + bytes_.size() : stored_floats_ + floats_.size();
        const size_t count = size_t(bitmap.width) * bitmap.height;
        if (first + count > std::numeric_limits<uint32_t>::max()) {
            throw InputError(scene_->file, "its textures have more than 4,294,967,295 texels");
        }
        const float* decoding = decoding_for(bitmap);
        std::array<double, 3> total{};
        for (size_t pixel = 0; pixel < count; ++pixel) {
            Rgb colour{};
            if (bytes != nullptr) {
                bytes_.push_back(packed_texel(*bytes, bitmap.channels, pixel));
                colour = detail::decode(decoding, bytes_.back());
            } else {
                colour = texel(bitmap, int(pixel % bitmap.width), int(pixel / bitmap.width));
                floats_.push_back({colour});
            }
            total = {total[0] + colour.x, total[1] + colour.y, total[2] + colour.z};
        }
        const auto mean = [&](int channel) { return float(total[channel] / double(count)); };
        const TextureKind encoded = bitmap.srgb ? TextureKind::SrgbBytes : TextureKind::LinearBytes;
        return {bytes != nullptr ? encoded : TextureKind::Floats,
                uint32_t(first),
                {mean(0), mean(1), mean(2)}};
    }

private:
    const SceneDescription* scene_;
    size_t stored_bytes_, stored_floats_;
    std::vector<uint32_t> bytes_;
    std::vector<FloatTexel> floats_;
};

/// Lengthens the buffer. What it held is copied within the device.
template <class T>
void extend(Device& device, Buffer<T>& buffer, std::span<const T> more, std::string_view purpose) {
    if (more.empty()) return;
    Buffer<T> longer(device, buffer.size() + more.size(), purpose);
    if (buffer.size() > 0) device.copy(longer.data(), buffer.data(), buffer.size() * sizeof(T));
    device.upload(longer.data() + buffer.size(), more.data(), more.size_bytes());
    buffer = std::move(longer);
}

/// A texture that has no texels, but parameters from `first` on.
TextureRecord holder(TextureKind kind, UvTransform to_uv, size_t first) {
    TextureRecord record{};
    record.to_uv = to_uv;
    record.kind = kind;
    record.first = uint32_t(first);
    return record;
}

}  // namespace

Rgb texel(const Bitmap& bitmap, int x, int y) {
    const size_t pixel = size_t(y) * bitmap.width + x;
    if (const auto* bytes = std::get_if<std::vector<uint8_t>>(&bitmap.values)) {
        return detail::decode(decoding_for(bitmap), packed_texel(*bytes, bitmap.channels, pixel));
    }
    const auto [red, green, blue] =
        channels_of(std::get<std::vector<float>>(bitmap.values), bitmap.channels, pixel);
    return {red, green, blue};
}

std::vector<Features> texture_features(const SceneDescription& scene) {
    std::vector<Features> features;
    const auto of = [&](const Parameter& parameter) {
        return parameter.texture ? features.at(*parameter.texture) : feature::none;
    };
    for (const TextureDescription& texture : scene.textures) {
        Features needed = feature::textures;
        if (const auto* board = std::get_if<CheckerboardTexture>(&texture)) {
            needed |= of(board->color0) | of(board->color1);
        } else if (const auto* image = std::get_if<BitmapTexture>(&texture)) {
            const bool plain = image->wrap_v.value_or(image->wrap) == image->wrap &&
                               image->channel == TextureChannel::All;
            if (!plain) needed |= feature::rare_maps;
        } else {
            needed |= feature::rare_maps;
        }
        features.push_back(needed);
    }
    return features;
}

TextureTable::TextureTable(Device& device, const SceneDescription& scene)
    : device_(&device), decoding_(device, decoding_table(), "the sRGB table") {
    update(scene);
}

void TextureTable::update(const SceneDescription& scene) {
    store_new_bitmaps(scene);
    means_.clear();
    std::vector<TextureRecord> records(1);  // the place of `no_texture`
    std::vector<ParameterRecord> squares;
    for (const TextureDescription& texture : scene.textures) {
        if (const auto* board = std::get_if<CheckerboardTexture>(&texture)) {
            records.push_back(holder(TextureKind::Checkerboard, board->to_uv, squares.size()));
            squares.push_back(record(board->color0));
            squares.push_back(record(board->color1));
            means_.push_back((mean(board->color0) + mean(board->color1)) * 0.5F);
        } else if (const auto* painted = std::get_if<VertexColourTexture>(&texture)) {
            records.push_back(holder(TextureKind::VertexColour, {}, squares.size()));
            squares.push_back(record(painted->inner));
            means_.push_back(mean(painted->inner));
        } else {
            const auto& image = std::get<BitmapTexture>(texture);
            const StoredBitmap& stored = bitmaps_.at(image.bitmap);
            const Bitmap& bitmap = scene.bitmaps.at(image.bitmap);
            records.push_back({image.to_uv, stored.kind, stored.first, bitmap.width, bitmap.height,
                               image.filter, image.wrap, image.wrap_v.value_or(image.wrap),
                               image.channel, 0});
            means_.push_back(detail::pick(stored.mean, image.channel));
        }
    }
    records_.assign(*device_, std::move(records), "textures");
    squares_.assign(*device_, std::move(squares), "checkerboards");
}

void TextureTable::store_new_bitmaps(const SceneDescription& scene) {
    NewTexels texels(scene, byte_texels_.size(), float_texels_.size());
    std::map<BitmapId, StoredBitmap> added;
    for (const TextureDescription& texture : scene.textures) {
        const auto* image = std::get_if<BitmapTexture>(&texture);
        if (image == nullptr || bitmaps_.contains(image->bitmap) || added.contains(image->bitmap)) {
            continue;
        }
        added.emplace(image->bitmap, texels.append(scene.bitmaps.at(image->bitmap)));
    }
    extend(*device_, byte_texels_, texels.bytes(), "8-bit texels");
    extend(*device_, float_texels_, texels.floats(), "floating-point texels");
    bitmaps_.merge(added);
}

TexturesView TextureTable::view() const {
    return {records_.data(), byte_texels_.data(), float_texels_.data(), squares_.data(),
            decoding_.data()};
}

ParameterRecord TextureTable::record(const Parameter& parameter) {
    return parameter_record(parameter);
}

Rgb TextureTable::mean(const Parameter& parameter) const {
    return parameter.texture ? parameter.factor * means_.at(*parameter.texture) : parameter.factor;
}

}  // namespace rekindle
