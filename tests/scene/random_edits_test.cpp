// Whatever the edits, a scene that followed them renders as one that is built afresh.
#include "bvh/geometry.h"
#include "scene/fixtures.h"

namespace rekindle::test {
namespace {

class RandomEditor {
public:
    RandomEditor(Scene& scene, uint32_t seed) : scene_(scene), dice_(seed) {
        const BitmapHandle bitmap = scene.add_bitmap(noise());
        textures_ = {scene.add_texture(BitmapTexture{bitmap.id}),
                     scene.add_texture(CheckerboardTexture{}),
                     scene.add_texture(VertexColourTexture{})};
        for (int i = 0; i < 4; ++i) materials_.push_back(scene.add_material(leaf()));
    }

    void edit() {
        const std::vector<ObjectHandle> objects = scene_.objects();
        // The ground is mostly left alone, since an edit of it rebuilds everything.
        const int spared = objects.size() > 1 && dice_.below(40) > 0 ? 1 : 0;
        const int kind = objects.empty() ? 0 : dice_.below(20);
        if (kind < 3) return void(scene_.add_shape(shape()));
        const ObjectHandle object = objects[spared + dice_.below(int(objects.size()) - spared)];
        switch (kind) {
            case 3: return void(scene_.add_model(model_, place()));
            case 4:
            case 5: return scene_.remove(object);
            case 6:
            case 7:
            case 8: return scene_.set_visible(object, !scene_.visible(object));
            case 9: return scene_.set_emission(object, emission(2));
            case 10: return scene_.assign_material(object, any(materials_));
            case 11: return scene_.set_material(any(materials_), leaf());
            case 12: return scene_.set_colour(scene_.materials_of(object)[0], colour());
            case 13: return edit_lighting();
            case 14: return scene_.set_transform(object, Transform::scale({1, 0, 1}));
            default: return scene_.set_transform(object, place());
        }
    }

private:
    template <class T>
    T any(const std::vector<T>& list) {
        return list[dice_.below(int(list.size()))];
    }

    Rgb colour() { return abs(dice_.point()); }

    Parameter paint() {
        if (dice_.below(2) == 0) return {colour()};
        return {colour(), any(textures_).id};
    }

    std::optional<Parameter> emission(int one_in) {
        return dice_.below(one_in) == 0 ? std::optional(paint()) : std::nullopt;
    }

    Bitmap noise() {
        std::vector<float> values(size_t{4} * 3 * 3);
        for (float& value : values) value = dice_.between(0, 1);
        return {4, 3, 3, values};
    }

    MaterialDescription leaf() {
        switch (dice_.below(4)) {
            case 0: return ConductorMaterial{.specular_reflectance = paint()};
            case 1: return PrincipledMaterial{.base_color = paint()};
            default: return DiffuseMaterial{paint()};
        }
    }

    /// Half of them are one of two places, so that surfaces coincide and ties must be broken.
    Transform place() {
        if (dice_.below(2) == 0) return at({double(dice_.below(2)), 1, 2});
        const Transform turn =
            Transform::rotate(to_double(dice_.direction()), dice_.between(0, 360));
        const Vec3d where = to_double(dice_.point() * 2) + Vec3d{0, 1, 0};
        return at(where, dice_.below(8) == 0 ? -0.7 : 0.7) * turn;
    }

    Shape shape() {
        const Transform where = dice_.below(2) == 0 ? Transform{} : place();
        Shape shape{make_cube(where), any(materials_).id, emission(4)};
        switch (dice_.below(8)) {
            case 0: shape.geometry = Sphere{where}; break;
            case 1: shape.geometry = Disk{where}; break;
            case 2: shape.geometry = Cylinder{where}; break;
            case 3: shape.geometry = wavy_sheet(3, where); break;
            case 4: shape.geometry = dice_.below(4) == 0 ? Mesh{} : wavy_sheet(1, where); break;
            default: break;
        }
        return shape;
    }

    void edit_lighting() {
        const std::vector<LightHandle> lights = scene_.lights();
        switch (dice_.below(lights.empty() ? 5 : 7)) {
            case 0: return void(scene_.add_light(PointLight{{0, 4, 2}, colour() * 9}));
            case 1: return scene_.set_sky({colour()}, noise());
            case 2: return scene_.set_sky(std::nullopt);
            case 3: return scene_.set_sky(Sky{colour(), 0, place()});
            case 4: return scene_.set_bitmap({0}, noise());
            case 5: return scene_.set_light(any(lights), DirectionalLight{{1, -2, 0}, colour()});
            default: return scene_.remove(any(lights));
        }
    }

    Scene& scene_;
    Dice dice_;
    Scene model_ = lantern();
    std::vector<TextureHandle> textures_;
    std::vector<MaterialHandle> materials_;
};

class RandomEdits : public DeviceTest {};
RK_ON_EACH_DEVICE(RandomEdits);

TEST_P(RandomEdits, GiveTheBytesOfAFreshBuild) {
    constexpr int seeds = 6;
    constexpr int steps = 50;
    uint64_t full_builds = 0;
    for (uint32_t seed = 0; seed < seeds; ++seed) {
        Scene scene(yard(16));
        RandomEditor editor(scene, seed);
        CompiledScene eager(device(), scene);
        CompiledScene lazy(device(), scene);  // takes several edits at once
        for (int step = 1; step <= steps; ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            try {
                editor.edit();
            } catch (const InputError& error) {
                ASSERT_NE(std::string(error.what()).find("press a sphere"), std::string::npos);
            }
            const Scene rebuilt(scene.description());
            const CompiledScene fresh(device(), rebuilt);
            const Image expected = small_image(fresh, rebuilt, 1);
            for (CompiledScene* follower : {&eager, &lazy}) {
                if (follower == &lazy && step % 5 != 0) continue;
                follower->update(scene);
                ASSERT_TRUE(same_bytes(small_image(*follower, scene, 1), expected));
                ASSERT_EQ(follower->features(), fresh.features());
                ASSERT_EQ(follower->primitive_count(), fresh.primitive_count());
                ASSERT_EQ(follower->too_small_count(), fresh.too_small_count());
            }
        }
        full_builds += eager.full_builds();
    }
    EXPECT_LT(full_builds, seeds * steps / 5) << "most edits must take the short way";
}

TEST_P(RandomEdits, AtAnyScaleAreRefusedOrGiveTheBytesOfAFreshBuild) {
    Dice dice(1);
    const auto magnitude = [&] {
        const int most = std::array{2, 12, 40, 305}[dice.below(4)];
        return std::pow(10.0, dice.below(2 * most) - most);
    };
    const auto wild = [&] {
        const double size = magnitude();
        const Vec3d sizes{size, dice.below(4) == 0 ? magnitude() : size, size};
        return Transform::translate(to_double(dice.point()) * magnitude()) *
               Transform::scale(sizes);
    };
    int accepted = 0;
    for (int round = 0; round < 40; ++round) {
        Scene scene(yard(6));
        CompiledScene compiled(device(), scene);
        for (int step = 0; step < 6; ++step) {
            const std::vector<ObjectHandle> objects = scene.objects();
            const ObjectHandle object = objects[dice.below(int(objects.size()))];
            try {
                switch (dice.below(7)) {
                    case 0: scene.add_shape({Sphere{wild()}, 0}); break;
                    case 1: scene.add_shape({Cylinder{wild()}, 0, uniform(1e30F)}); break;
                    case 2: scene.add_mesh(make_cube(wild()), {0}); break;
                    case 3: scene.add_model(scene, wild()); break;
                    case 4: scene.set_visible(object, !scene.visible(object)); break;
                    default: scene.set_transform(object, wild());
                }
            } catch (const InputError&) {
                continue;
            }
            ++accepted;
            compiled.update(scene);
            ASSERT_TRUE(same_bytes(small_image(compiled, scene, 1),
                                   fresh_image(device(), scene.description(), 1)))
                << "round " << round << ", step " << step;
        }
    }
    EXPECT_GT(accepted, 150);
}

}  // namespace
}  // namespace rekindle::test
