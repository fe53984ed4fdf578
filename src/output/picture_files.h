// All the image files of one render. docs/images.md describes them.
#pragma once

#include "film/developed_image.h"
#include "output/image_file.h"

namespace rekindle {

/// What an EXR header says of the render. It holds no time, device or folder, so that a file's
/// bytes do not depend on how or where it was made.
struct ExrCaption {
    std::filesystem::path scene;  ///< only its last part is written
    uint32_t seed = 0;
    uint32_t samples = 0;
    std::optional<double> noise;
    std::optional<CropPlace> place = {};  ///< none stands for the whole image
};

/// A picture that was painted for a PNG file, and how.
struct PaintedFile {
    std::filesystem::path path;
    Layer layer;
    Levels levels;
    size_t lost_pixels = 0;    ///< that 16 bits could not hold, and that were written as 0
    double clipped_share = 0;  ///< of the pixels that are not black, those far too bright
};

/// room.png gives room.albedo.png.
std::filesystem::path beside(std::filesystem::path image, Layer layer);

/// nerfstudio reads depth in thousandths.
inline constexpr double z_codes_per_unit = 1000;

/// Whether the layer's PNG holds its numbers, as 16-bit grey, and is no picture.
constexpr bool has_integer_png(Layer layer) { return layer == Layer::Z || is_id(layer); }
PaintedFile write_integer_png(const std::filesystem::path& file, const DevelopedImage& image,
                              Layer layer);

/// Writes the files that `image_files` lists, each whole or not at all.
std::vector<PaintedFile> write_image_files(const std::filesystem::path& file,
                                           const DevelopedImage& image, const ExrCaption& caption,
                                           int threads = 0);

}  // namespace rekindle
