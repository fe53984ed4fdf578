// All the image files of one render. docs/images.md describes them.
#pragma once

#include <span>

#include "output/image_file.h"
#include "render/post_processor.h"

namespace rekindle {

struct PictureOptions {
    Look look;
    /// Further layers: within an EXR file, and in files of their own beside a PNG or a PFM.
    std::vector<Layer> layers;
};

/// What an EXR header says of the render. It holds no time, device or folder, so that a file's
/// bytes do not depend on how or where it was made.
struct Caption {
    std::filesystem::path scene;  ///< only its last part is written
    uint32_t seed = 0;
    uint32_t samples = 0;
    std::optional<double> noise;
};

/// A picture that was painted for a PNG file, and how.
struct PaintedFile {
    std::filesystem::path path;
    Layer layer;
    Levels levels;
};

/// The image itself, and the files that would be written beside it.
std::vector<std::filesystem::path> picture_files(const std::filesystem::path& image,
                                                 const PictureOptions& options);

/// Writes those files, each whole or not at all.
std::vector<PaintedFile> write_picture_files(const std::filesystem::path& image, PostProcessor& post_processor,
                                             const PictureOptions& options, const Caption& caption);

}  // namespace rekindle
