// A pbrt file and all that it includes, as lists of statements. Each has the transform and the
// attributes that held where it stood.
#pragma once

#include <deque>

#include "import/pbrt/statement.h"

namespace rekindle::pbrt {

/// Textures, materials or media by name. A name may be used before it is defined, and defined
/// again.
class Definitions {
public:
    void add(const Statement& definition) { by_name_[definition.name].push_back(&definition); }
    /// The last definition before `user`, or else the first.
    const Statement* find(const std::string& name, const Statement& user) const;

private:
    std::map<std::string, std::vector<const Statement*>> by_name_;
};

/// What `MediumInterface` names.
struct MediumNames {
    std::string inside, outside;
};

struct ShapeUse {
    Statement* shape;
    const Statement* material;  ///< `Material`, `NamedMaterial` or null
    const Statement* light;     ///< `AreaLightSource` or null
    bool reversed;
    std::optional<GroupId> object;
    const MediumNames* media;  ///< or null
};

/// What `ObjectBegin` defines.
struct Object {
    std::string name;
    bool defined = false;
    std::optional<Place> first_use = {};
};

struct Document {
    std::deque<Statement> statements;
    /// The last of each of `Camera`, `Film`, `Sampler`, `PixelFilter` and `Integrator`.
    std::map<std::string, const Statement*> options;
    Definitions number_textures, colour_textures, materials, media;
    std::deque<MediumNames> interfaces;
    std::string camera_medium;
    std::vector<const Statement*> lights;
    std::vector<ShapeUse> shapes;
    std::vector<Object> objects;  ///< by `GroupId`
    std::vector<Instance> instances;
    uint64_t bytes = 0;  ///< of its files, each counted once
    bool is_version_3 = false;

    /// One with no type and no arguments, if the file has none.
    const Statement& option(const std::string& keyword) const;
};

/// Reads the builder's file. Throws `InputError` if it cannot be used.
Document read_document(SceneBuilder& builder);

/// Where the files that are named at this place are sought.
Folders search_path(const Place& place, const SceneBuilder& builder);

/// Throws `InputError` if there is no such file. `what` is its kind, such as "the mesh".
std::filesystem::path require_file(const std::string& what, const std::string& name,
                                   const Place& place, SceneBuilder& builder);

}  // namespace rekindle::pbrt
