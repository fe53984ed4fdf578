#include "import/pbrt/shapes.h"

#include <atomic>
#include <numbers>

#include "import/ply/ply_file.h"
#include "rekindle/shapes.h"

namespace rekindle::pbrt {
namespace {

Vec3d doubled_area(const Mesh& mesh, const std::array<uint32_t, 3>& triangle) {
    const Vec3d corner = mesh.positions[triangle[0]];
    return cross(mesh.positions[triangle[1]] - corner, mesh.positions[triangle[2]] - corner);
}

double area_of(const Geometry& geometry) {
    constexpr double half_turn = std::numbers::pi;
    if (const auto* sphere = std::get_if<Sphere>(&geometry)) {
        return 4 * half_turn * dot(sphere->to_world.x, sphere->to_world.x);
    }
    if (const auto* disk = std::get_if<Disk>(&geometry)) {
        return half_turn * length(cross(disk->to_world.x, disk->to_world.y));
    }
    if (const auto* tube = std::get_if<Cylinder>(&geometry)) {
        return 2 * half_turn * length(tube->to_world.x) * length(tube->to_world.z);
    }
    const Mesh& mesh = std::get<Mesh>(geometry);
    double total = 0;
    for (const auto& triangle : mesh.triangles) total += length(doubled_area(mesh, triangle)) / 2;
    return total;
}

/// Gives every triangle corners of its own, at (0, 0), (1, 0) and (1, 1).
Mesh with_default_uvs(const Mesh& mesh) {
    Mesh result;
    for (const auto& triangle : mesh.triangles) {
        const auto first = uint32_t(result.positions.size());
        result.triangles.push_back({first, first + 1, first + 2});
        result.uvs.insert(result.uvs.end(), {{0, 0}, {1, 0}, {1, 1}});
        for (const uint32_t corner : triangle) {
            result.positions.push_back(mesh.positions[corner]);
            if (!mesh.normals.empty()) result.normals.push_back(mesh.normals[corner]);
        }
    }
    return result;
}

}  // namespace

void ShapeReader::read_all() {
    builder_.scene.camera_medium = media_.read(document_.camera_medium, document_.option("Camera"));
    for (const ShapeUse& use : document_.shapes) {
        if (!use.object || document_.objects[*use.object].first_use) read(use);
        use.shape->arguments.clear();  // a mesh's numbers take as much memory as the mesh
    }
    load_ply_files();
    SceneDescription& scene = builder_.scene;
    scene.groups.resize(document_.objects.size());
    for (Pending& pending : pending_) finish(pending);
    for (Instance& instance : document_.instances) {
        if (scene.groups[instance.group].shapes.empty()) continue;
        instance.to_world = view_.world * instance.to_world;
        scene.instances.push_back(std::move(instance));
    }
}

void ShapeReader::read(const ShapeUse& use) {
    const Statement& shape = *use.shape;
    if (shape.type == "curve") return builder_.warn(shape.place, "curves are left out");
    const Surface surface = materials_.read(use);
    const bool bounds = use.media != nullptr && use.media->inside != use.media->outside;
    if (surface.is_null && use.light == nullptr && !bounds) return;
    Pending& pending = pending_.emplace_back(Pending{
        .use = &use,
        .shape = {.geometry = Mesh{}, .material = surface.material},
        .to_world = use.object ? shape.transform : view_.world * shape.transform,
        .light = use.light != nullptr ? std::optional(lights_.read_area(*use.light)) : std::nullopt,
        .needs_uvs = surface.needs_uvs});
    if (bounds) {
        pending.shape.interior = media_.read(use.media->inside, shape);
        pending.shape.exterior = media_.read(use.media->outside, shape);
    }
    if (pending.light && pending.light->radiance.texture) pending.needs_uvs = true;

    if (shape.type == "plymesh") {
        if (!shape.has("filename")) shape.fail("filename", "is missing");
        const auto file = require_file("the mesh", shape.text("filename"), shape.place, builder_);
        ply_uses_[file].push_back(pending_.size() - 1);
        pending.shape.name = file.stem().string();
    } else if (is_one_of(shape.type, {"trianglemesh", "bilinearmesh", "loopsubdiv"})) {
        place(geometry_.read_mesh(shape), pending);
    } else if (!is_one_of(shape.type, {"sphere", "disk", "cylinder"})) {
        shape.fail_unsupported(
            "trianglemesh, plymesh, bilinearmesh, loopsubdiv, sphere, disk and cylinder");
    } else if (const auto exact = GeometryReader::read_exact(shape, pending.to_world, use.reversed,
                                                             pending.needs_uvs);
               exact) {
        pending.shape.geometry = *exact;
    } else {
        place(geometry_.tessellate(shape), pending);
    }
    shape.warn_of_unused(builder_);
}

/// A transform that mirrors keeps a mesh's front, as in pbrt.
void ShapeReader::place(Mesh mesh, Pending& pending) {
    if (pending.needs_uvs && mesh.uvs.empty()) mesh = with_default_uvs(mesh);
    transform_mesh(mesh, pending.to_world);
    if (pending.to_world.determinant() < 0) {
        for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    }
    if (pending.use->reversed) flip_mesh(mesh);
    pending.shape.geometry = std::move(mesh);
}

/// Each use of a file is a copy, so all copies are counted against the limits.
void ShapeReader::load_ply_files() {
    std::atomic<uint64_t> triangles = 0;
    std::atomic<uint64_t> vertices = 0;
    for (const auto& entry : ply_uses_) {
        builder_.defer([&] {
            const auto& [file, uses] = entry;
            PlyFile ply = read_ply_file(file);
            ply.mesh.colours = {};
            const Place whole{builder_.scene.file};
            limits::triangles.check(triangles += ply.mesh.triangles.size() * uses.size(), whole);
            limits::vertices.check(vertices += ply.mesh.positions.size() * uses.size(), whole);
            for (size_t i = 0; i + 1 < uses.size(); ++i) place(ply.mesh, pending_[uses[i]]);
            place(std::move(ply.mesh), pending_[uses.back()]);
            return std::move(ply.warnings);
        });
    }
    builder_.run_deferred();
}

void ShapeReader::finish(Pending& pending) {
    const Statement& statement = *pending.use->shape;
    SceneDescription& scene = builder_.scene;
    std::vector<Shape>& shapes =
        pending.use->object ? scene.groups[*pending.use->object].shapes : scene.shapes;
    Shape& shape = pending.shape;
    const Mesh* mesh = std::get_if<Mesh>(&shape.geometry);
    if (mesh != nullptr && mesh->triangles.empty()) return;
    if (pending.light) {
        Parameter& radiance = shape.radiance.emplace(pending.light->radiance);
        if (pending.light->is_power) {
            // In pbrt, each triangle or patch is a light of that power.
            double lights = 1;
            if (mesh != nullptr && !is_one_of(statement.type, {"sphere", "disk", "cylinder"})) {
                lights =
                    double(mesh->triangles.size()) / (statement.type == "bilinearmesh" ? 2 : 1);
            }
            if (lights > 1)
                builder_.warn(statement.place,
                              "the power of a mesh's triangles is spread evenly over its area");
            radiance.factor *=
                float(std::min(lights / (std::numbers::pi * area_of(shape.geometry)), 1e30));
            if (!is_finite(radiance.factor))
                statement.place.fail("the light is too small for its power");
        }
        shape.emits_both_sides = pending.light->two_sided;
    }
    shapes.push_back(std::move(shape));
}

}  // namespace rekindle::pbrt
