// Small scenes and small images for the tests of editing.
#pragma once

#include "rekindle/scene.h"
#include "render/rendering.h"
#include "scene/compiled_scene.h"

namespace rekindle::test {

inline CameraDescription front_camera() { return look_at_camera({0, 3, 9}, {0, 0.5, 0}); }

/// From the scene's first camera.
inline Image small_image(const CompiledScene& compiled, const Scene& scene, uint32_t spp = 2) {
    Options options = sized(32, 24, spp);
    options.scheduler = "megakernel";
    RenderSession session(compiled, resolve_settings(scene.description(), options));
    session.render(spp);
    return session.image();
}

inline Image fresh_image(Device& device, const SceneDescription& description, uint32_t spp = 2) {
    const Scene scene(description);
    return small_image(CompiledScene(device, scene), scene, spp);
}

/// The mean difference of two images, over their mean.
inline double relative_difference(const Image& a, const Image& b) {
    double total = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i) total += sum(abs(a.pixels[i] - b.pixels[i]));
    return total / (3 * double(a.pixels.size()) * mean(b));
}

/// A wavy square from −1 to 1 that faces +y, of 2·cells² triangles with every attribute.
inline Mesh wavy_sheet(uint32_t cells, const Transform& to_world = {}) {
    Mesh mesh;
    for (uint32_t row = 0; row <= cells; ++row) {
        for (uint32_t column = 0; column <= cells; ++column) {
            const Vec2 uv{float(column) / float(cells), float(row) / float(cells)};
            mesh.positions.push_back(
                {2 * uv.x - 1, 0.03 * std::sin(9 * uv.x + 5 * uv.y), 2 * uv.y - 1});
            mesh.uvs.push_back(uv);
            mesh.colours.push_back({uv.x, uv.y, 0.5F});
            if (row == cells || column == cells) continue;
            const uint32_t corner = row * (cells + 1) + column;
            mesh.triangles.push_back({corner, corner + cells + 1, corner + 1});
            mesh.triangles.push_back({corner + 1, corner + cells + 1, corner + cells + 2});
        }
    }
    smooth_normals(mesh);
    transform_mesh(mesh, to_world);
    return mesh;
}

inline Transform at(Vec3d place, double size = 1) {
    return Transform::translate(place) * Transform::scale({size, size, size});
}

/// The objects of `yard`.
inline constexpr ObjectHandle ground{1}, crate{2}, lamp{3}, left_ball{4}, right_ball{5};

/// A ground that has most of the triangles, a cube, a lamp, and two instances of a ball.
inline SceneDescription yard(uint32_t ground_cells = 24) {
    SceneDescription scene;
    const MaterialId grey = scene.add(DiffuseMaterial{});
    const MaterialId red = scene.add(DiffuseMaterial{{{0.8F, 0.1F, 0.1F}}});
    scene.shapes = {{wavy_sheet(ground_cells, at({0, -0.3, 0}, 5)), grey},
                    {make_cube(at({0, 0.5, 0}, 0.5)), red},
                    {make_cube(at({1, 2.2, 0}, 0.25)), grey, uniform(20)}};
    scene.groups.push_back({{{Sphere{at({}, 0.5)}, red}}});
    scene.instances = {{0, at({-2, 0.5, 0})}, {0, at({2, 0.5, 0})}};
    scene.sky = Sky{{0.2F, 0.2F, 0.3F}};
    scene.cameras.push_back(front_camera());
    return scene;
}

/// A scene with a texture, a wrapped material, a glowing shape and instances of its own.
inline Scene lantern() {
    SceneDescription scene;
    scene.bitmaps.push_back({2, 1, 3, std::vector<uint8_t>{250, 20, 20, 20, 250, 20}});
    const MaterialId paint = scene.add(DiffuseMaterial{{.texture = scene.add(BitmapTexture{})}});
    const MaterialId both = scene.add(TwoSidedMaterial{paint, paint});
    scene.shapes = {{make_cube(at({}, 0.4)), both},
                    {make_cube(at({0, 0.6, 0}, 0.1)), paint, uniform(9)}};
    scene.groups.push_back({{{wavy_sheet(2, at({}, 0.3)), both}}});
    scene.instances = {{0, at({0.7, 0, 0})}, {0, at({-0.7, 0, 0})}};
    return Scene(scene);
}

}  // namespace rekindle::test
