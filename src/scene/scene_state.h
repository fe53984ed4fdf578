// What a `Scene` knows beyond its description: who owns each part, and what has changed.
#pragma once

#include "rekindle/scene.h"
#include "scene/extremes.h"
#include "scene/ranges.h"

namespace rekindle {

/// Says which shape or instance an entry is, wherever edits move it in the description's lists.
struct PartTag {
    /// Never used again. A shape's geometry cannot change, and an instance that moves gets a new
    /// serial, so equal serials mean equal primitives.
    uint64_t serial;
    ObjectHandle object;  ///< none for a group that a file's instances share
    /// For a pinned group, the serial of the instance that had its pose. It is 0 with no pose.
    uint64_t posed_by = 0;
};

/// One tag for each entry of the description's lists of the same names.
struct SceneTags {
    std::vector<PartTag> shapes, instances;
    std::vector<PartTag> groups;  ///< a group's shapes have consecutive serials from its own
    uint64_t last_serial = 0;
    uint32_t last_object = 0;

    /// Makes an object of each shape, and then of each instance.
    explicit SceneTags(const SceneDescription& scene);

    /// The first of `count` new serials.
    uint64_t new_serials(size_t count = 1) {
        const uint64_t first = last_serial + 1;
        last_serial += std::max<size_t>(count, 1);
        return first;
    }
};

/// How often each side of a scene has been edited. A `CompiledScene` compares them with its own.
struct SceneRevisions {
    uint64_t geometry = 0;  ///< shapes, groups and instances
    uint64_t materials = 0;
    uint64_t textures = 0;
    uint64_t texels = 0;  ///< a bitmap that a texture may have used has been replaced
    uint64_t lights = 0;  ///< including the sky, and what shapes emit
    uint64_t sky_map = 0;
    uint64_t media = 0;
    uint64_t rest = 0;  ///< what is not compiled: cameras, settings, and bitmaps that nothing uses

    friend bool operator==(const SceneRevisions&, const SceneRevisions&) = default;
};

/// Where a model's materials, textures, bitmaps and media went.
struct ModelAssets {
    IndexRange materials, textures, bitmaps, media;
};

/// An object that was added as a whole scene. Its instances are consecutive.
struct AddedModel {
    Transform to_world;
    std::vector<Transform> to_model;  ///< of each instance
    ModelAssets assets;
};

struct Scene::State {
    State(SceneDescription source, std::optional<SceneOrigin> loaded_from);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    SceneDescription description;
    std::optional<SceneOrigin> origin;
    SceneTags tags;
    SceneRevisions revisions;
    /// Whoever holds a copy can tell this scene from a later one at the same address.
    std::shared_ptr<const char> identity = std::make_shared<char>();

    std::vector<LightHandle> lights;  ///< one for each of the description's
    uint32_t last_light = 0;
    std::optional<BitmapId> sky_bitmap;  ///< the one that `set_sky` added, until a texture uses it
    std::vector<std::shared_ptr<Bitmap>> bitmap_heirs;  ///< as `BitmapHeirs` explains

    std::map<ObjectHandle, AddedModel> models;
    std::vector<ModelAssets> orphans;  ///< of removed models, while something else uses them
    FreeRanges free_materials, free_textures, free_bitmaps, free_media;

    std::map<uint64_t, Box3d> group_boxes;  ///< by serial, for groups that have been edited
    size_t fitted_primitives = 0;           ///< when the space was pinned
    size_t changed_primitives = 0;          ///< added or removed since

    /// The only way to change the description's bitmaps. `id` may be the next one.
    void put_bitmap(BitmapId id, Bitmap bitmap);
    /// Pins the space that fits what is visible.
    void refit();
    /// After an edit that added or removed `primitives`, and put something within `box`.
    void refit_if_outgrown(size_t primitives, const Box3d& box);
    /// Frees what removed models brought, if nothing uses it any more.
    void release_orphans();
};

/// The shape or the instances that make up an object, as positions in the description's lists.
struct ObjectParts {
    IndexRange shapes, instances;
};

/// Throws `InputError` if there is no such object.
ObjectParts parts_of(const Scene::State& state, ObjectHandle object);

/// Throws `InputError` if the box reaches so far that differences of its points could overflow.
void require_within_reach(const SceneDescription& scene, const Box3d& box, const char* part);

}  // namespace rekindle
