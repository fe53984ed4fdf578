// Reading scenes. docs/scenes.md lists what the readers understand.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

struct ImportOptions {
    std::map<std::string, std::string> defines = {};  ///< the values of `$name` in a Mitsuba scene
    /// With either of these, a glTF model is posed. See `LoadOptions`.
    std::optional<std::string> animation = {};
    std::optional<double> seconds = {};
    std::optional<std::string> variant = {};  ///< of a glTF model's materials
    /// Textures to treat as missing, with the reason why each cannot be decoded. `load_scene`
    /// finds them itself.
    std::map<std::filesystem::path, std::string> undecodable = {};
};

/// Reads a Mitsuba XML, pbrt, OBJ, PLY or glTF file, chosen by its extension. The result has a
/// camera, and a bare model that does not light itself has a sky. Throws `InputError` for a file
/// that cannot be used, and `OptionError` for a define that the scene never uses.
SceneDescription load_scene(const std::filesystem::path& file, const ImportOptions& options = {});

/// Replaces the scene's sky with an image in latitude and longitude.
void set_sky_map(SceneDescription& scene, const std::filesystem::path& image);
/// Also takes back the warnings about a lack of light.
void replace_sky(SceneDescription& scene, const Sky& sky);

}  // namespace rekindle
