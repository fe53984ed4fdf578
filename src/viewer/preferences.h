// What the viewer remembers between runs. None of it changes an image.
#pragma once

#include <filesystem>

#include "flags/view_flags.h"

namespace rekindle::viewer {

inline constexpr ImageSize largest_window{16384, 16384};

struct Preferences {
    ImageSize window;
    bool panels = true;
    float interface_scale = 0;  ///< zero follows the display and the window
    float divider = 0.5F;       ///< as a share of the image's width
};

/// viewer.json in the user's configuration folder, or empty if the user has none.
std::filesystem::path preferences_file();

/// A missing file gives the defaults. Throws `InputError` for one that cannot be used.
Preferences read_preferences(const std::filesystem::path& file);
void write_preferences(const std::filesystem::path& file, const Preferences& preferences);

}  // namespace rekindle::viewer
