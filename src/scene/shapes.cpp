#include "scene/shapes.h"

#include <utility>

#include "scene/validation.h"

namespace rekindle {
namespace {

/// Adds the square centre ± u ± v, whose front is along u × v.
void add_square(Mesh& mesh, Vec3d centre, Vec3d u, Vec3d v) {
    const auto first = uint32_t(mesh.positions.size());
    for (const Vec2 uv : {Vec2{0, 0}, Vec2{1, 0}, Vec2{1, 1}, Vec2{0, 1}}) {
        mesh.positions.push_back(centre + u * (2 * uv.x - 1) + v * (2 * uv.y - 1));
        mesh.uvs.push_back(uv);
    }
    mesh.triangles.push_back({first, first + 1, first + 2});
    mesh.triangles.push_back({first, first + 2, first + 3});
}

/// Moves a flat-shaded mesh so that its fronts follow the transformed normals.
Mesh placed(Mesh mesh, const Transform& to_world) {
    transform_mesh(mesh, to_world);
    if (to_world.determinant() < 0) flip_mesh(mesh);
    return mesh;
}

Vec3 unit_or_zero(Vec3d v) {
    const Vec3d unit = normalize(v);
    return is_finite(unit) ? to_float(unit) : splat(0);
}

}  // namespace

Mesh make_rectangle(const Transform& to_world) {
    Mesh mesh;
    add_square(mesh, {}, {1, 0, 0}, {0, 1, 0});
    return placed(std::move(mesh), to_world);
}

Mesh make_cube(const Transform& to_world) {
    constexpr Vec3d x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    Mesh mesh;
    // Each face's u and v run as in Mitsuba, where u × v points into the cube.
    for (const auto& [u, v] : {std::pair{z, x}, {-x, -z}, {y, -z}, {y, x}, {y, z}, {-y, x}}) {
        add_square(mesh, cross(v, u), u, v);
    }
    flip_mesh(mesh);
    return placed(std::move(mesh), to_world);
}

void transform_mesh(Mesh& mesh, const Transform& transform) {
    const bool large = mesh.positions.size() >= 65'536;
#pragma omp parallel for if (large)
    for (Vec3d& position : mesh.positions) position = transform.point(position);
#pragma omp parallel for if (large)
    for (Vec3& normal : mesh.normals) normal = unit_or_zero(transform.normal(to_double(normal)));
    const float mirror = transform.determinant() < 0 ? -1 : 1;
    for (auto& [direction, sign] : mesh.tangents) {
        direction = unit_or_zero(transform.vector(to_double(direction)));
        sign *= mirror;
    }
}

void flip_mesh(Mesh& mesh) {
    for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    for (Vec3& normal : mesh.normals) normal = -normal;
    for (Tangent& tangent : mesh.tangents) tangent.sign = -tangent.sign;
}

void smooth_normals(Mesh& mesh) {
    PartCheck({}, {"the mesh"}).triangles(mesh);
    std::vector<Vec3d> sums(mesh.positions.size());
    for (const auto& triangle : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            const Vec3d here = mesh.positions[triangle[corner]];
            const Vec3d next = mesh.positions[triangle[(corner + 1) % 3]] - here;
            const Vec3d previous = mesh.positions[triangle[(corner + 2) % 3]] - here;
            const Vec3d normal = cross(next, previous);
            const double area = length(normal);
            if (area == 0) continue;
            Vec3d& total = sums[triangle[corner]];
            total = total + normal * (std::atan2(area, dot(next, previous)) / area);
        }
    }
    mesh.normals.clear();
    for (const Vec3d total : sums) mesh.normals.push_back(unit_or_zero(total));
}

CameraDescription look_at_camera(Vec3d eye, Vec3d target, Vec3d up, double fov_degrees) {
    const SceneDescription no_scene;
    const PartCheck check(no_scene, {"the camera"});
    CameraDescription camera{.to_world = Transform::look_at(eye, target, up),
                             .fov_degrees = fov_degrees,
                             .focus_distance = length(target - eye)};
    if (!is_finite(camera.to_world)) {
        check.fail("it needs a target away from the eye, and an up across the view");
    }
    check(camera);
    return camera;
}

}  // namespace rekindle
