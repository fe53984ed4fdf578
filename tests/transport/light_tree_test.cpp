// The light tree's choice against its own probabilities, and which scenes get a tree.
#include <map>

#include "scene/compiled_scene.h"
#include "scene/near_lights.h"
#include "scene/shapes.h"
#include "support/chi_squared.h"
#include "transport/light.h"

namespace rekindle::test {
namespace {

Vec3d random_place(Uniform& random) {
    return {10 * random.next() - 5, 10 * random.next() - 5, 10 * random.next() - 5};
}

/// Lamps of every kind that face all ways, and whose powers are far apart. One is black.
SceneDescription random_lamps(Uniform& random, int count) {
    SceneDescription scene;
    scene.add(DiffuseMaterial{});
    for (int i = 0; i < count; ++i) {
        const Transform pose = Transform::translate(random_place(random)) *
                               Transform::rotate(random_place(random), 360 * random.next());
        const Transform place = pose * Transform::scale({0.2, 0.2, 0.2});
        const Parameter power = uniform(i == 7 ? 0 : std::exp(5 * random.next()));
        if (i % 6 == 0) scene.shapes.push_back({make_rectangle(place), 0, power});
        if (i % 6 == 1) scene.shapes.push_back({Sphere{place}, 0, power});
        if (i % 6 == 2) scene.shapes.push_back({Disk{place, i % 4 == 0}, 0, power});
        if (i % 6 == 3) scene.shapes.push_back({Cylinder{place}, 0, power});
        if (i % 6 == 4) scene.lights.emplace_back(PointLight{place.origin, power.factor});
        if (i % 6 == 5) scene.lights.emplace_back(SpotLight{pose, power, 1.0 + i, 1});
    }
    return scene;
}

class LightTrees : public testing::Test {
protected:
    /// The lights as one surface chooses among them.
    struct Chooser {
        const LightsView& lights;
        Vec3 point;
        Facing facing;

        /// `number` is below 2^31.
        LightChoice operator()(uint32_t number) const {
            return choose_light<feature::all>(lights, point, facing, number << 1);
        }

        /// Steps from the first number of each light to that of the next, which it finds by
        /// bisection. So the shares are counted, and owe nothing to the stated probabilities.
        std::map<uint32_t, double> shares() const {
            std::map<uint32_t, double> found;
            for (uint32_t start = 0; start < DiscreteView::total;) {
                const uint32_t light = (*this)(start).index;
                uint32_t end = DiscreteView::total;
                for (uint32_t last = start; end - last > 1;) {
                    const uint32_t middle = last + (end - last) / 2;
                    ((*this)(middle).index == light ? last : end) = middle;
                }
                EXPECT_FALSE(found.contains(light));
                found[light] = (end - start) * 0x1p-31;
                EXPECT_FLOAT_EQ((*this)(start).probability, float(found[light]));
                start = end;
            }
            return found;
        }
    };

    Chooser anywhere_in(const CompiledScene& scene) {
        return {scene.view().lights,
                scene.space().point(random_place(random)),
                {to_float(normalize(random_place(random))), random.next() < 0.5F}};
    }

    bool gets_a_tree(const SceneDescription& scene) {
        return has_any(CompiledScene(*cpu, scene).features(), feature::light_tree);
    }

    std::unique_ptr<Device> cpu = open_device("cpu");
    Uniform random{5};
};

TEST_F(LightTrees, GiveEveryLightItsStatedShareAndTheSharesSumToOne) {
    for (int round = 0; round < 12; ++round) {
        SceneDescription description = random_lamps(random, 33 + 9 * round);
        if (round % 2 == 0) description.sky = Sky{};
        if (round % 3 == 0) {
            description.lights.insert(description.lights.begin() + 2, DirectionalLight{});
        }
        const CompiledScene scene(*cpu, description);
        const LightsView& lights = scene.view().lights;
        ASSERT_GT(lights.tree.count, 0U);
        Chooser chooser = anywhere_in(scene);
        if (round % 4 == 1) chooser.point = lights.delta[0].position;
        if (round % 4 == 2) chooser.point = lights.area[0].primitive.a;

        const std::map<uint32_t, double> shares = chooser.shares();
        EXPECT_EQ(shares.size(), lights.area_count + lights.delta_count + lights.has_sky);
        EXPECT_EQ(shares.rbegin()->first, shares.size() - 1);
        double total = 0;
        for (const auto& [light, share] : shares) total += share;
        EXPECT_EQ(total, 1);
        if (lights.has_sky) {
            EXPECT_FLOAT_EQ(lights.choice.probability(lights.choice.count - 1),
                            float(shares.rbegin()->second));
        }
    }
}

TEST_F(LightTrees, ChooseAsOftenAsTheyStateAndLeaveAUniformRemainder) {
    constexpr int samples = 60'000;
    SceneDescription description = random_lamps(random, 90);
    description.sky = Sky{};
    const CompiledScene scene(*cpu, description);
    std::mt19937 numbers(2);
    for (int round = 0; round < 4; ++round) {
        const Chooser choose = anywhere_in(scene);
        std::vector<detail::Bin> bins;
        for (const auto& [light, share] : choose.shares()) bins.push_back({0, samples * share});
        std::vector<int> remainders(16);
        for (int i = 0; i < samples; ++i) {
            const LightChoice choice = choose(uint32_t(numbers() >> 1));
            bins.at(choice.index).observed += 1;
            ++remainders.at(size_t(16 * choice.remainder));
        }
        EXPECT_LT(detail::excess(bins), 4);
        EXPECT_TRUE(are_even(remainders));
    }
}

TEST_F(LightTrees, GiveBothSidesOfMisTheSameProbabilityWhateverTheNormal) {
    const CompiledScene scene(*cpu, random_lamps(random, 200));
    const LightsView& lights = scene.view().lights;
    int checked = 0;
    for (int round = 0; round < 2000; ++round) {
        const Chooser choose = anywhere_in(scene);
        const LightChoice choice = choose(uint32_t(random.next() * 0x1p31F));
        if (choice.index >= lights.area_count) continue;
        ASSERT_NEAR(lights.tree.nominal_probability(choice.index, choose.point) /
                        (choice.probability * choice.nominal_ratio),
                    1, 1e-6);
        ++checked;
    }
    EXPECT_GT(checked, 500);
}

TEST_F(LightTrees, ServeLightsThatCoincideOrLieEverCloser) {
    for (const double ratio : {1.0, 0.5}) {
        SceneDescription description;
        for (int i = 0; i < 100; ++i) {
            description.lights.emplace_back(PointLight{{std::pow(ratio, i), 0, 0}});
        }
        const CompiledScene scene(*cpu, description);
        const std::map<uint32_t, double> shares =
            Chooser{scene.view().lights, scene.space().point({0, 1000, 0}), {}}.shares();
        ASSERT_EQ(shares.size(), 100U);
        for (const auto& [light, share] : shares) EXPECT_NEAR(share, 0.01, 1e-4) << light;
    }
}

/// Squares side by side in one mesh, with no vertex in common.
Mesh row_of_squares(uint32_t count, double spacing) {
    Mesh row;
    for (uint32_t i = 0; i < count; ++i) {
        const Mesh one = make_rectangle(Transform::translate({spacing * i, 0, 0}));
        const auto first = uint32_t(row.positions.size());
        row.positions.insert(row.positions.end(), one.positions.begin(), one.positions.end());
        for (const auto& [a, b, c] : one.triangles) {
            row.triangles.push_back({first + a, first + b, first + c});
        }
    }
    return row;
}

TEST_F(LightTrees, AreForManySeparateLampsHoweverTheFileGroupsThem) {
    const auto lit_by = [](const Mesh& mesh, float radiance = 1) {
        SceneDescription scene;
        scene.shapes = {{mesh, scene.add(DiffuseMaterial{}), uniform(radiance)}};
        return scene;
    };
    EXPECT_TRUE(gets_a_tree(lit_by(row_of_squares(least_lamps_for_tree, 3))));
    EXPECT_FALSE(gets_a_tree(lit_by(row_of_squares(1000, 2)))) << "they share corners";
    EXPECT_FALSE(gets_a_tree(lit_by(row_of_squares(1000, 1.5)))) << "they overlap";
    EXPECT_FALSE(gets_a_tree(lit_by(row_of_squares(1000, 3), 0))) << "they are black";

    SceneDescription scene = lit_by(row_of_squares(least_lamps_for_tree - 1, 3));
    scene.lights.emplace_back(DirectionalLight{});
    scene.sky = Sky{};
    EXPECT_FALSE(gets_a_tree(scene));
    scene.lights.emplace_back(PointLight{});
    EXPECT_TRUE(gets_a_tree(scene));
}

}  // namespace
}  // namespace rekindle::test
