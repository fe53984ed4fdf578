#include "scene/coarse_ground.h"

#include <algorithm>
#include <cmath>

#include "scene/extremes.h"

namespace rekindle {
namespace {

/// Shares of a primitive's largest coordinates: the step off its surface that `plane_error` takes,
/// and the rounding of a point along it.
constexpr double step_off_surface = 0x1p-20;
constexpr double rounding_along_surface = 0x1p-23;
/// An error of this share of an object's size visibly moves its shadow.
constexpr double visible_share = 0.05;
/// A surface passes by the detail if it comes within this many of its radii.
constexpr double nearby_radii = 8;

Vec3d unsigned_parts(Vec3d v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

/// The lower quartile of the vertices' distances from the centre, or 0 if all lie there.
double detail_radius(const Layout& layout, Vec3d centre) {
    const size_t stride = count_primitives(layout) / 4096 + 1;
    std::vector<double> distances;
    size_t to_skip = 0;
    for_each_extreme(layout, [&](Vec3d point) {
        if (to_skip-- > 0) return;
        to_skip = stride - 1;
        if (const double away = length(point - centre); away > 0) distances.push_back(away);
    });
    if (distances.empty()) return 0;
    const auto quartile = distances.begin() + std::ssize(distances) / 4;
    std::ranges::nth_element(distances, quartile);
    return *quartile;
}

/// Keeps the largest error among the surfaces that come within `nearby` of the origin.
struct GroundSearch {
    double nearby;
    double worst = 0;

    /// A primitive within `box`, whose surface lies `distance` from the origin along `normal`.
    void consider(const Box3d& box, Vec3d normal, double distance) {
        const Vec3d middle = unsigned_parts(box.low + box.high) * 0.5;
        const Vec3d half = (box.high - box.low) * 0.5;
        const Vec3d largest = middle + half;
        const Vec3d gap = middle - half;
        const double error =
            std::max(step_off_surface * dot(unsigned_parts(normalize(normal)), largest),
                     rounding_along_surface * std::max({largest.x, largest.y, largest.z}));
        const double away = std::max({std::abs(distance), gap.x, gap.y, gap.z});
        if (away <= nearby + error && error > worst) worst = error;
    }

    /// Whether anything within the box could be nearby, and worse than what was found.
    bool may_matter(const Box3d& box) const {
        GroundSearch bound{nearby, worst};
        bound.consider(box, {1, 1, 1}, 0);
        return bound.worst > worst;
    }

    void add(const Shape& shape, const Transform& placement) {
        if (const auto* mesh = std::get_if<Mesh>(&shape.geometry)) return add(*mesh, placement);
        Box3d box;
        for_each_extreme(shape, [&](Vec3d point) { box.extend(placement.point(point)); });
        if (const auto* sphere = std::get_if<Sphere>(&shape.geometry)) {
            const Transform own = placement * sphere->to_world;
            consider(box, own.origin, length(own.origin) - length(own.x));
        } else if (const auto* disk = std::get_if<Disk>(&shape.geometry)) {
            const Transform own = placement * disk->to_world;
            const Vec3d normal = normalize(cross(own.x, own.y));
            consider(box, normal, dot(normal, own.origin));
        } else {
            const Transform own = placement * std::get<Cylinder>(shape.geometry).to_world;
            const Vec3d axis = normalize(own.z);
            const Vec3d to_axis = own.origin - axis * dot(own.origin, axis);
            consider(box, to_axis, length(to_axis) - length(own.x));
        }
    }

    void add(const Mesh& mesh, const Transform& placement) {
        for (const auto& corners : mesh.triangles) {
            const Vec3d a = placement.point(mesh.positions[corners[0]]);
            const Vec3d b = placement.point(mesh.positions[corners[1]]);
            const Vec3d c = placement.point(mesh.positions[corners[2]]);
            Box3d box;
            for (const Vec3d corner : {a, b, c}) box.extend(corner);
            const Vec3d normal = normalize(cross(b - a, c - a));
            if (is_finite(normal)) consider(box, normal, dot(normal, a));
        }
    }

    void add(std::span<const PlacedShape> shapes, const Transform& placement) {
        for (const auto& [shape, instance] : shapes) {
            add(*shape, instance != nullptr ? placement * instance->to_world : placement);
        }
    }
};

}  // namespace

std::optional<CoarseGround> find_coarse_ground(const Layout& layout, const SceneSpace& space) {
    const double detail = detail_radius(layout, space.centre);
    const double tolerated = visible_share * detail;
    // In a scene's own space, detail of this size is far above the error of any surface.
    constexpr double ample_detail = 1;
    if (detail == 0 || detail * space.scale > ample_detail) return std::nullopt;

    Transform centred;
    centred.origin = -space.centre;
    GroundSearch search{nearby_radii * detail, tolerated};
    search.add(layout.shapes, centred);
    for (const SharedGroup& group : layout.groups) {
        const Box3d own_box = box_around(group.shapes);
        for (const Instance* instance : group.instances) {
            const Transform placement = centred * instance->to_world;
            Box3d box;
            box.extend(own_box, placement);
            if (search.may_matter(box)) search.add(group.shapes, placement);
        }
    }
    if (search.worst == tolerated) return std::nullopt;
    return CoarseGround{search.worst, detail};
}

}  // namespace rekindle
