#include <algorithm>

#include "import/mitsuba/transforms.h"
#include "import/pbrt/geometry.h"
#include "import/pbrt/transforms.h"

namespace rekindle::pbrt {
namespace {

/// A sphere, disk or cylinder: a curve from v = 0 to 1 that is swept around z.
struct Quadric {
    explicit Quadric(const Statement& shape)
        : type(shape.type),
          radius(shape.positive("radius", 1)),
          sweep(std::clamp(shape.number("phimax", 360), 0.0, 360.0)) {
        if (type == "disk") {
            low = high = shape.number("height", 0);
            hole = shape.non_negative("innerradius", 0);
            if (hole > radius) shape.fail("innerradius", "must be at most \"radius\"");
            return;
        }
        const double reach = type == "sphere" ? radius : 1;
        const double first = shape.number("zmin", -reach);
        const double second = shape.number("zmax", reach);
        low = std::min(first, second);
        high = std::max(first, second);
    }

    bool is_whole() const {
        return sweep == 360 && hole == 0 &&
               (type != "sphere" || (low <= -radius && high >= radius));
    }

    /// The curve's point and normal, in the plane y = 0.
    std::pair<Vec3d, Vec3d> at(double v) const {
        if (type == "disk") return {{std::lerp(radius, hole, v), 0, low}, {0, 0, 1}};
        if (type == "cylinder") return {{radius, 0, std::lerp(low, high, v)}, {1, 0, 0}};
        const auto latitude = [&](double z) {
            return std::asin(std::clamp(z / radius, -1.0, 1.0));
        };
        const double angle = std::lerp(latitude(low), latitude(high), v);
        const Vec3d normal{std::cos(angle), 0, std::sin(angle)};
        return {normal * radius, normal};
    }

    std::string_view type;
    double radius;
    double sweep;  ///< in degrees
    double low = 0, high = 0;
    double hole = 0;
};

}  // namespace

std::optional<Geometry> GeometryReader::read_exact(const Statement& shape,
                                                   const Transform& to_world, bool reversed,
                                                   bool needs_uvs) {
    const Quadric quadric(shape);
    const double r = quadric.radius;
    // A sphere's v starts at its upper pole in the description, and at its lower one in pbrt.
    const Transform t =
        shape.type == "sphere"
            ? to_world * Transform::scale({r, r, -r})
            : to_world * Transform::translate({0, 0, quadric.low}) *
                  Transform::scale({r, r, shape.type == "disk" ? r : quadric.high - quadric.low});
    if (!quadric.is_whole() || !is_invertible(t)) return std::nullopt;
    if (shape.type == "disk") {
        return needs_uvs ? std::nullopt : std::optional<Geometry>(Disk{t, reversed});
    }
    const double size = length(t.x);
    const Vec3d z = normalize(t.z);
    if (!mitsuba::scales_evenly({t.x, t.y, shape.type == "sphere" ? t.z : z * size}, size)) {
        return std::nullopt;
    }
    if (shape.type == "cylinder") return Cylinder{t, reversed};
    // Rebuilding the axes removes the rounding of a matrix that was written with few digits.
    const Vec3d y = normalize(cross(z, t.x));
    return Sphere{
        {cross(y, z) * size, y * std::copysign(size, t.determinant()), z * size, t.origin},
        reversed};
}

Mesh GeometryReader::tessellate(const Statement& shape) {
    builder_.warn(shape.place,
                  "spheres, disks and cylinders became triangles where they are cut or stretched, "
                  "as did disks with a texture");
    const Quadric quadric(shape);
    constexpr uint32_t columns = 64;
    const uint32_t rows = shape.type == "cylinder" ? 1 : (shape.type == "disk" ? 8 : 32);
    count(2.0 * columns * rows, shape.place);
    Mesh mesh;
    for (uint32_t row = 0; row <= rows; ++row) {
        const double v = double(row) / rows;
        const auto [position, normal] = quadric.at(v);
        for (uint32_t column = 0; column <= columns; ++column) {
            const double u = double(column) / columns;
            const Transform turn = Transform::rotate({0, 0, 1}, std::fmod(u * quadric.sweep, 360));
            mesh.positions.push_back(turn.point(position));
            mesh.normals.push_back(to_float(turn.vector(normal)));
            mesh.uvs.push_back({float(u), float(v)});
        }
    }
    add_grid(mesh, columns, rows);
    return mesh;
}

}  // namespace rekindle::pbrt
