// What traversal needs to know of an instance that shares its group's tree.
#pragma once

#include "scene/extremes.h"
#include "scene/scene_space.h"
#include "transport/instance.h"

namespace rekindle {

/// From a group's space to the scene's, for an instance with this transform. `pin` is the group's.
Transform between(const SceneSpace& group, const std::optional<GroupPin>& pin,
                  const Transform& to_world, const SceneSpace& scene);

/// `root` is the node at which the group's tree starts.
InstanceRecord record_of(const Transform& to_scene, uint32_t root);

/// Whether floats can hold a group that is placed so.
bool is_large_enough(const Transform& to_scene);

Box3d box_of_group(std::span<const Primitive> primitives);

/// The primitive that stands for instance `index` in the scene's tree. It has room for the rounding
/// of the record, and of a ray's way into the group.
Primitive instance_box(const Box3d& group, const Transform& to_scene, uint32_t id, uint32_t index);

}  // namespace rekindle
