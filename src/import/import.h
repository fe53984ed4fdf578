// Reading scenes. docs/scenes.md lists what the readers understand.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

struct ImportOptions {
    std::map<std::string, std::string> defines;  ///< the values of `$name` in a Mitsuba scene
    /// Textures to treat as missing, with the reason why each cannot be decoded. `load_scene`
    /// finds them itself.
    std::map<std::filesystem::path, std::string> undecodable = {};
};

/// Reads a Mitsuba XML, pbrt, OBJ, PLY or glTF file, chosen by its extension. The result has a
/// camera, and a bare model in which nothing emits has a sky. Throws `InputError` for a file that
/// cannot be used, and `OptionError` for a define that the scene never uses.
SceneDescription load_scene(const std::filesystem::path& file, const ImportOptions& options = {});

/// Replaces the scene's sky with an image in latitude and longitude.
void set_sky_map(SceneDescription& scene, const std::filesystem::path& image);
/// Also takes back the warning that nothing emits light.
void replace_sky(SceneDescription& scene, const Sky& sky);

}  // namespace rekindle
