// What the principled material and glTF's maps do beyond the catalogue's comparisons with Mitsuba.
#include <gtest/gtest.h>

#include "material/catalogue.h"

namespace rekindle::test {
namespace {

/// Disney's diffuse lobe and clear coat add light, here as in Mitsuba, so they are left out.
TEST(Principled, MetalAndGlassKeepTheirEnergyIfSmoothAndGainNoneIfRough) {
    for (const float roughness : {0.0F, 0.3F, 1.0F}) {
        SceneDescription scene;
        scene.add(PrincipledMaterial{{}, uniform(roughness), uniform(1)});
        scene.add(PrincipledMaterial{{}, uniform(roughness), uniform(0), uniform(1)});
        const Materials materials(scene);
        for (MaterialId id = 0; id < scene.materials.size(); ++id) {
            for (const float cosine : {0.9F, 0.2F, id == 0 ? 1 : -0.5F, id == 0 ? 0.5F : -0.9F}) {
                const float energy =
                    materials.albedo(id, level_point, direction(cosine, 0.1F), 4096).energy.x;
                EXPECT_LT(energy, 1.002) << id << ' ' << roughness << ' ' << cosine;
                EXPECT_GT(energy, roughness == 0 ? 0.998 : 0.05)
                    << id << ' ' << roughness << ' ' << cosine;
            }
        }
    }
}

TEST(GltfMaps, ACutOffMakesAMaskAllOrNothing) {
    SceneDescription scene;
    scene.materials = {DiffuseMaterial{}, MaskMaterial{0, uniform(0.3F), 0.3F},
                       MaskMaterial{0, uniform(0.9F), 0.91F}};
    const Materials materials(scene);
    EXPECT_NEAR(materials.albedo(1, level_point, {0, 0, 1}, 64).radiance.x, 0.5F, 1e-6);
    EXPECT_NEAR(materials.albedo(2, level_point, {0, 0, 1}, 64).radiance.x, 1, 1e-6);
}

TEST(GltfMaps, GreenLeansToWhereVFallsOnEitherSide) {
    SceneDescription scene;
    const Parameter lean{{0.55F, 0.6F, 1}};
    scene.materials = {ConductorMaterial{}, NormalMapMaterial{0, lean, {}, 2.0F},
                       TwoSidedMaterial{1, 1}};
    const Materials materials(scene);
    for (const float v : {1.0F, -1.0F}) {
        for (const float side : {1.0F, -1.0F}) {
            SurfacePoint point = level_point;
            point.dp_dv *= v;
            const Vec3 viewer{0, 0, side};
            const Vec3 mirrored = materials.sample(2, point, viewer, {0.5F, 0.5F}, 0).direction;
            const Vec3 expected = normalize(Vec3{0.2F, -0.4F * v, 1}) * side;
            EXPECT_LT(length(normalize(mirrored + viewer) - expected), 1e-5) << v << ' ' << side;
        }
    }
}

TEST(GltfMaps, ChannelsWrapsAndVertexColoursCombine) {
    SceneDescription scene;
    scene.bitmaps = {{2, 2, 3, std::vector<float>{0, 0.1F, 0, 0, 0.2F, 0, 0, 0.4F, 0, 0, 0.8F, 0}}};
    const TextureId green = scene.add(BitmapTexture{.filter = TextureFilter::Nearest,
                                                    .wrap_v = TextureWrap::Clamp,
                                                    .channel = TextureChannel::Green});
    const TextureId painted = scene.add(VertexColourTexture{{splat(0.5F), green}});
    scene.materials = {DiffuseMaterial{{splat(1), green}}, DiffuseMaterial{{splat(1), painted}}};
    const Materials materials(scene);
    SurfacePoint point = level_point;
    point.uv = {1.25F, 1.25F};
    point.colour = {1, 0.5F, 0};
    const auto colour = [&](MaterialId id) {
        EXPECT_TRUE(has_any(materials.table().features_of(id), feature::rare_maps));
        return materials.sample(id, point, {0, 0, 1}, {0.3F, 0.3F}, 0).weight;
    };
    EXPECT_EQ(colour(0), splat(0.4F));
    EXPECT_EQ(colour(1), (Rgb{0.2F, 0.1F, 0}));
}

}  // namespace
}  // namespace rekindle::test
