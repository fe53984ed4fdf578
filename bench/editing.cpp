// Times edits of scenes of a million triangles, and prints JSON.
//
//     bench_editing [DEVICE]
//
// Each time covers the edit, the update of the compiled scene, and a wait for the device.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numbers>

#include "core/stopwatch.h"
#include "scene/compiled_scene.h"

namespace rekindle {
namespace {

/// A knobbly ring of 2·cells² triangles, with normals.
Mesh ring(uint32_t cells, const Transform& to_world) {
    Mesh mesh;
    const auto corner = [&](uint32_t i, uint32_t j) { return i % cells * cells + j % cells; };
    for (uint32_t i = 0; i < cells; ++i) {
        for (uint32_t j = 0; j < cells; ++j) {
            const double around = 2 * std::numbers::pi * i / cells;
            const double across = 2 * std::numbers::pi * j / cells;
            const double tube = 0.3 + 0.05 * std::sin(7 * around) * std::sin(3 * across);
            const double radius = 1 + tube * std::cos(across);
            mesh.positions.push_back(to_world.point(
                {radius * std::cos(around), tube * std::sin(across), radius * std::sin(around)}));
            mesh.triangles.push_back({corner(i, j), corner(i, j + 1), corner(i + 1, j)});
            mesh.triangles.push_back({corner(i + 1, j), corner(i, j + 1), corner(i + 1, j + 1)});
        }
    }
    smooth_normals(mesh);
    return mesh;
}

/// Rings with a material each, and then a lamp. The first ring may be finer than the others.
SceneDescription rings(uint32_t count, uint32_t cells, uint32_t first_cells) {
    SceneDescription scene;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t row = i / 20;
        const Transform place = Transform::translate({3.0 * (i % 20), 0, 3.0 * row});
        scene.shapes.push_back(
            {ring(i == 0 ? first_cells : cells, place), scene.add(DiffuseMaterial{})});
    }
    scene.shapes.push_back({make_cube(Transform::translate({30, 20, 10})), 0, uniform(50)});
    scene.lights.emplace_back(PointLight{{0, 20, 0}});
    scene.sky = Sky{.map = 0};
    scene.bitmaps.push_back({1024, 512, 1, std::vector<float>(size_t{1024} * 512, 1)});
    return scene;
}

/// `repeats` runs of step(0), step(1) and so on, as JSON.
std::string time_steps(Device& device, int repeats, const std::function<void(int)>& step) {
    std::vector<double> times;
    for (int i = 0; i < repeats; ++i) {
        const Stopwatch clock;
        step(i);
        device.wait();
        times.push_back(1000 * clock.seconds());
    }
    std::ranges::sort(times);
    return fmt::format(R"({{"median_ms": {:.3f}, "worst_ms": {:.3f}, "runs": {}}})",
                       times[times.size() / 2], times.back(), repeats);
}

/// Moves and hides `fixed` objects that have not been moved before, from the first on.
std::string measure(Device& device, SceneDescription description, int fixed) {
    constexpr int repeats = 21;
    Scene scene(std::move(description));
    const std::vector<ObjectHandle> objects = scene.objects();
    std::optional<CompiledScene> compiled;
    const std::string build = time_steps(device, 3, [&](int) { compiled.emplace(device, scene); });
    std::string json =
        fmt::format("{{\n    \"triangles\": {},\n    \"objects\": {},\n    \"full_build\": {}",
                    compiled->primitive_count(), objects.size(), build);
    const auto time_edit = [&](const char* name, int runs, const std::function<void(int)>& edit) {
        json += fmt::format(",\n    \"{}\": {}", name, time_steps(device, runs, [&](int i) {
                                edit(i);
                                compiled->update(scene);
                            }));
    };
    const auto lift = [](int i) { return Transform::translate({0, 0.1 * (i + 1), 0}); };
    const auto level = [](int i) { return float(i + 1) / (repeats + 1); };
    time_edit("first_move", fixed, [&](int i) { scene.set_transform(objects[i], lift(i)); });
    time_edit("later_move", repeats, [&](int i) { scene.set_transform(objects[0], lift(i + 1)); });
    time_edit("colour", repeats, [&](int i) { scene.set_colour({0}, {level(i), 0.5F, 0.5F}); });
    time_edit("roughness", repeats, [&](int i) { scene.set_roughness({0}, level(i)); });
    time_edit("hide_or_show_moved", repeats,
              [&](int i) { scene.set_visible(objects[0], i % 2 == 1); });
    scene.set_visible(objects[0], true);
    compiled->update(scene);
    time_edit("hide", repeats, [&](int i) { scene.set_visible(objects[fixed + i], false); });
    time_edit("show", repeats, [&](int i) { scene.set_visible(objects[fixed + i], true); });
    time_edit("move_lamp", repeats, [&](int i) { scene.set_transform(objects.back(), lift(i)); });
    time_edit("light", repeats,
              [&](int i) { scene.set_light(scene.lights()[0], PointLight{{0, 20.0 + i, 0}}); });
    time_edit("turn_sky", repeats,
              [&](int i) { scene.set_sky(Sky{{1, 1, 1}, 0, Transform::rotate({0, 1, 0}, i)}); });
    return json + "\n  }";
}

}  // namespace
}  // namespace rekindle

int main(int argc, char** argv) try {
    using namespace rekindle;
    const std::unique_ptr<Device> device = open_device(argc > 1 ? argv[1] : "auto");
    const std::string many = measure(*device, rings(200, 50, 50), 21);
    const std::string few = measure(*device, rings(51, 100, 100), 21);
    const std::string one = measure(*device, rings(51, 32, 672), 1);
    fmt::print(
        "{{\n  \"device\": \"{}\",\n  \"many_objects\": {},\n  \"few_objects\": {},\n"
        "  \"one_large_object\": {}\n}}\n",
        device->info().name, many, few, one);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
