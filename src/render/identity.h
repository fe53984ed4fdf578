// All that decides what a sample is worth. Two films may be added only if they agree on it.
#pragma once

#include <map>

#include "render/session.h"

namespace rekindle {

/// Values by the names that the user knows them by. Checkpoints store both, so neither may ever be
/// spelled another way. A new option must be left out while it has its default.
using Identity = std::map<std::string, std::string>;

/// The contents of the scene's files, wherever they lie, and what the options make of them.
Identity identify_scene(const SceneDescription& scene,
                        const std::map<std::string, std::string>& defines,
                        const std::optional<std::filesystem::path>& sky_map,
                        const SceneOptions& options);

/// Adds the session's estimator to that.
Identity identify(Identity scene, const RenderSettings& settings, uint32_t max_depth);

/// "--seed is 1 in a.ckpt but 2 here", for each value that differs. It is empty if none does.
std::string differences(const Identity& a, const std::string& where_a, const Identity& b,
                        const std::string& where_b);

/// Sixteen hexadecimal digits.
std::string hash_of(const Identity& identity);

}  // namespace rekindle
