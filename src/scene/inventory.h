// What a device holds of a scene's geometry, so that an update can tell what is there already.
#pragma once

#include "scene/forest.h"
#include "scene/scene_space.h"
#include "scene/scene_state.h"

namespace rekindle {

inline constexpr uint32_t no_entry = 0xffffffffU;

/// A shape of a shared group, or a shape or its copy in scene space.
struct HeldShape {
    /// The shape's serial, and that of the instance for which it was copied, if any.
    std::pair<uint64_t, uint64_t> key;
    ObjectHandle object;          ///< none in a shared group
    uint32_t earlier = no_entry;  ///< its position in the inventory before, unless it is new
    TreeId tree = 0;              ///< if it is in scene space and has primitives
    IndexRange ids = {}, attributes = {}, values = {};
    uint32_t too_small = 0;
    uint32_t stored = 0;  ///< the `wanted_attributes` that it was built with
    uint32_t flags = 0;   ///< of its surface, as it was built
    bool emits = false;
};

struct HeldGroup {
    uint64_t key;
    IndexRange shapes, instances;  ///< in the inventory
    bool pinned;
    bool inherits = false;  ///< it is new, but one tree in scene space has its shapes already
    uint32_t earlier = no_entry;
    TreeId tree = 0;
    SceneSpace space = {};
    Box3d box = {};
    uint32_t primitives = 0;
};

struct HeldInstance {
    uint64_t key;
    ObjectHandle object;
    uint32_t earlier = no_entry;
    TreeId tree = 0;             ///< that holds its box
    uint32_t record = no_entry;  ///< none if there is nothing large enough to hit
};

/// Its lists are in the order of a `Layout`. A shape's position is the number of its surface.
struct Inventory {
    std::vector<HeldShape> shapes;  ///< those of the groups, and then those in scene space
    std::vector<HeldGroup> groups;
    std::vector<HeldInstance> instances;

    uint32_t shared_shapes() const { return groups.empty() ? 0 : groups.back().shapes.end(); }
};

/// Lists what the layout needs. Whatever `before` has is copied from there, with `earlier` set.
Inventory take_inventory(const SceneDescription& scene, const SceneTags& tags, const Layout& layout,
                         const Inventory& before);

}  // namespace rekindle
