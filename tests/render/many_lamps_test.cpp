// Images of scenes that have a light tree. `SameBytes` renders many-lamps.xml too.
#include "scene/fixtures.h"
#include "scene/near_lights.h"

namespace rekindle::test {
namespace {

/// A floor under `side` × `side` lamps, a unit apart. The camera sees the middle few.
SceneDescription under_lamps(int side) {
    SceneDescription scene;
    const MaterialId matte = scene.add(DiffuseMaterial{});
    scene.shapes = {{make_rectangle(at({}, 10) * Transform::rotate({1, 0, 0}, -90)), matte}};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Vec3d place{column - (side - 1) / 2.0, 0.5, row - (side - 1) / 2.0};
            scene.shapes.push_back(
                {make_rectangle(at(place, 0.025) * Transform::rotate({1, 0, 0}, 90)), matte,
                 uniform(400)});
        }
    }
    scene.cameras.push_back(look_at_camera({0, 4, 0.01}, {}, {0, 1, 0}, 45));
    return scene;
}

bool has_light_tree(const CompiledScene& scene) {
    return has_any(scene.features(), feature::light_tree);
}

class ManyLamps : public DeviceTest {};
RK_ON_EACH_DEVICE(ManyLamps);

TEST_P(ManyLamps, AddLittleErrorWhereTheyGiveLittleLight) {
    const auto squared_error = [&](int side) {
        Options options = sized(48, 48, 16);
        options.max_depth = 2;
        const Noise noise = TestScene(device(), under_lamps(side)).render(options).report.noise;
        return std::pow(noise.level.value_or(0), 2);
    };
    const double few = squared_error(10);
    EXPECT_LT(few, 0.15 * 0.15);
    EXPECT_LT(squared_error(100), 1.5 * few);
}

/// Every ray hits a lamp, so this weighs the two strategies against each other everywhere.
TEST_P(ManyLamps, ThatTileAFurnaceGiveItsClosedForm) {
    SceneDescription scene;
    const MaterialId matte = scene.add(DiffuseMaterial{uniform(0.5F)});
    const std::array<std::pair<Vec3d, double>, 6> turns{{{{0, 1, 0}, 0},
                                                         {{0, 1, 0}, 90},
                                                         {{0, 1, 0}, 180},
                                                         {{0, 1, 0}, 270},
                                                         {{1, 0, 0}, 90},
                                                         {{1, 0, 0}, 270}}};
    for (const auto& [axis, degrees] : turns) {
        for (const double y : {-2, 0, 2}) {
            for (const double x : {-2, 0, 2}) {
                scene.shapes.push_back(
                    {make_rectangle(Transform::rotate(axis, degrees) * at({x, y, -3})), matte,
                     uniform(0.5F)});
            }
        }
    }
    scene.cameras.push_back(look_at_camera({0.3, 0.2, 0}, {1, 1, 1}, {0, 1, 0}, 110));
    const TestScene stage(device(), scene);
    ASSERT_TRUE(has_light_tree(stage.scene));
    EXPECT_NEAR(mean(stage.render(sized(24, 24, 128)).image), 1, 0.003);
}

/// Light adds up, and with half of its lamps dark the scene chooses among them by power alone.
TEST_P(ManyLamps, GiveTheSumOfWhatTheirHalvesGiveWithoutATree) {
    const SceneDescription whole = load_scene(source_path("tests/scenes/many-lamps.xml"));
    const auto brightness = [&](SceneDescription scene, bool with_tree) {
        scene.settings.hide_emitters = true;
        const TestScene stage(device(), scene);
        EXPECT_EQ(has_light_tree(stage.scene), with_tree);
        return mean(stage.render(sized(24, 16, 256)).image);
    };
    SceneDescription with_surfaces = whole;
    with_surfaces.lights.clear();
    SceneDescription with_points = whole;
    with_points.sky.reset();
    for (Shape& shape : with_points.shapes) {
        if (shape.radiance) shape.radiance = uniform(0);
    }
    const double flat = brightness(with_surfaces, false) + brightness(with_points, false);
    EXPECT_NEAR(brightness(whole, true) / flat, 1, 0.01);
}

TEST_P(ManyLamps, AfterEditsGiveTheBytesOfAFreshScene) {
    Scene scene(under_lamps(5));
    CompiledScene compiled(device(), scene);
    const auto expect_fresh = [&](bool with_tree) {
        compiled.update(scene);
        EXPECT_EQ(has_light_tree(compiled), with_tree);
        EXPECT_TRUE(
            same_bytes(small_image(compiled, scene), fresh_image(device(), scene.description())));
    };
    for (uint32_t lamps = 25; lamps < least_lamps_for_tree; ++lamps) {
        if (lamps + 1 == least_lamps_for_tree) expect_fresh(false);
        scene.add_light(PointLight{{0.1 * lamps - 3, 1, 0.3}});
    }
    expect_fresh(true);
    scene.set_transform(ObjectHandle{9}, at({0.2, 0.4, 0}));
    expect_fresh(true);
    scene.set_emission(ObjectHandle{14}, uniform(4000));
    scene.set_sky(Sky{});
    expect_fresh(true);
    scene.set_visible(ObjectHandle{4}, false);
    expect_fresh(false);
    scene.set_visible(ObjectHandle{4}, true);
    expect_fresh(true);
}

}  // namespace
}  // namespace rekindle::test
