// Decides which of a scene's instances share their group's geometry, and which get a copy.
#pragma once

#include <span>

#include "core/vector.h"
#include "rekindle/description.h"

namespace rekindle {

/// A shape where it stands, or where an instance puts it.
struct PlacedShape {
    const Shape* shape;
    const Instance* instance = nullptr;

    Vec3d point(Vec3d own) const {
        return instance != nullptr ? instance->to_world.point(own) : own;
    }
};

/// Shapes that are stored once, and where instances put them.
struct SharedGroup {
    GroupId source;
    std::vector<PlacedShape> shapes;
    std::vector<const Instance*> instances;  ///< none, for a movable object while it is hidden
    std::optional<GroupPin> pin;
};

/// What is visible in a description, into which it points. Copies are made of what emits, since
/// each copy is a light of its own; of groups that are placed only once, unless that instance is
/// movable; and for transforms that have no inverse.
struct Layout {
    std::vector<PlacedShape> shapes;  ///< the description's own, and then the copies
    std::vector<SharedGroup> groups;

    /// Throws `InputError` for too many copies, and for a copy that its shape cannot represent.
    explicit Layout(const SceneDescription& scene);
};

/// Whether it scales all directions alike.
bool keeps_shape(const Transform& transform);

/// A mesh's triangles, or one.
size_t count_primitives(const Shape& shape);
/// With shared groups once, and a box for each of their instances.
size_t count_primitives(const Layout& layout);

/// Throws what `Layout` would for a movable instance of this one shape.
void check_copy(const SceneDescription& scene, const Shape& shape, const Transform& to_world);
/// Throws what `Layout` would, if only these instances have changed. It is quick if they need no
/// copies.
void check_copies(const SceneDescription& scene, std::span<const Instance> changed);

}  // namespace rekindle
