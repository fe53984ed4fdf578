#include "scene/geometry.h"

namespace rekindle {
namespace {

/// Appends one shape's primitives, and returns its surface's flags.
class ShapeWriter {
public:
    ShapeWriter(Geometry& geometry, const SceneSpace& space, bool wants_uvs)
        : geometry_(geometry), space_(space), wants_uvs_(wants_uvs) {}

    uint32_t operator()(const Mesh& mesh) const {
        const bool smooth = !mesh.normals.empty();
        const bool has_uvs = wants_uvs_ && !mesh.uvs.empty();
        bool any_curved = false;
        const size_t first_attribute = geometry_.attributes.size();
        for (std::array<uint32_t, 3> corners : mesh.triangles) {
            const auto position = [&](int i) { return space_.point(mesh.positions[corners[i]]); };
            const Vec3 perpendicular = cross(position(1) - position(0), position(2) - position(0));
            if (!has_area(perpendicular)) {
                const Vec3d a = mesh.positions[corners[0]];
                leave_out(mesh.positions[corners[1]] - a, mesh.positions[corners[2]] - a);
                continue;
            }
            Vec3 normal = normalize(perpendicular);
            if (smooth && dot(normal, mesh.normals[corners[0]] + mesh.normals[corners[1]] +
                                          mesh.normals[corners[2]]) < 0) {
                std::swap(corners[1], corners[2]);
                normal = -normal;
            }
            add(PrimitiveKind::Triangle, position(0), position(1), position(2));
            if (!smooth && !has_uvs) continue;

            Attributes& attributes = geometry_.attributes.emplace_back();
            for (int i = 0; i < 3; ++i) {
                const Vec3 unit = smooth ? normalize(mesh.normals[corners[i]]) : normal;
                attributes.normals[i] = is_finite(unit) ? unit : normal;
                any_curved |= max_component(abs(attributes.normals[i] - normal)) > 1e-5F;
                if (has_uvs) attributes.uvs[i] = mesh.uvs[corners[i]];
            }
        }
        // Many files give flat faces their own normal at each corner. Paths need not read those.
        if (!any_curved && !has_uvs) geometry_.attributes.resize(first_attribute);
        return (any_curved ? Surface::Smooth : 0) | (has_uvs ? Surface::HasUvs : 0);
    }

    uint32_t operator()(const Sphere& sphere) const {
        const float radius = length(space_.vector(sphere.to_world.x));
        if (!has_area({square(radius), 0, 0}))
            return leave_out(sphere.to_world.x, sphere.to_world.y);
        const Frame axes = orientation(sphere.to_world);
        add(PrimitiveKind::Sphere, space_.point(sphere.to_world.origin), {radius, 0, 0}, axes.z);
        geometry_.attributes.emplace_back().normals[0] = axes.x;
        return analytic_flags(sphere.faces_inward);
    }

    uint32_t operator()(const Disk& disk) const {
        const Vec3 x = space_.vector(disk.to_world.x);
        const Vec3 y = space_.vector(disk.to_world.y);
        if (!has_area(cross(x, y))) return leave_out(disk.to_world.x, disk.to_world.y);
        add(PrimitiveKind::Disk, space_.point(disk.to_world.origin), x, y);
        return analytic_flags(disk.flip_normals != (disk.to_world.determinant() < 0));
    }

    uint32_t operator()(const Cylinder& cylinder) const {
        return leave_out(cylinder.to_world.x, cylinder.to_world.z);
    }

private:
    static bool has_area(Vec3 perpendicular) {
        return std::isnormal(dot(perpendicular, perpendicular));
    }

    /// Counts a primitive with these two sides, unless it is a needle or a point in the file too.
    /// Returns the flags of a shape that has no primitives.
    uint32_t leave_out(Vec3d u, Vec3d v) const {
        if (length(cross(u, v)) > 1e-3 * (dot(u, u) + dot(v, v))) ++geometry_.too_small;
        return 0;
    }

    uint32_t analytic_flags(bool flipped) const {
        return (flipped ? Surface::Flipped : 0) | (wants_uvs_ ? Surface::HasUvs : 0);
    }

    void add(PrimitiveKind kind, Vec3 a, Vec3 b, Vec3 c) const {
        geometry_.primitives.push_back({a, uint32_t(geometry_.primitives.size()), b,
                                        uint32_t(geometry_.surfaces.size()), c, kind});
    }

    Geometry& geometry_;
    const SceneSpace& space_;
    bool wants_uvs_;
};

}  // namespace

Geometry Geometry::flatten(const SceneDescription& scene, const SceneSpace& space,
                           const std::vector<bool>& wants_uvs) {
    Geometry geometry;
    size_t most = 0;
    for (const Shape& shape : scene.shapes) {
        const auto* mesh = std::get_if<Mesh>(&shape.geometry);
        most += mesh != nullptr ? mesh->triangles.size() : 1;
    }
    geometry.primitives.reserve(most);

    uint32_t lights = 0;
    for (const Shape& shape : scene.shapes) {
        const auto first = uint32_t(geometry.primitives.size());
        Surface surface{shape.material, 0, uint32_t(geometry.attributes.size()) - first,
                        lights - first};
        surface.flags = std::visit(
            ShapeWriter(geometry, space, wants_uvs[geometry.surfaces.size()]), shape.geometry);
        if (shape.radiance) {
            surface.flags |= Surface::Emits;
            lights += uint32_t(geometry.primitives.size()) - first;
        }
        geometry.surfaces.push_back(surface);
    }
    return geometry;
}

}  // namespace rekindle
