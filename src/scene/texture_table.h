#pragma once

#include <map>

#include "core/vector.h"
#include "rekindle/description.h"
#include "scene/record_buffer.h"
#include "transport/texture.h"

namespace rekindle {

/// The linear colour of one pixel, exactly as kernels decode it.
Rgb texel(const Bitmap& bitmap, int x, int y);

/// What a kernel needs to read each of the scene's textures, by `TextureId`.
std::vector<Features> texture_features(const SceneDescription& scene);

/// Where a bitmap's texels lie in a device's memory, and their average.
struct StoredBitmap {
    TextureKind kind;
    uint32_t first;
    Rgb mean;
    uint16_t lent_channels = 0;  ///< as in `TextureRecord`
};

/// One for each of a scene's bitmaps, which is moved there when the scene drops or replaces it. So
/// whoever holds the heir can go on reading the bitmap's bytes where they lie.
using BitmapHeirs = std::span<const std::shared_ptr<Bitmap>>;

/// A scene's textures, and the bitmaps that they use, in a device's memory.
class TextureTable {
public:
    /// Throws `InputError` if the bitmaps have more than 2³² texels of one kind.
    TextureTable(Device& device, const SceneDescription& scene);

    /// Follows an edit of the scene, after which `view` must be taken again. It reads only bitmaps
    /// that no texture has used before, so a `BitmapId` must keep its pixels. With heirs, the CPU
    /// makes no copy of 8-bit ones.
    void update(const SceneDescription& scene, BitmapHeirs heirs = {});

    TexturesView view() const;

    static ParameterRecord record(const Parameter& parameter);

    /// The average over the whole of each bitmap and both squares of each checkerboard. Vertex
    /// colours count as white.
    Rgb mean(const Parameter& parameter) const;

private:
    void store_new_bitmaps(const SceneDescription& scene, BitmapHeirs heirs);

    Device* device_;
    std::map<BitmapId, StoredBitmap> bitmaps_;
    RecordBuffer<TextureRecord> records_;
    Buffer<uint32_t> byte_texels_;
    Buffer<FloatTexel> float_texels_;
    std::vector<std::shared_ptr<Bitmap>> heirs_;
    std::vector<const uint8_t*> lent_texels_;
    RecordBuffer<ParameterRecord> squares_;
    Buffer<float> decoding_;
    std::vector<Rgb> means_;  ///< by `TextureId`
};

}  // namespace rekindle
