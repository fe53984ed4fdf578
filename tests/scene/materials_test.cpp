// The colour and the roughness of any material, and the life of a model's materials.
#include "scene/fixtures.h"

namespace rekindle::test {
namespace {

constexpr Rgb teal{0.1F, 0.6F, 0.5F};

TEST(SceneMaterials, ColourAndRoughnessReachEachLeafThroughItsWrappers) {
    Scene scene;
    const auto recolour = [&]<class Leaf>(const Leaf& value, bool can_be_rough) {
        const MaterialHandle leaf = scene.add_material(value);
        const MaterialHandle bumped = scene.add_material(BumpMapMaterial{leaf.id});
        const MaterialHandle masked = scene.add_material(MaskMaterial{bumped.id});
        const MaterialHandle outer = scene.add_material(TwoSidedMaterial{masked.id, leaf.id});
        scene.set_colour(outer, teal);
        const Leaf coloured = std::get<Leaf>(scene.material(leaf));
        EXPECT_EQ(scene.set_roughness(outer, 0.5F), can_be_rough);
        EXPECT_EQ(scene.roughness_of(outer), can_be_rough ? std::optional(0.5F) : std::nullopt);
        EXPECT_EQ(scene.colour_of(outer), teal);
        EXPECT_EQ(std::get<MaskMaterial>(scene.material(masked)).opacity.factor, splat(0.5F));
        return coloured;
    };
    EXPECT_EQ(recolour(DiffuseMaterial{}, true).reflectance.factor, teal);
    EXPECT_EQ(recolour(ConductorMaterial{}, true).specular_reflectance.factor, teal);
    EXPECT_EQ(recolour(DielectricMaterial{}, true).specular_transmittance.factor, teal);
    EXPECT_EQ(recolour(ThinDielectricMaterial{}, false).specular_transmittance.factor, teal);
    EXPECT_EQ(recolour(PlasticMaterial{}, true).diffuse_reflectance.factor, teal);
    EXPECT_EQ(recolour(PrincipledMaterial{}, true).base_color.factor, teal);
}

TEST(SceneMaterials, RoughnessCoatsADiffuseMaterialUnlessItsBlendHasAGloss) {
    Scene scene;
    const MaterialHandle matte = scene.add_material(DiffuseMaterial{});
    const MaterialHandle metal = scene.add_material(ConductorMaterial{});
    EXPECT_FALSE(scene.roughness_of(matte));
    EXPECT_EQ(scene.roughness_of(metal), 0);

    scene.set_roughness(scene.add_material(BlendMaterial{matte.id, metal.id}), 0.5F);
    EXPECT_TRUE(std::holds_alternative<DiffuseMaterial>(scene.material(matte)));
    EXPECT_EQ(std::get<ConductorMaterial>(scene.material(metal)).roughness->alpha_v.factor.x,
              0.25F);

    scene.set_roughness(matte, 0);
    EXPECT_FALSE(std::get<PlasticMaterial>(scene.material(matte)).roughness);
}

TEST(SceneMaterials, AModelsMaterialsStayForAsLongAsSomethingUsesThem) {
    Scene scene(yard(1));
    const ObjectHandle model = scene.add_model(lantern());
    const MaterialHandle borrowed = scene.materials_of(model).back();
    scene.assign_material(crate, borrowed);
    scene.remove(model);
    EXPECT_FALSE(scene.contains(model));
    EXPECT_TRUE(std::holds_alternative<TwoSidedMaterial>(scene.material(borrowed)));
    EXPECT_EQ(scene.bitmap({0}).width, 2);

    scene.remove(crate);
    EXPECT_EQ(scene.bitmap({0}).width, 1);
    EXPECT_EQ(scene.materials_of(scene.add_model(lantern())).back(), borrowed);
}

}  // namespace
}  // namespace rekindle::test
