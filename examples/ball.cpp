// Builds a scene in memory, renders it, edits it and renders it again.
#include <rekindle/rekindle.h>

#include <iostream>

namespace rk = rekindle;

int main() try {
    rk::Scene scene;
    const auto grey = scene.add_material(rk::DiffuseMaterial{});
    const auto paint = scene.add_material(rk::PlasticMaterial{});
    scene.set_colour(paint, {0.8F, 0.1F, 0.1F});
    rk::Mesh floor;
    floor.positions = {{-9, -1, 9}, {9, -1, 9}, {9, -1, -9}, {-9, -1, -9}};
    floor.triangles = {{0, 1, 2}, {0, 2, 3}};
    scene.add_mesh(floor, grey);
    const auto ball = scene.add_shape({rk::Sphere{}, paint.id});
    scene.set_sky(rk::Sky{.radiance = {0.9F, 0.95F, 1}});

    rk::Options options;
    options.size = {160, 120};
    options.spp = 32;
    options.look_at = {.eye = {0, 1.5, 7}, .target = {0, 0, 0}};

    rk::Renderer renderer;  // on the GPU, if there is one
    renderer.render(scene, options).save("red.png");

    scene.set_transform(ball, rk::Transform::translate({1, 0.5, 0}));
    scene.set_colour(paint, {0.1F, 0.2F, 0.8F});
    const rk::Result blue = renderer.render(scene, options);
    blue.save("blue.png");
    std::cout << blue.summary() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
