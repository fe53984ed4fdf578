// NeRF's transforms.json, in the forms of the original, Instant NGP and Nerfstudio.
#pragma once

#include <span>

#include "dataset/view.h"
#include "report/report.h"

namespace rekindle {

/// A file that has been read and checked, so that it can be refused before the scene is loaded.
struct TransformsFile {
    /// Throws an `InputError` that names the frame and the cause.
    explicit TransformsFile(const std::filesystem::path& file);

    /// Frames with no `w` and `h` take `size`. If `resize` is set, all do.
    std::vector<View> views(ImageSize size, bool resize) const;

    /// What a frame says of its image and lens. Anything may be left out but a focal length.
    struct Lens {
        std::optional<double> w, h, fl_x, fl_y, cx, cy, camera_angle_x, camera_angle_y;
    };
    std::vector<std::pair<View, Lens>> frames;
    std::vector<std::string> warnings;
};

/// Each frame's `file_path` is its name and its extension. The keys of `more` go at the top.
std::string transforms_text(std::span<const View> views, const Json& more);

}  // namespace rekindle
