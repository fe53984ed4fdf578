// Cameras as data sets describe them. docs/views.md gives the conventions.
#pragma once

#include "render/settings.h"
#include "scene/framing.h"

namespace rekindle {

/// A pinhole, in pixels from the image's top left corner.
struct Intrinsics {
    int width = 0, height = 0;
    double focal_x = 0, focal_y = 0;
    double centre_x = 0, centre_y = 0;

    /// With the same field of view across the width, and the same shape of pixel.
    Intrinsics resized(ImageSize size) const;
    bool operator==(const Intrinsics&) const = default;
};

struct View {
    std::string name;       ///< a relative path that stays within its folder, with no extension
    std::string extension;  ///< the one that it was listed with, if any
    Transform to_world;     ///< x is right, y is up, and the camera looks along −z
    Intrinsics intrinsics;
    /// Further keys of its frame, such as "depth_file_path", with their relative paths.
    std::vector<std::pair<std::string, std::string>> layer_files = {};
};

/// The settings for one view. Of the scene's camera, only the lens remains.
RenderSettings settings_for(const View& view, RenderSettings settings);

struct Spindle {
    Vec3d point, up;
};

/// Turns the settings' camera in `count` equal steps. By default the spindle is along the world
/// axis nearest to its up, and stands where its line of sight comes nearest to the scene's centre.
std::vector<View> turntable(const RenderSettings& settings, Extent scene,
                            std::optional<Spindle> spindle, uint32_t count);

/// "view_0007"
std::string numbered_view(size_t index);

}  // namespace rekindle
