#pragma once

#include "device/buffer.h"
#include "core/vector.h"
#include "rekindle/description.h"
#include "transport/texture.h"

namespace rekindle {

/// The linear colour of one pixel, exactly as kernels decode it.
Rgb texel(const Bitmap& bitmap, int x, int y);

/// A scene's textures, and the bitmaps that they use, in a device's memory.
class TextureTable {
public:
    /// Throws `InputError` if the bitmaps have more than 2³² texels of one kind.
    TextureTable(Device& device, const SceneDescription& scene);

    TexturesView view() const;

    static ParameterRecord record(const Parameter& parameter);

    /// The average over the whole of each bitmap and both squares of each checkerboard. Vertex
    /// colours count as white.
    Rgb mean(const Parameter& parameter) const;

    /// What a kernel needs to read it.
    Features features_of(const Parameter& parameter) const {
        return parameter.texture ? features_.at(*parameter.texture) : feature::none;
    }

private:
    Buffer<TextureRecord> records_;
    Buffer<uint32_t> byte_texels_;
    Buffer<FloatTexel> float_texels_;
    Buffer<ParameterRecord> squares_;
    Buffer<float> decoding_;
    std::vector<Rgb> means_;  ///< by `TextureId`
    std::vector<Features> features_;
};

}  // namespace rekindle
