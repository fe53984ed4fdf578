// What each edit does to the image, and what a pick finds.
#include "replay/pick.h"
#include "scene/fixtures.h"
#include "scene/framing.h"

namespace rekindle::test {
namespace {

class Editing : public DeviceTest {
protected:
    Image image(uint32_t spp = 2) {
        if (!compiled) compiled.emplace(device(), scene);
        compiled->update(scene);
        return small_image(*compiled, scene, spp);
    }

    /// `yard`, in the space that the edited scene has kept.
    SceneDescription unedited() const {
        SceneDescription description = yard();
        description.space = scene.description().space;
        return description;
    }

    /// From 10 units in front of the point.
    std::optional<Pick> pick_towards(Vec3d point) {
        image(1);
        return pick(*compiled, look_at_camera(point + Vec3d{0, 0, 10}, point), 64, 48,
                    {0.5F, 0.5F});
    }

    Scene scene{yard()};
    std::optional<CompiledScene> compiled;
};
RK_ON_EACH_DEVICE(Editing);

TEST_P(Editing, AHiddenObjectIsAsIfItWereNotThere) {
    const Image whole = image();
    for (const ObjectHandle object : {crate, lamp, left_ball}) {
        SceneDescription without = unedited();
        if (object == left_ball) {
            without.instances.erase(without.instances.begin());
        } else {
            without.shapes.erase(without.shapes.begin() + object.id - 1);
        }
        scene.set_visible(object, false);
        EXPECT_FALSE(same_bytes(image(), whole));
        EXPECT_TRUE(same_bytes(image(), fresh_image(device(), without)));
        scene.set_visible(object, true);
        EXPECT_TRUE(same_bytes(image(), whole));
    }
    EXPECT_EQ(compiled->full_builds(), 1);
}

TEST_P(Editing, AMovedObjectMatchesOnePlacedThere) {
    const Image before = image(8);
    const Transform move = Transform::translate({1, 0.5, 3}) * Transform::rotate({0, 1, 0}, 30);
    SceneDescription placed = unedited();
    for (const ObjectHandle object : {crate, lamp}) {
        scene.set_transform(object, at({-1, 0, 0}));
        image();
        scene.set_transform(object, move);
        EXPECT_EQ(scene.transform(object), move);
        transform_mesh(std::get<Mesh>(placed.shapes[object.id - 1].geometry), move);
    }
    const Image expected = fresh_image(device(), placed, 8);
    EXPECT_LT(relative_difference(image(8), expected), 1e-3);
    EXPECT_GT(relative_difference(before, expected), 0.1);
    EXPECT_EQ(compiled->full_builds(), 1);
}

TEST_P(Editing, AModelIsOneObjectThatLooksAsItDoesAlone) {
    Scene alone = lantern();
    alone.add_camera(look_at_camera({0, 1, 3}, {}));
    alone.set_sky(Sky{});
    scene = Scene();
    scene.add_texture(CheckerboardTexture{});  // so that all of the model's indices must change
    scene.add_bitmap({1, 1, 1, std::vector<float>{1}});
    scene.add_material(ConductorMaterial{});
    scene.add_camera(look_at_camera({50, 1, 3}, {50, 0, 0}));
    scene.set_sky(Sky{});
    const ObjectHandle model = scene.add_model(alone, at({50, 0, 0}));
    EXPECT_EQ(scene.objects(), std::vector{model});
    const Image expected = fresh_image(device(), alone.description(), 8);
    EXPECT_LT(relative_difference(image(8), expected), 1e-3);

    scene.set_transform(model, at({0, 2, 0}));
    scene.set_camera({0}, look_at_camera({0, 3, 3}, {0, 2, 0}));
    EXPECT_LT(relative_difference(image(8), expected), 1e-3);
    EXPECT_EQ(pick_towards({0, 2, 0}).value().object, model);
    EXPECT_EQ(pick_towards({0, 2.6, 0}).value().object, model);
}

TEST_P(Editing, AnUpdateSaysWhetherAnythingChanged) {
    const Image first = image();
    EXPECT_FALSE(compiled->update(scene));
    scene.add_camera(front_camera());
    EXPECT_FALSE(compiled->update(scene));
    EXPECT_TRUE(compiled->update(scene, {.albedo_scale = 0.5F}));
    EXPECT_TRUE(same_bytes(small_image(*compiled, scene),
                           small_image(CompiledScene(device(), yard(), {0.5F}), scene)));
    EXPECT_TRUE(same_bytes(image(), first));
    EXPECT_EQ(compiled->full_builds(), 1);

    scene = Scene(yard(3));  // at the same address
    compiled->update(scene);
    scene = Scene(yard(4));  // and with as few edits
    EXPECT_TRUE(same_bytes(image(), fresh_image(device(), yard(4))));
}

TEST_P(Editing, ManySmallTreesRenderAsOne) {
    image();
    for (int i = 0; i < 90; ++i) {
        const ObjectHandle added = scene.add_mesh(make_rectangle(at({}, 0.2)), {1});
        scene.set_transform(added, at({0.5 * (i % 10) - 2.5, 0.03 * i, 0.01 * i}));
        compiled->update(scene);
    }
    EXPECT_EQ(compiled->full_builds(), 1);
    EXPECT_TRUE(same_bytes(image(), fresh_image(device(), scene.description())));
}

TEST_P(Editing, AnEmptySceneCanBeFilledAndEmptiedAgain) {
    scene = Scene();
    scene.add_camera(front_camera());
    scene.set_sky(Sky{});
    EXPECT_EQ(mean(image()), 1);
    const ObjectHandle cube = scene.add_mesh(make_cube(), scene.add_material(DiffuseMaterial{}));
    EXPECT_LT(mean(image()), 0.97);
    scene.remove(cube);
    EXPECT_EQ(mean(image()), 1);
}

TEST_P(Editing, APickNamesTheObjectItsMaterialAndItsDepth) {
    const Pick cube = pick_towards({0.1, 0.5, 0}).value();
    EXPECT_EQ(cube.object, crate);
    EXPECT_EQ(cube.material, MaterialHandle{1});
    EXPECT_NEAR(cube.depth, 9.5, 1e-4);
    EXPECT_EQ(pick_towards({2, 0.5, 0}).value().object, right_ball);
    EXPECT_FALSE(pick_towards({0, 5, 0}));

    // Off the axis, the depth is still along it. The image's x runs to the right and its y down.
    const auto across = float(0.5 / std::tan(radians(20)) / 9.75);
    const Pick aside = pick(*compiled, look_at_camera({0, 0, 10}, {}), 50, 50,
                            {0.5F + across, 0.5F - 2.2F * across})
                           .value();
    EXPECT_EQ(aside.object, lamp);
    EXPECT_NEAR(aside.depth, 9.75, 1e-4);

    scene.remove(left_ball);
    scene.set_transform(crate, at({0, 4.5, 1}));
    EXPECT_EQ(pick_towards({2, 0.5, 0}).value().object, right_ball);
    EXPECT_EQ(pick_towards({0, 5, 0}).value().object, crate);
    EXPECT_EQ(pick_towards({1, 2.2, 0}).value().object, lamp);
}

TEST_P(Editing, APickLooksThroughWhatTheCameraDoes) {
    const Transform facing_away = at({0, 0, 3}, 4) * Transform::rotate({0, 1, 0}, 180);
    scene.add_mesh(make_rectangle(facing_away), scene.add_material(CulledMaterial{0}));
    scene.add_mesh(make_rectangle(at({0, 0, 4}, 4)),
                   scene.add_material(MaskMaterial{0, uniform(0.1F)}));
    const Pick found = pick_towards({0.1, 0.5, 0}).value();
    EXPECT_EQ(found.object, crate);
    EXPECT_NEAR(found.depth, 9.5, 1e-3);
}

TEST(SceneBounds, FollowEdits) {
    Scene scene(yard());
    scene.set_visible(ground, false);
    scene.remove(left_ball);
    scene.set_transform(crate, at({0, 10, 0}, 2));
    EXPECT_EQ(scene.bounds(crate)->low, (Vec3d{-1, 10, -1}));
    EXPECT_EQ(scene.bounds()->low, (Vec3d{-1, 0, -1}));
    EXPECT_EQ(scene.bounds()->high, (Vec3d{2.5, 12, 1}));
    EXPECT_EQ(extent_of(scene.description()).size, scene.bounds()->size());
    EXPECT_TRUE(scene.bounds(ground));
    EXPECT_FALSE(Scene().bounds());
}

TEST(PinnedSpace, StaysThroughSmallEditsAndFollowsLargeOnes) {
    Scene scene(yard());
    const SpacePin loaded = scene.description().space.value();
    scene.set_transform(crate, at({40, 0, 0}));
    scene.remove(lamp);
    EXPECT_EQ(scene.description().space, loaded);
    scene.refit();
    EXPECT_LT(scene.description().space->scale, loaded.scale);
    scene.set_transform(crate, at({1e100, 0, 0}));
    EXPECT_LT(scene.description().space->scale, 1e-97);

    Scene built;  // of microns, in map coordinates
    built.add_mesh(make_cube(at({5e6, 0, 0}, 1e-6)), built.add_material(DiffuseMaterial{}));
    EXPECT_NEAR(built.description().space->centre.x, 5e6, 1e-5);
    EXPECT_GT(built.description().space->scale, 1e7);
}

}  // namespace
}  // namespace rekindle::test
