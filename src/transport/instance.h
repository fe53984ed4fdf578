// Where an instance puts its group of primitives. A group has a space of its own. Unless it is
// pinned, its detail lies around the origin there and its size is about 100, as the scene's does.
#pragma once

#include "transport/primitive.h"

namespace rekindle {

inline constexpr uint32_t no_instance = 0xffffffffU;

/// A ray in a group's space, where it has unit length again.
struct GroupRay {
    Ray ray;
    float stretch;  ///< a distance along it, over the same distance in the scene
};

/// All that traversal reads of an instance.
struct alignas(16) InstanceEntry {
    Frame to_group;  ///< `to_local` takes a vector into the group, and `to_world` a normal out
    Vec3 origin;     ///< the group's, in the scene
    uint32_t root;   ///< of the group's BVH

    RK_INLINE GroupRay operator()(const Ray& ray) const {
        const Vec3 direction = to_group.to_local(ray.direction);
        const float stretch = length(direction);
        return {{to_group.to_local(ray.origin - origin), direction / stretch, ray.t_max * stretch},
                stretch};
    }
};

struct alignas(16) InstanceRecord {
    InstanceEntry entry;
    Frame to_scene;  ///< `to_world` takes a vector out of the group
};

}  // namespace rekindle
