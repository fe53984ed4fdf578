// All that decides what a sample is worth. Two films may be added only if they agree on it.
#pragma once

#include <filesystem>
#include <map>

#include "render/session.h"

namespace rekindle {

/// Values by name. Checkpoints and folders of views store both, so neither may ever be spelled
/// another way.
using Identity = std::map<std::string, std::string>;

/// The name under which an identity holds the option with this keyword.
std::string stored_name(std::string keyword);

/// The contents of the scene's files, wherever they lie, and how they were loaded. For a scene that
/// was built or edited in memory, its own content.
Identity identify_scene(const Scene& scene);

/// Adds the session's estimator to that.
Identity identify(Identity scene, const RenderSettings& settings, uint32_t max_depth);

/// The same for a film, which was guided or not, whatever `guide` was set to. A film that was not
/// guided has no entry for it.
Identity identify(Identity scene, const RenderSession& session);

/// Adds when the render is to stop.
Identity with_goal(Identity identity, const RenderSettings& settings);

/// Throws in a rank whose work is not that of rank 0, which would spoil the image or hang the team.
void require_same_work(const Team& team, const Identity& work);

/// "`seed` is 1 in a.ckpt but 2 here", for each value that differs. It is empty if none does.
std::string differences(const Identity& a, const std::string& where_a, const Identity& b,
                        const std::string& where_b);

/// Sixteen hexadecimal digits.
std::string hash_of(const Identity& identity);
/// The same of a file's bytes. Throws `InputError`.
std::string hash_file(const std::filesystem::path& path);

}  // namespace rekindle
