#include "material/catalogue.h"
#include "support/chi_squared.h"

namespace rekindle::test {
namespace {

float distance(Vec3 a, Vec3 b) { return max_component(abs(a - b)); }

TEST(Bsdf, ASampleWeighsItsValueOverItsPdf) {
    const Materials materials(catalogue().scene);
    const SurfacePoint point = slanted_point();
    Uniform random(1);
    for (const auto& [name, id] : catalogue().ids) {
        for (int i = 0; i < 500; ++i) {
            const Vec3 viewer = sample_sphere(random.pair());
            const float choice = random.next();
            const BsdfSample sample = materials.sample(id, point, viewer, random.pair(), choice);
            if (is_black(sample.weight) || sample.pdf == 0) continue;
            const BsdfValue value = materials.evaluate(id, point, viewer, sample.direction, choice);
            ASSERT_TRUE(materials.wants_light(id, point, viewer, choice)) << name;
            ASSERT_NEAR(value.pdf, sample.pdf, 1e-3 * sample.pdf) << name;
            ASSERT_LT(distance(value.value / value.pdf, sample.weight), 1e-3) << name;
        }
    }
}

TEST(Bsdf, WantsNoLightWhereItCouldNotUseIt) {
    Catalogue all = catalogue();
    all.ids["black"] = all.scene.add(DiffuseMaterial{uniform(0)});
    all.ids["lacquer"] = all.scene.add(PlasticMaterial{1.5F, uniform(0)});
    all.ids["null"] = all.scene.add(MaskMaterial{all.ids["diffuse"], uniform(0)});
    const Materials materials(all.scene);
    for (const char* name : {"conductor", "dielectric", "thin", "black", "lacquer", "null"}) {
        EXPECT_FALSE(materials.wants_light(all.ids[name], level_point, {0, 0, 1}, 0)) << name;
    }
    for (const char* name : {"diffuse", "plastic", "conductor_ggx"}) {
        EXPECT_FALSE(materials.wants_light(all.ids[name], level_point, {0, 0, -1}, 0)) << name;
    }
}

TEST(Bsdf, IsReciprocal) {
    const Materials materials(catalogue().scene);
    Uniform random(2);
    for (const auto& [name, id] : catalogue().ids) {
        // A tilted normal is not reciprocal.
        if (name.find("bump") != std::string::npos || name.starts_with("normal")) continue;
        if (name == "principled_thin") continue;  // nor is Mitsuba's thin sheet
        for (int i = 0; i < 200; ++i) {
            const Vec3 a = sample_sphere(random.pair());
            const Vec3 b = sample_sphere(random.pair());
            // Radiance over the squared index of its medium is what a ray keeps.
            const auto basic = [&, material = id](Vec3 viewer, Vec3 light) {
                const float index = viewer.z < 0 && light.z > 0 ? 1.5F : 1;
                return materials.mean_value(material, level_point, viewer, light, 4).value /
                       (abs(light.z) * index * index);
            };
            ASSERT_LE(distance(basic(a, b), basic(b, a)), 1e-3 * max_component(basic(a, b)) + 1e-6)
                << name;
        }
    }
}

TEST(Bsdf, DeltaLobesObeyMirrorAndSnell) {
    const Materials materials(catalogue().scene);
    const auto sample = [&](const char* name, Vec3 viewer, float choice) {
        return materials.sample(catalogue().ids.at(name), level_point, viewer, {0.3F, 0.6F},
                                choice);
    };
    const Vec3 viewer{0.6F, 0, 0.8F};
    for (const char* name : {"conductor", "dielectric", "thin", "plastic"}) {
        const BsdfSample mirrored = sample(name, viewer, 0);
        EXPECT_LT(distance(mirrored.direction, {-0.6F, 0, 0.8F}), 1e-6) << name;
        EXPECT_TRUE(mirrored.pdf == 0 && mirrored.eta == 1) << name;
    }
    for (const char* name : {"thin", "mask"}) {
        const BsdfSample through = sample(name, viewer, 0.9F);
        EXPECT_LT(distance(through.direction, -viewer), 1e-6) << name;
        EXPECT_TRUE(through.pdf == 0 && through.eta == 1) << name;
    }
    const BsdfSample in = sample("dielectric", viewer, 0.9F);
    EXPECT_LT(distance(in.direction, {-0.4F, 0, -sqrt(0.84F)}), 1e-6);
    EXPECT_FLOAT_EQ(in.eta, 1.5F);
    EXPECT_FLOAT_EQ(in.weight.x, 0.8F / 2.25F);
    const BsdfSample out = sample("dielectric", in.direction, 0.9F);
    EXPECT_LT(distance(out.direction, viewer), 1e-6);
    EXPECT_FLOAT_EQ(out.eta, 1 / 1.5F);
    EXPECT_LT(sample("dielectric", {0.8F, 0, -0.6F}, below_one).direction.z, 0);  // trapped inside
}

/// White materials with random parameters, bare and wrapped. `alpha` and `eta` draw the parameters.
SceneDescription white_materials(int rounds, const std::function<float()>& alpha,
                                 const std::function<float()>& eta) {
    SceneDescription scene = catalogue().scene;
    scene.materials.clear();
    for (int round = 0; round < rounds; ++round) {
        const Distribution kind = round % 2 == 0 ? Distribution::Ggx : Distribution::Beckmann;
        const Roughness brushed{kind, uniform(alpha()), uniform(alpha())};
        const Roughness even{kind, brushed.alpha_u, brushed.alpha_u};
        const MaterialId white = scene.add(DiffuseMaterial{{}});
        scene.add(ConductorMaterial{uniform(eta()), uniform(eta())});
        scene.add(DielectricMaterial{eta()});
        scene.add(ThinDielectricMaterial{eta()});
        scene.add(PlasticMaterial{eta(), {}, {}, round % 3 == 0});
        scene.add(PlasticMaterial{eta(), {}, {}, round % 3 == 0, even});
        const MaterialId metal = scene.add(ConductorMaterial{.roughness = brushed});
        const MaterialId glass = scene.add(DielectricMaterial{eta(), {}, {}, brushed});
        const MaterialId blend = scene.add(BlendMaterial{white, metal, {splat(1), 0}});
        const MaterialId bump = scene.add(BumpMapMaterial{blend, {splat(alpha()), 0}});
        scene.add(MaskMaterial{scene.add(NormalMapMaterial{bump, {splat(1), 1}})});
        scene.add(NormalMapMaterial{glass, {splat(1), 1}, {false, false}});
    }
    return scene;
}

TEST(Bsdf, GainsNoEnergy) {
    Uniform random(3);
    const SceneDescription scene = white_materials(
        12, [&] { return square(random.between(0.05F, 1)); },
        [&] { return random.between(1.1F, 2.5F); });
    const Materials materials(scene);
    for (MaterialId id = 0; id < scene.materials.size(); ++id) {
        for (const float cosine : {0.95F, random.next(), 0.05F, -random.next()}) {
            const Vec3 viewer = direction(cosine, random.next());
            EXPECT_LT(materials.albedo(id, level_point, viewer, 4096).energy.x, 1.002)
                << "material " << id << ", cosine " << cosine;
        }
    }
}

TEST(Bsdf, LosslessMaterialsLoseNoEnergy) {
    SceneDescription scene;
    scene.materials = {DiffuseMaterial{{}},      ConductorMaterial{}, DielectricMaterial{},
                       ThinDielectricMaterial{}, MaskMaterial{0},     BlendMaterial{1, 2}};
    const Materials materials(scene);
    for (MaterialId id = 0; id < scene.materials.size(); ++id) {
        EXPECT_NEAR(materials.albedo(id, level_point, direction(0.3F, 0), 4096).energy.x, 1, 1e-3)
            << id;
    }
}

TEST(Bsdf, StaysFiniteAtTheEdgesOfItsDomain) {
    Uniform random(4);
    const auto one_of = [&](std::initializer_list<float> values) {
        return values.begin()[size_t(random.next() * values.size())];
    };
    const auto eta = [&] { return one_of({0.5F, 1, 1.0001F, 3}); };
    SceneDescription scene = white_materials(12, [&] { return one_of({0, 1e-3F, 1, 5}); }, eta);
    const auto any = [&] { return uniform(one_of({0, 0, 1e-3F, 0.5F, 1, 2})); };
    for (int i = 0; i < 100; ++i) {
        scene.add(PrincipledMaterial{uniform(one_of({0, 1})), any(), any(), any(), eta(), any(),
                                     any(), any(), any(), any(), any(), any()});
        const auto index = [&] { return one_of({0, 0.5F, 1, 1.5F, 1000}); };
        scene.add(PbrMaterial{any(),
                              any(),
                              any(),
                              any(),
                              index(),
                              any(),
                              any(),
                              any(),
                              i % 2 == 0 ? std::optional(PbrVolume{}) : std::nullopt,
                              any(),
                              any(),
                              {any(), any(), any()},
                              {any(), any()},
                              {any().factor.x, 1, any()},
                              {any(), index(), any(), 0, 1000 * any().factor.x}});
    }
    const Materials materials(scene);
    const auto number = [&] { return one_of({0, 0.5F, below_one, random.next()}); };
    const auto any_direction = [&] {
        const float z = one_of({0, 1e-30F, 1e-7F, 1, random.next()}) * one_of({-1, 1});
        const Vec3 level = direction(0, number()) * safe_sqrt(1 - z * z);
        return Vec3{level.x, level.y, z};
    };
    const auto is_sound = [](Rgb colour, float pdf) {
        return is_finite(colour) && is_finite(pdf) && max_component(-colour) <= 0 && pdf >= 0;
    };
    for (MaterialId id = 0; id < scene.materials.size(); ++id) {
        for (int i = 0; i < 2000; ++i) {
            SurfacePoint point = level_point;
            point.dp_du *= one_of({0, 1e-20F, 1, 1, 1e20F});
            const Vec3 viewer = any_direction();
            const Vec3 light = i % 8 == 0 ? -viewer : any_direction();
            const BsdfValue value = materials.evaluate(id, point, viewer, light, number());
            ASSERT_TRUE(is_sound(value.value, value.pdf))
                << "material " << id << ", cosines " << viewer.z << " and " << light.z;
            const BsdfSample sample =
                materials.sample(id, point, viewer, {number(), number()}, number());
            ASSERT_TRUE(is_sound(sample.weight, sample.pdf))
                << "material " << id << ", " << viewer.z;
            if (is_black(sample.weight)) continue;
            ASSERT_NEAR(length(sample.direction), 1, 1e-4) << "material " << id << ", " << viewer.z;
        }
    }
}

}  // namespace
}  // namespace rekindle::test
