// A scene that has been checked, and can be edited between renders.
#pragma once

#include <map>
#include <memory>

#include "rekindle/description.h"

namespace rekindle {

/// What `Scene::load` makes of a file.
struct LoadOptions {
    std::map<std::string, std::string> defines = {};  ///< the values of `$name` in a Mitsuba scene
    /// An image in latitude and longitude, to replace the file's sky.
    std::optional<std::filesystem::path> sky_map = {};
};

/// How a scene was loaded.
struct SceneOrigin {
    std::string name;  ///< as it was given
    LoadOptions options;
    double seconds = 0;
};

/// Several renderers may read one scene at once, but none while it is edited.
class Scene {
public:
    /// Throws an `InputError` that names the first part that cannot be used.
    explicit Scene(SceneDescription description = {}, std::optional<SceneOrigin> origin = {});
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// Reads a Mitsuba XML, OBJ, PLY or glTF file, or else the bundled scene of that name. Throws
    /// `InputError` for a file that cannot be used, and `OptionError` for a define that it lacks.
    static Scene load(const std::string& name, const LoadOptions& options = {});

    const SceneDescription& description() const;
    /// Empty if it was built in memory.
    const std::optional<SceneOrigin>& origin() const;
    /// Whether it has changed since it was made.
    bool edited() const;

    /// The library's own view of it.
    struct State;
    const State& state() const { return *state_; }

private:
    std::shared_ptr<State> state_;
};

}  // namespace rekindle
