// A large object keeps its triangles and its part of the scene's tree when it first moves.
#include "bvh/geometry.h"
#include "replay/pick.h"
#include "scene/fixtures.h"
#include "scene/group_pin.h"

namespace rekindle::test {
namespace {

constexpr uint32_t large = 64;
static_assert(size_t{2} * large * large >= least_pinned_triangles);

/// Two large sheets, one above the other, and a small lamp between them.
Scene bunk() {
    SceneDescription scene;
    const MaterialId paint = scene.add(DiffuseMaterial{{{0.2F, 0.6F, 0.8F}}});
    scene.shapes = {{wavy_sheet(large), paint},
                    {make_cube(at({0, 0.3, 0}, 0.05)), paint, uniform(30)},
                    {wavy_sheet(large, at({0.5, 0.6, 0}, 0.5)), paint}};
    return Scene(scene);
}

class LargeObjects : public DeviceTest {};
RK_ON_EACH_DEVICE(LargeObjects);

TEST_P(LargeObjects, MoveToWhereTheyWouldHaveBeenPut) {
    const Transform wanted = at({0.5, 1, 3}, 1.5) * Transform::rotate({1, 0, 0}, 40);
    Scene placed(yard());
    placed.add_model(bunk(), wanted);
    const Image expected = fresh_image(device(), placed.description(), 8);

    for (const double size : {0.7, -0.7}) {
        Scene scene(yard());
        const ObjectHandle model =
            scene.add_model(bunk(), at({-1, 1, 0}, size) * Transform::rotate({1, 2, 3}, 70));
        CompiledScene compiled(device(), scene);
        EXPECT_GT(relative_difference(small_image(compiled, scene, 8), expected), 0.1);
        scene.set_transform(model, wanted);
        compiled.update(scene);
        EXPECT_EQ(compiled.full_builds(), 1);
        EXPECT_LT(relative_difference(small_image(compiled, scene, 8), expected), 1e-3) << size;
        const CameraDescription above = look_at_camera({0.4, 9, 3}, {0.4, 0, 2.9});
        EXPECT_EQ(pick(compiled, above, 8, 8, {0.5F, 0.5F}).value().object, model);
    }
}

TEST_P(LargeObjects, GiveTheBytesOfAFreshBuildAfterRandomEdits) {
    Dice dice(3);
    const Scene model = bunk();
    const auto place = [&] {
        return at(to_double(dice.point()) + Vec3d{0, 1, 1}, dice.below(4) == 0 ? -1 : 1) *
               Transform::rotate(to_double(dice.direction()), dice.between(0, 360));
    };
    int pins = 0;
    for (int round = 0; round < 5; ++round) {
        Scene scene(yard(large));
        const std::array objects{ground, crate, scene.add_model(model, place()),
                                 scene.add_mesh(wavy_sheet(large, place()), {1})};
        const MaterialHandle textured = scene.add_material(
            DiffuseMaterial{{.texture = scene.add_texture(CheckerboardTexture{}).id}});
        CompiledScene eager(device(), scene);
        CompiledScene lazy(device(), scene);  // takes several edits at once
        for (int step = 1; step <= 6; ++step) {
            const ObjectHandle object = objects[dice.below(objects.size())];
            switch (dice.below(12)) {
                case 0: scene.set_visible(object, !scene.visible(object)); break;
                case 1: scene.set_emission(object, std::nullopt); break;
                case 2: scene.set_emission(object, uniform(0.5F)); break;
                case 3: scene.set_transform(object, Transform::scale({1, 0, 1})); break;
                case 4:
                case 5: scene.assign_material(object, textured); [[fallthrough]];
                default: scene.set_transform(object, place());
            }
            const Image expected = fresh_image(device(), scene.description(), 1);
            for (CompiledScene* follower : {&eager, &lazy}) {
                if (follower == &lazy && step % 3 != 0) continue;
                follower->update(scene);
                ASSERT_TRUE(same_bytes(small_image(*follower, scene, 1), expected))
                    << "round " << round << ", step " << step;
            }
        }
        for (const ShapeGroup& group : scene.description().groups) pins += int(bool(group.pin));
    }
    EXPECT_GE(pins, 6);
}

TEST_P(LargeObjects, ThatARendererStillSharesAreBuiltAgainOncePinned) {
    SceneDescription twins = yard();
    twins.groups[0].shapes = {{wavy_sheet(large, at({0.1, 0.2, 0.3})), 1}};
    Scene scene(twins);
    CompiledScene compiled(device(), scene);
    scene.remove(left_ball);
    scene.set_transform(right_ball, at({1, 0.7, 3}));
    ASSERT_TRUE(scene.description().groups[0].pin);
    compiled.update(scene);
    EXPECT_TRUE(
        same_bytes(small_image(compiled, scene), fresh_image(device(), scene.description())));
}

TEST_P(LargeObjects, ThatAreASmallPartMoveTooAndARefitUnpinsThem) {
    Scene scene(yard(3 * large));
    const ObjectHandle sheet = scene.add_mesh(wavy_sheet(large, at({0, 1, 2})), {1});
    CompiledScene compiled(device(), scene);
    const auto update = [&] {
        compiled.update(scene);
        return same_bytes(small_image(compiled, scene), fresh_image(device(), scene.description()));
    };
    scene.set_transform(sheet, at({1, 0.5, 0}));
    EXPECT_TRUE(update());
    EXPECT_EQ(compiled.full_builds(), 1);
    scene.refit();
    EXPECT_FALSE(scene.description().groups.back().pin);
    EXPECT_TRUE(update());
}

TEST(GroupPins, AreOnlyForWhatFloatsHoldWell) {
    const auto is_pinned = [](const Transform& stood) {
        Scene scene(yard(3 * large));
        scene.set_transform(scene.add_model(bunk(), stood), {});
        return scene.description().groups.back().pin.has_value();
    };
    EXPECT_TRUE(is_pinned(at({3, 0, 0}, 0.5)));
    EXPECT_FALSE(is_pinned(at({3, 0, 0}, 1e-3))) << "it would be coarse once it is enlarged";
    EXPECT_FALSE(is_pinned(Transform::scale({1, 1e-3, 1})));

    const auto is_kept = [](const GroupPin& pin) {
        SceneDescription scene = yard();
        scene.groups[0] = {{{wavy_sheet(large), 0}}, pin};
        return Scene(scene).description().groups[0].pin.has_value();
    };
    EXPECT_TRUE(is_kept({{{1, 0, 0}, 32}}));
    EXPECT_FALSE(is_kept({{{1e9, 0, 0}, 32}}));
    EXPECT_FALSE(is_kept({{{}, 32}, at({}, NAN)}));
    EXPECT_THROW(is_kept({{{}, 3}}), InputError);
}

}  // namespace
}  // namespace rekindle::test
