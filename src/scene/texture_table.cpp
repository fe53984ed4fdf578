#include "scene/texture_table.h"

#include <set>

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

size_t texel_count(const Bitmap& bitmap) { return size_t(bitmap.width) * bitmap.height; }

const std::vector<uint8_t>* bytes_of(const Bitmap& bitmap) {
    return std::get_if<std::vector<uint8_t>>(&bitmap.values);
}

Rgb float_texel(const Bitmap& bitmap, size_t pixel) {
    const auto [red, green, blue] =
        channels_of(std::get<std::vector<float>>(bitmap.values), bitmap.channels, pixel);
    return {red, green, blue};
}

Rgb mean_texel(const Bitmap& bitmap) {
    const float* decoding = decoding_for(bitmap);
    const std::vector<uint8_t>* bytes = bytes_of(bitmap);
    const size_t count = texel_count(bitmap);
    Vec3d total;
    for (size_t pixel = 0; pixel < count; ++pixel) {
        total = total + to_double(bytes != nullptr
                                      ? detail::decode(decoding,
                                                       packed_texel(*bytes, bitmap.channels, pixel))
                                      : float_texel(bitmap, pixel));
    }
    return to_float({total.x / double(count), total.y / double(count), total.z / double(count)});
}

/// Lengthens the buffer to `size`. What it held is copied within the device.
template <class T>
void extend(Device& device, Buffer<T>& buffer, size_t size, std::string_view purpose) {
    if (size == buffer.size()) return;
    Buffer<T> longer(device, size, purpose);
    if (buffer.size() > 0) device.copy(longer.data(), buffer.data(), buffer.size() * sizeof(T));
    buffer = std::move(longer);
}

/// A piece at a time, so that the host never holds a second copy.
template <class T, class Convert>
void upload_texels(Device& device, T* to, size_t count, const Convert& convert) {
    std::vector<T> piece(std::min(count, (size_t{4} << 20) / sizeof(T)));
    for (size_t first = 0; first < count; first += piece.size()) {
        const size_t size = std::min(piece.size(), count - first);
        for (size_t i = 0; i < size; ++i) piece[i] = convert(first + i);
        device.upload(to + first, piece.data(), size * sizeof(T));
    }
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
    return float_texel(bitmap, pixel);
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
                               image->channel == TextureChannel::All && !image->second_uvs;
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

void TextureTable::update(const SceneDescription& scene, BitmapHeirs heirs) {
    store_new_bitmaps(scene, heirs);
    means_.clear();
    std::vector<TextureRecord> records(1);  // the place of `no_texture`
    std::vector<ParameterRecord> squares;
    const auto add_vertex_values = [&](TextureKind kind, const Parameter& inner) {
        records.push_back(holder(kind, {}, squares.size()));
        squares.push_back(record(inner));
        means_.push_back(mean(inner));
    };
    for (const TextureDescription& texture : scene.textures) {
        if (const auto* board = std::get_if<CheckerboardTexture>(&texture)) {
            records.push_back(holder(TextureKind::Checkerboard, board->to_uv, squares.size()));
            squares.push_back(record(board->color0));
            squares.push_back(record(board->color1));
            means_.push_back((mean(board->color0) + mean(board->color1)) * 0.5F);
        } else if (const auto* painted = std::get_if<VertexColourTexture>(&texture)) {
            add_vertex_values(TextureKind::VertexColour, painted->inner);
        } else if (const auto* faded = std::get_if<VertexAlphaTexture>(&texture)) {
            add_vertex_values(TextureKind::VertexAlpha, faded->inner);
        } else {
            const auto& image = std::get<BitmapTexture>(texture);
            const StoredBitmap& stored = bitmaps_.at(image.bitmap);
            const Bitmap& bitmap = scene.bitmaps.at(image.bitmap);
            records.push_back({image.to_uv, stored.kind, stored.first, bitmap.width, bitmap.height,
                               image.filter, image.wrap, image.wrap_v.value_or(image.wrap),
                               image.channel, stored.lent_channels, image.second_uvs});
            means_.push_back(detail::pick(stored.mean, image.channel));
        }
    }
    records_.assign(*device_, std::move(records), "textures");
    squares_.assign(*device_, std::move(squares), "checkerboards");
}

void TextureTable::store_new_bitmaps(const SceneDescription& scene, BitmapHeirs heirs) {
    const bool borrows = !heirs.empty() && device_->info().backend == Backend::Cpu;
    std::set<BitmapId> seen;
    std::vector<std::pair<BitmapId, StoredBitmap>> added;
    size_t lent = lent_texels_.size();
    size_t bytes = byte_texels_.size();
    size_t floats = float_texels_.size();
    for (const TextureDescription& texture : scene.textures) {
        const auto* image = std::get_if<BitmapTexture>(&texture);
        if (image == nullptr || bitmaps_.contains(image->bitmap)) continue;
        if (!seen.insert(image->bitmap).second) continue;
        const Bitmap& bitmap = scene.bitmaps.at(image->bitmap);
        StoredBitmap stored{bitmap.srgb ? TextureKind::SrgbBytes : TextureKind::LinearBytes, 0, {}};
        if (bytes_of(bitmap) == nullptr) {
            stored.kind = TextureKind::Floats;
            stored.first = uint32_t(std::exchange(floats, floats + texel_count(bitmap)));
        } else {
            stored.first = uint32_t(borrows ? lent++ : bytes);
            stored.lent_channels = borrows ? bitmap.channels : 0;
            bytes += texel_count(bitmap);
        }
        added.emplace_back(image->bitmap, stored);
    }
    if (std::max(bytes, floats) > std::numeric_limits<uint32_t>::max()) {
        throw InputError(scene.file, "its textures have more than 4,294,967,295 texels");
    }
    if (!borrows) extend(*device_, byte_texels_, bytes, "8-bit texels");
    extend(*device_, float_texels_, floats, "floating-point texels");

#pragma omp parallel for schedule(dynamic) if (added.size() > 1)
    for (auto& bitmap : added) bitmap.second.mean = mean_texel(scene.bitmaps[bitmap.first]);
    for (const auto& [id, stored] : added) {
        const Bitmap& bitmap = scene.bitmaps[id];
        const std::vector<uint8_t>* codes = bytes_of(bitmap);
        if (codes == nullptr) {
            upload_texels(*device_, float_texels_.data() + stored.first, texel_count(bitmap),
                          [&](size_t pixel) { return FloatTexel{float_texel(bitmap, pixel)}; });
        } else if (borrows) {
            heirs_.push_back(heirs[id]);
            lent_texels_.push_back(codes->data());
        } else {
            upload_texels(
                *device_, byte_texels_.data() + stored.first, texel_count(bitmap),
                [&](size_t pixel) { return packed_texel(*codes, bitmap.channels, pixel); });
        }
        bitmaps_.emplace(id, stored);
    }
}

TexturesView TextureTable::view() const {
    return {records_.data(), byte_texels_.data(), float_texels_.data(),
            squares_.data(), decoding_.data(),    lent_texels_.data()};
}

ParameterRecord TextureTable::record(const Parameter& parameter) {
    return parameter_record(parameter);
}

Rgb TextureTable::mean(const Parameter& parameter) const {
    return parameter.texture ? parameter.factor * means_.at(*parameter.texture) : parameter.factor;
}

}  // namespace rekindle
