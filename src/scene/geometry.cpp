#include "scene/geometry.h"

#include "core/huge_pages.h"
#include "scene/shapes.h"

namespace rekindle {
namespace {

/// Fewer triangles are not worth waking the threads for.
constexpr size_t least_for_threads = 16'384;

/// Adds this many records, which the caller must write, and returns the first.
template <class Record>
Record* extend(UnclearedVector<Record>& records, size_t more) {
    reserve_more(records, more);
    records.resize(records.size() + more);
    return records.data() + (records.size() - more);
}

/// Appends one shape's primitives, and returns its surface's flags.
class ShapeWriter {
public:
    ShapeWriter(Geometry& geometry, const SceneSpace& space, const Transform* placement,
                ShapeNumbers numbers, uint32_t wanted)
        : geometry_(geometry),
          space_(space),
          placement_(placement),
          surface_(numbers.surface),
          id_offset_(numbers.first_id - uint32_t(geometry.primitives.size())),
          wants_uvs_((wanted & Surface::HasUvs) != 0),
          wanted_values_(wanted & Surface::HasCornerValues) {}

    uint32_t operator()(const Mesh& mesh) const {
        if (placement_ == nullptr) return add_mesh(mesh);
        Mesh copy = mesh;
        transform_mesh(copy, *placement_);
        if (placement_->determinant() < 0) {
            for (auto& corners : copy.triangles) std::swap(corners[1], corners[2]);
        }
        return add_mesh(copy);
    }

    uint32_t operator()(const Sphere& sphere) const {
        const Transform to_world = placed(sphere.to_world);
        const float radius = length(space_.vector(to_world.x));
        if (!has_area({square(radius), 0, 0})) return leave_out(to_world.x, to_world.y);
        const Frame axes = orientation(to_world);
        add(PrimitiveKind::Sphere, space_.point(to_world.origin), {radius, 0, 0}, axes.z);
        geometry_.attributes.push_back({{axes.x}, {}, 0});
        return analytic_flags(sphere.faces_inward) |
               (to_world.determinant() < 0 ? Surface::Clockwise : 0);
    }

    uint32_t operator()(const Disk& disk) const {
        const Transform to_world = placed(disk.to_world);
        const Vec3 x = space_.vector(to_world.x);
        const Vec3 y = space_.vector(to_world.y);
        if (!has_area(cross(x, y))) return leave_out(to_world.x, to_world.y);
        add(PrimitiveKind::Disk, space_.point(to_world.origin), x, y);
        return analytic_flags(disk.flip_normals != (to_world.determinant() < 0));
    }

    uint32_t operator()(const Cylinder& cylinder) const {
        const Transform to_world = placed(cylinder.to_world);
        const Vec3 axis = space_.vector(to_world.z);
        const Vec3 radius = orientation(to_world).x * length(space_.vector(to_world.x));
        if (!has_area(cross(axis, radius)) || !has_area(axis) || !has_area(radius)) {
            return leave_out(to_world.x, to_world.z);
        }
        add(PrimitiveKind::Cylinder, space_.point(to_world.origin), axis, radius);
        return analytic_flags(cylinder.faces_inward) |
               (to_world.determinant() < 0 ? Surface::Clockwise : 0);
    }

private:
    /// Where one triangle's records go. The last two are null if it needs none.
    struct Records {
        Primitive* primitive;
        Attributes* attributes;
        CornerValues* values;
    };

    /// Each triangle knows its place, so threads can share them.
    uint32_t add_mesh(const Mesh& mesh) const {
        const std::vector<uint32_t> gaps = triangles_without_area(mesh);
        const size_t count = mesh.triangles.size() - gaps.size();
        const bool has_attributes = !mesh.normals.empty() || wants_uvs_ || wanted_values_ != 0;
        const size_t values_each = popcount(wanted_values_);
        const Records first{extend(geometry_.primitives, count),
                            extend(geometry_.attributes, has_attributes ? count : 0),
                            extend(geometry_.values, count * values_each)};
        bool any_curved = false;
#pragma omp parallel for reduction(|| : any_curved) if (count >= least_for_threads)
        for (size_t i = 0; i < mesh.triangles.size(); ++i) {
            const auto next_gap = std::ranges::lower_bound(gaps, i);
            if (next_gap != gaps.end() && *next_gap == i) continue;
            const size_t place = i - (next_gap - gaps.begin());
            const Records own{first.primitive + place,
                              has_attributes ? first.attributes + place : nullptr,
                              values_each > 0 ? first.values + place * values_each : nullptr};
            any_curved = write_triangle(mesh, mesh.triangles[i], own) || any_curved;
        }
        // Many files give flat faces their own normal at each corner. Paths need not read those.
        if (has_attributes && !any_curved && !wants_uvs_ && wanted_values_ == 0)
            geometry_.attributes.resize(geometry_.attributes.size() - count);
        return (any_curved ? Surface::Smooth : 0) | (wants_uvs_ ? Surface::HasUvs : 0) |
               wanted_values_;
    }

    Vec3 perpendicular(const Mesh& mesh, std::array<uint32_t, 3> corners) const {
        const auto position = [&](int i) { return space_.point(mesh.positions[corners[i]]); };
        return cross(position(1) - position(0), position(2) - position(0));
    }

    /// Their numbers, in order.
    std::vector<uint32_t> triangles_without_area(const Mesh& mesh) const {
        std::vector<uint8_t> kept(mesh.triangles.size());
#pragma omp parallel for if (kept.size() >= least_for_threads)
        for (size_t i = 0; i < kept.size(); ++i)
            kept[i] = uint8_t(has_area(perpendicular(mesh, mesh.triangles[i])));
        std::vector<uint32_t> gaps;
        for (uint32_t i = 0; i < kept.size(); ++i) {
            if (kept[i] != 0) continue;
            const auto [a, b, c] = mesh.triangles[i];
            leave_out(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
            gaps.push_back(i);
        }
        return gaps;
    }

    /// Returns whether its normals differ from its face's.
    bool write_triangle(const Mesh& mesh, std::array<uint32_t, 3> corners, Records records) const {
        const bool smooth = !mesh.normals.empty();
        Vec3 normal = normalize(perpendicular(mesh, corners));
        const bool opposed =
            smooth && dot(normal, mesh.normals[corners[0]] + mesh.normals[corners[1]] +
                                      mesh.normals[corners[2]]) < 0;
        const float facing = opposed && mesh.faces_by_winding ? -1 : 1;
        if (opposed && !mesh.faces_by_winding) {
            std::swap(corners[1], corners[2]);
            normal = -normal;
        }
        const auto position = [&](int i) { return space_.point(mesh.positions[corners[i]]); };
        const uint32_t id = uint32_t(records.primitive - geometry_.primitives.data()) + id_offset_;
        *records.primitive = {position(0), id,          position(1),
                              surface_,    position(2), PrimitiveKind::Triangle};
        if (records.attributes == nullptr) return false;

        Attributes& attributes = *records.attributes = {};
        bool curved = false;
        for (int i = 0; i < 3; ++i) {
            const Vec3 unit = smooth ? normalize(mesh.normals[corners[i]]) * facing : normal;
            attributes.normals[i] = is_finite(unit) ? unit : normal;
            curved |= max_component(abs(attributes.normals[i] - normal)) > 1e-5F;
            if (wants_uvs_) attributes.uvs[i] = mesh.uvs[corners[i]];
        }
        if (records.values != nullptr) {
            attributes.values = uint32_t(records.values - geometry_.values.data());
            write_corner_values(mesh, corners, facing, records.values);
        }
        return curved;
    }

    /// `facing` is −1 if the triangle's normals were turned to its front.
    void write_corner_values(const Mesh& mesh, std::array<uint32_t, 3> corners, float facing,
                             CornerValues* next) const {
        const auto add_values = [&](const auto& vector, const auto& scalar) {
            const auto [a, b, c] = corners;
            *next++ = {{vector(a), vector(b), vector(c)}, {scalar(a), scalar(b), scalar(c)}};
        };
        if ((wanted_values_ & Surface::HasColours) != 0) {
            add_values(
                [&](uint32_t i) { return mesh.colours.empty() ? splat(1) : mesh.colours[i]; },
                [&](uint32_t i) { return mesh.alphas.empty() ? 1 : mesh.alphas[i]; });
        }
        if ((wanted_values_ & Surface::HasTangents) != 0) {
            const auto unit = [&](uint32_t i) { return normalize(mesh.tangents[i].direction); };
            // A sign of zero makes the triangle follow its texture coordinates.
            const bool whole = is_finite(unit(corners[0]) + unit(corners[1]) + unit(corners[2]));
            add_values(unit, [&](uint32_t i) {
                return whole ? copysign(1.0F, mesh.tangents[i].sign) * facing : 0;
            });
        }
        if ((wanted_values_ & Surface::HasSecondUvs) != 0) {
            add_values(
                [&](uint32_t i) { return Vec3{mesh.second_uvs[i].x, mesh.second_uvs[i].y, 0}; },
                [](uint32_t /*corner*/) { return 0.0F; });
        }
    }

    Transform placed(const Transform& to_world) const {
        return placement_ != nullptr ? *placement_ * to_world : to_world;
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
        geometry_.primitives.push_back(
            {a, uint32_t(geometry_.primitives.size()) + id_offset_, b, surface_, c, kind});
    }

    Geometry& geometry_;
    const SceneSpace& space_;
    const Transform* placement_;
    uint32_t surface_;
    uint32_t id_offset_;  ///< from a primitive's position in `geometry_`, modulo 2^32
    bool wants_uvs_;
    uint32_t wanted_values_;
};

}  // namespace

uint32_t Geometry::add(const PlacedShape& placed, const SceneSpace& space, ShapeNumbers numbers,
                       uint32_t wanted) {
    const Transform* placement = placed.instance != nullptr ? &placed.instance->to_world : nullptr;
    return std::visit(ShapeWriter(*this, space, placement, numbers, wanted),
                      placed.shape->geometry);
}

uint32_t wanted_attributes(const Shape& shape, Features needs) {
    const auto* mesh = std::get_if<Mesh>(&shape.geometry);
    const bool uvs = has_any(needs, feature::textures | feature::layers) &&
                     (mesh == nullptr || !mesh->uvs.empty());
    uint32_t wanted = uvs ? Surface::HasUvs : 0;
    if (mesh == nullptr || !has_any(needs, feature::rare_maps)) return wanted;
    if (!mesh->colours.empty() || !mesh->alphas.empty()) wanted |= Surface::HasColours;
    if (!mesh->tangents.empty()) wanted |= Surface::HasTangents;
    if (!mesh->second_uvs.empty()) wanted |= Surface::HasSecondUvs;
    return wanted;
}

}  // namespace rekindle
