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
    if (std::holds_alternative<Mesh>(shape.geometry) ||
        std::holds_alternative<Disk>(shape.geometry)) {
        return true;
    }
    const double size = dot(t.x, t.x);
    const double distortion =
        std::max({std::abs(dot(t.y, t.y) - size), std::abs(dot(t.z, t.z) - size),
                  std::abs(dot(t.x, t.y)), std::abs(dot(t.y, t.z)), std::abs(dot(t.z, t.x))});
    return distortion < 1e-5 * size;
}

/// A sphere's u always runs anticlockwise, so a copy cannot mirror it.
bool turns_texture(const Shape& shape, const Transform& t) {
    return std::holds_alternative<Sphere>(shape.geometry) && t.determinant() < 0;
}

class Planner {
public:
    Planner(const SceneDescription& scene, Layout& layout) : scene_(scene), layout_(layout) {}

    void place(const ShapeGroup& group, std::span<const Transform* const> placements) {
        SharedGroup shared;
        std::vector<const Transform*> flat;
        for (const Transform* placement : placements) {
            (is_invertible(*placement) ? shared.placements : flat).push_back(placement);
        }
        for (const Shape& shape : group.shapes) {
            const bool alone = placements.size() == 1 && can_copy(shape, *placements[0]) &&
                               !turns_texture(shape, *placements[0]);
            if (alone || shape.radiance) {
                copy(shape, placements);
            } else {
                shared.shapes.push_back({&shape});
                copy(shape, flat);
            }
        }
        if (shared.shapes.empty() || shared.placements.empty()) return;
        layout_.groups.push_back(std::move(shared));
    }

private:
    void copy(const Shape& shape, std::span<const Transform* const> placements) {
        if (placements.empty()) return;
        copied_ += std::max<size_t>(count_primitives(shape), 1) * (placements.size() - 1);
        if (copied_ > most_copied_primitives) {
            throw InputError(scene_.file,
                             "instances of shapes that emit light or are pressed flat need copies, "
                             "and these would have more than 20,000,000 triangles");
        }
        for (const Transform* placement : placements) {
            if (!can_copy(shape, *placement)) {
                throw InputError(scene_.file,
                                 "an instance cannot press a sphere or a cylinder flat, or stretch "
                                 "one that emits light");
            }
            layout_.shapes.push_back({&shape, placement});
        }
    }

    const SceneDescription& scene_;
    Layout& layout_;
    size_t copied_ = 0;
};

}  // namespace

Layout::Layout(const SceneDescription& scene) {
    shapes.reserve(scene.shapes.size());
    for (const Shape& shape : scene.shapes) shapes.push_back({&shape});

    std::vector<std::vector<const Transform*>> placements(scene.groups.size());
    for (const Instance& instance : scene.instances) {
        if (leaves_no_area(instance.to_world)) continue;
        placements.at(instance.group).push_back(&instance.to_world);
    }
    Planner planner(scene, *this);
    for (size_t i = 0; i < placements.size(); ++i) planner.place(scene.groups[i], placements[i]);
}

size_t count_primitives(const Shape& shape) {
    const auto* mesh = std::get_if<Mesh>(&shape.geometry);
    return mesh != nullptr ? mesh->triangles.size() : 1;
}

}  // namespace rekindle
