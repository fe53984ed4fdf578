#include "scene/layout.h"

#include <algorithm>

#include "rekindle/error.h"

namespace rekindle {
namespace {

/// Beyond the first copy of each group.
constexpr size_t most_copied_primitives = 20'000'000;

/// Whether floats can hold the inverse: no direction is squeezed 10⁵ times more than another.
bool is_invertible(const Transform& t) {
    const auto norm = [](Vec3d a, Vec3d b, Vec3d c) {
        return length(Vec3d{length(a), length(b), length(c)});
    };
    const double condition = norm(t.x, t.y, t.z) *
                             norm(cross(t.y, t.z), cross(t.z, t.x), cross(t.x, t.y)) /
                             std::abs(t.determinant());
    return condition < 1e5;
}

/// Animations hide things by scaling them to nothing.
bool leaves_no_area(const Transform& t) {
    return cross(t.x, t.y) == Vec3d{} && cross(t.y, t.z) == Vec3d{} && cross(t.z, t.x) == Vec3d{};
}

/// Whether a copy would still be a shape of its kind.
bool can_copy(const Shape& shape, const Transform& t) {
    return std::holds_alternative<Mesh>(shape.geometry) ||
           std::holds_alternative<Disk>(shape.geometry) || keeps_shape(t);
}

/// A sphere's u always runs anticlockwise, so a copy cannot mirror it.
bool turns_texture(const Shape& shape, const Transform& t) {
    return std::holds_alternative<Sphere>(shape.geometry) && t.determinant() < 0;
}

void require_can_copy(const SceneDescription& scene, const Shape& shape, const Transform& t) {
    if (can_copy(shape, t)) return;
    throw InputError(scene.file,
                     "an instance cannot press a sphere or a cylinder flat, or stretch one that "
                     "emits light");
}

class Planner {
public:
    Planner(const SceneDescription& scene, Layout& layout) : scene_(scene), layout_(layout) {}

    /// `instances` are the visible ones. A `movable` group is shared however few they are.
    void place(GroupId group, std::span<const Instance* const> instances, bool movable) {
        SharedGroup shared{group, {}, {}, scene_.groups[group].pin};
        std::vector<const Instance*> flat;
        for (const Instance* instance : instances) {
            (is_invertible(instance->to_world) ? shared.instances : flat).push_back(instance);
        }
        for (const Shape& shape : scene_.groups[group].shapes) {
            if (!shape.visible) continue;
            const bool alone = !movable && instances.size() == 1 &&
                               can_copy(shape, instances[0]->to_world) &&
                               !turns_texture(shape, instances[0]->to_world);
            if (alone || shape.radiance) {
                copy(shape, instances);
            } else {
                shared.shapes.push_back({&shape});
                copy(shape, flat);
            }
        }
        if (shared.shapes.empty() || (shared.instances.empty() && !movable)) return;
        layout_.groups.push_back(std::move(shared));
    }

private:
    void copy(const Shape& shape, std::span<const Instance* const> instances) {
        if (instances.empty()) return;
        copied_ += std::max<size_t>(count_primitives(shape), 1) * (instances.size() - 1);
        if (copied_ > most_copied_primitives) {
            throw InputError(scene_.file,
                             "instances of shapes that emit light or are pressed flat need copies, "
                             "and these would have more than 20,000,000 triangles");
        }
        for (const Instance* instance : instances) {
            require_can_copy(scene_, shape, instance->to_world);
            layout_.shapes.push_back({&shape, instance});
        }
    }

    const SceneDescription& scene_;
    Layout& layout_;
    size_t copied_ = 0;
};

}  // namespace

Layout::Layout(const SceneDescription& scene) {
    shapes.reserve(scene.shapes.size());
    for (const Shape& shape : scene.shapes) {
        if (shape.visible) shapes.push_back({&shape});
    }

    std::vector<std::vector<const Instance*>> instances(scene.groups.size());
    std::vector<bool> movable(scene.groups.size());
    for (const Instance& instance : scene.instances) {
        if (instance.movable) movable.at(instance.group) = true;
        if (!instance.visible || leaves_no_area(instance.to_world)) continue;
        instances.at(instance.group).push_back(&instance);
    }
    Planner planner(scene, *this);
    for (GroupId id = 0; id < instances.size(); ++id) planner.place(id, instances[id], movable[id]);
}

bool keeps_shape(const Transform& transform) {
    const auto& [x, y, z, origin] = transform;
    const double size = dot(x, x);
    const double distortion =
        std::max({std::abs(dot(y, y) - size), std::abs(dot(z, z) - size), std::abs(dot(x, y)),
                  std::abs(dot(y, z)), std::abs(dot(z, x))});
    return distortion < 1e-5 * size;
}

size_t count_primitives(const Shape& shape) {
    const auto* mesh = std::get_if<Mesh>(&shape.geometry);
    return mesh != nullptr ? mesh->triangles.size() : 1;
}

size_t count_primitives(const Layout& layout) {
    size_t count = 0;
    for (const PlacedShape& placed : layout.shapes) count += count_primitives(*placed.shape);
    for (const SharedGroup& group : layout.groups) {
        for (const PlacedShape& placed : group.shapes) count += count_primitives(*placed.shape);
        count += group.instances.size();
    }
    return count;
}

void check_copy(const SceneDescription& scene, const Shape& shape, const Transform& to_world) {
    if (leaves_no_area(to_world)) return;
    if (shape.radiance || !is_invertible(to_world)) require_can_copy(scene, shape, to_world);
}

void check_copies(const SceneDescription& scene, std::span<const Instance> changed) {
    const auto emits = [](const Shape& shape) { return shape.radiance.has_value(); };
    const auto needs_copies = [&](const Instance& instance) {
        return !is_invertible(instance.to_world) ||
               std::ranges::any_of(scene.groups[instance.group].shapes, emits);
    };
    if (std::ranges::any_of(changed, needs_copies)) static_cast<void>(Layout(scene));
}

}  // namespace rekindle
