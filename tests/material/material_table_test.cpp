#include "material/catalogue.h"
#include "rekindle/error.h"
#include "support/chi_squared.h"

namespace rekindle::test {
namespace {

/// The bits of all that a `Bsdf` says for some random directions.
template <Features F>
std::vector<uint32_t> answers(const MaterialsView& view, MaterialId id) {
    struct Answer {
        BsdfValue value;
        BsdfSample sample;
        uint32_t wants_light;
    };
    std::vector<uint32_t> bits;
    Uniform random(id);
    for (int i = 0; i < 200; ++i) {
        SurfacePoint point = slanted_point();
        point.uv = random.pair();
        // What a kernel without these features does not set must not matter.
        if (!has_any(F, feature::textures)) point.uv = {};
        if (!has_any(F, feature::layers)) point.dp_du = point.dp_dv = {};
        const Vec3 viewer = sample_sphere(random.pair());
        const Bsdf<F> bsdf(view, id, point, viewer, random.next());
        const Answer answer{bsdf.evaluate(sample_sphere(random.pair())), bsdf.sample(random.pair()),
                            bsdf.wants_light()};
        const auto words = std::bit_cast<std::array<uint32_t, sizeof(Answer) / 4>>(answer);
        bits.insert(bits.end(), words.begin(), words.end());
    }
    return bits;
}

/// Compares F with all features, on the materials that it is enough for. Returns their number.
template <Features F>
int compare_with_all_features(const MaterialTable& table) {
    int compared = 0;
    for (const auto& [name, id] : catalogue().ids) {
        if (has_any(table.features_of(id), ~F)) continue;
        EXPECT_TRUE(answers<F>(table.view(), id) == answers<feature::all>(table.view(), id))
            << name << " with the features " << F;
        ++compared;
    }
    return compared;
}

TEST(MaterialTable, UnusedFeaturesChangeNoBit) {
    using namespace feature;
    const Materials materials(catalogue().scene);
    EXPECT_EQ(compare_with_all_features<none>(materials.table()), 1);
    EXPECT_EQ(compare_with_all_features<textures>(materials.table()), 3);
    EXPECT_EQ(compare_with_all_features<glossy>(materials.table()), 9);
    EXPECT_EQ((compare_with_all_features<textures | glossy | beckmann>(materials.table())), 16);
    EXPECT_EQ((compare_with_all_features<textures | layers>(materials.table())), 5);
    EXPECT_EQ(
        (compare_with_all_features<textures | glossy | layers | clear_surfaces>(materials.table())),
        25);
    EXPECT_EQ(compare_with_all_features<model>(materials.table()), 11);
}

TEST(MaterialTable, TwoSidedDiffuseNeedsNoFeature) {
    SceneDescription scene;
    scene.materials = {DiffuseMaterial{}, TwoSidedMaterial{0, 0}, ConductorMaterial{}};
    const Materials materials(scene);
    EXPECT_EQ(materials.table().features_of(1), feature::none);
    const Bsdf<feature::none> behind(materials.table().view(), 1, level_point, {0, 0, -1}, 0);
    EXPECT_FLOAT_EQ(behind.evaluate({0, 0, -1}).value.x, 0.5F * inv_pi);
    EXPECT_TRUE(is_black(behind.evaluate({0, 0, 1}).value));
}

TEST(MaterialTable, AConstantBlendOfDiffuseMaterialsNeedsNoFeature) {
    SceneDescription scene;
    scene.materials = {DiffuseMaterial{{{1, 0, 0}}}, DiffuseMaterial{{{0, 1, 0}}},
                       BlendMaterial{0, 1, uniform(0.25F)}};
    const Materials materials(scene);
    EXPECT_EQ(materials.table().features_of(2), feature::none);
    EXPECT_EQ(materials.sample(2, level_point, {0, 0, 1}, {0.3F, 0.3F}, 0).weight,
              (Rgb{0.75F, 0.25F, 0}));
}

TEST(MaterialTable, NestedBlendsMultiplyTheirWeights) {
    SceneDescription scene;
    scene.materials = {ConductorMaterial{.specular_reflectance = {{1, 0, 0}}},
                       DiffuseMaterial{{{0, 1, 0}}}, DiffuseMaterial{{{0, 0, 1}}},
                       BlendMaterial{0, 1, uniform(0.25F)}, BlendMaterial{3, 2, uniform(0.2F)}};
    const Rgb albedo = Materials(scene).albedo(4, level_point, {0, 0, 1}, 1000).radiance;
    EXPECT_LT(max_component(abs(albedo - Rgb{0.6F, 0.2F, 0.2F})), 2e-3);
}

TEST(MaterialTable, ScalesAlbedosUpToACap) {
    SceneDescription scene;
    const Parameter constant{{0.25F, 0.4F, 0.8F}};
    const Parameter textured{splat(1), scene.add(CheckerboardTexture{constant, constant})};
    scene.materials = {DiffuseMaterial{constant}, DiffuseMaterial{textured}, TwoSidedMaterial{1, 1},
                       ConductorMaterial{.specular_reflectance = constant}};
    const Materials materials(scene, {.albedo_scale = 2});
    for (MaterialId id = 0; id < scene.materials.size(); ++id) {
        const Rgb weight = materials.sample(id, level_point, {0, 0, 1}, {0.3F, 0.3F}, 0).weight;
        EXPECT_EQ(weight, (Rgb{0.5F, 0.8F, 0.95F})) << id;
    }
}

TEST(MaterialTable, BumpsKeepTheirSlopeAtAnyScale) {
    const Vec3 viewer = direction(0.8F, 0.1F);
    const auto value = [&](float scale) {
        SurfacePoint point = slanted_point();
        point.dp_du *= scale;
        point.dp_dv *= scale;
        return Materials(catalogue().scene, {.length_scale = scale})
            .evaluate(catalogue().ids.at("bump"), point, viewer, direction(0.7F, 0.5F), 0)
            .value;
    };
    EXPECT_EQ(value(0x1p-20F), value(1));
    EXPECT_EQ(value(0x1p20F), value(1));
}

TEST(MaterialTable, RefusesARoughPlasticThatNoTableFits) {
    SceneDescription scene;
    scene.add(PlasticMaterial{.roughness = roughness(Distribution::Ggx, 0.1F, 0.2F)});
    EXPECT_THROW(Materials{scene}, InputError);
}

TEST(MaterialTable, RefusesMoreTexturesThanARecordCanName) {
    SceneDescription scene;
    scene.textures.resize(MaterialHead::texture_limit);
    EXPECT_THROW(Materials{scene}, InputError);
}

}  // namespace
}  // namespace rekindle::test
