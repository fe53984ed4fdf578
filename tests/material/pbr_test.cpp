// glTF's material: every lobe's sampling and energy, and its values against closed forms.
#include "material/catalogue.h"
#include "support/chi_squared.h"

namespace rekindle::test {
namespace {

/// White materials, with each lobe alone and then all together.
std::map<std::string, PbrMaterial> white_lobes(float roughness) {
    const Parameter one{}, half = uniform(0.5F), rough = uniform(roughness);
    const PbrMaterial plain{.base_color = one, .roughness = rough};
    std::map<std::string, PbrMaterial> lobes;
    const auto add = [&](const char* name) -> PbrMaterial& { return lobes[name] = plain; };
    add("dielectric");
    add("dense").ior = 2.4F;
    add("matte").specular = uniform(0);
    add("half specular").specular = half;
    add("metal").metallic = one;
    add("half metal").metallic = half;
    add("pane").transmission = one;
    add("paper").diffuse_transmission = half;
    add("coat").clearcoat = {one, rough};
    add("sheen").sheen = {one, rough};
    PbrMaterial& glass = add("solid");
    glass.transmission = one;
    glass.volume = PbrVolume{};
    PbrMaterial& brushed = add("anisotropy");
    brushed.metallic = one;
    brushed.anisotropy = {0.7F, 0.5F};
    PbrMaterial& film = add("iridescence");
    film.metallic = one;
    film.iridescence.amount = one;
    PbrMaterial& all = add("everything");
    all.metallic = uniform(0.2F);
    all.transmission = all.diffuse_transmission = half;
    all.clearcoat = {half, uniform(0.4F)};
    all.sheen = {one, half};
    lobes["everything, solid"] = all;
    lobes["everything, solid"].volume = PbrVolume{};
    return lobes;
}

Materials alone(const PbrMaterial& material) {
    SceneDescription scene;
    scene.add(material);
    return Materials(scene);
}

/// Calls check(name, materials, id) for each of `white_lobes`.
template <class Check>
void for_each_lobe(std::initializer_list<float> roughnesses, const Check& check) {
    SceneDescription scene;
    std::vector<std::string> names;
    for (const float roughness : roughnesses) {
        for (const auto& [name, material] : white_lobes(roughness)) {
            scene.add(material);
            names.push_back(name + " of roughness " + std::to_string(roughness));
        }
    }
    const Materials materials(scene);
    for (MaterialId id = 0; id < names.size(); ++id) check(names[id], materials, id);
}

TEST(Pbr, EveryLobeIsSampledByItsDensity) {
    for_each_lobe({0.55F}, [](const std::string& name, const Materials& materials, MaterialId id) {
        for (const Vec3 viewer : {direction(0.4F, 0.1F), direction(-0.8F, 0.6F)}) {
            const auto sample = [&](Vec2 u, float u_choice) -> std::optional<Vec3> {
                const BsdfSample one = materials.sample(id, level_point, viewer, u, u_choice);
                return is_black(one.weight) ? std::nullopt : std::optional(one.direction);
            };
            const auto pdf = [&](Vec3 light) {
                return materials.evaluate(id, level_point, viewer, light, 0).pdf;
            };
            EXPECT_TRUE(passes_chi_squared(
                sample, pdf, {.samples = 40'000, .rings = 10, .integral_tolerance = 0.004}))
                << name << ", cosine " << viewer.z;
        }
    });
}

TEST(Pbr, EveryWhiteLobeKeepsAllTheLightAndGainsNone) {
    const auto check = [](const std::string& name, const Materials& materials, MaterialId id) {
        // Their tables are coarser, and a film keeps a little of the light.
        const bool coarse = name.starts_with("anisotropy") || name.starts_with("sheen");
        for (const float cosine : {1.0F, 0.7F, 0.35F, 0.1F, -0.9F, -0.5F}) {
            const Rgb energy = materials
                                   .albedo(id, level_point, direction(cosine, 0.3F),
                                           name.starts_with("solid") ? 65536 : 8192)
                                   .energy;
            EXPECT_LT(max_component(abs(energy - splat(1))), coarse ? 0.02 : 0.005)
                << name << ", cosine " << cosine << ": " << energy.x;
        }
    };
    for_each_lobe({0, 0.25F, 0.6F, 1}, check);
}

TEST(Pbr, ColouredMaterialsGainNoLight) {
    Uniform random(5);
    const auto share = [&] { return uniform(random.next() < 0.4F ? 0 : random.next()); };
    const auto colour = [&] { return Parameter{{1, random.next(), random.next()}}; };
    SceneDescription scene;
    for (int i = 0; i < 60; ++i) {
        scene.add(PbrMaterial{colour(),
                              share(),
                              share(),
                              share(),
                              i % 3 == 0 ? 0 : 1.5F,
                              share(),
                              colour(),
                              share(),
                              i % 2 == 0 ? std::optional(PbrVolume{}) : std::nullopt,
                              share(),
                              colour(),
                              {share(), share()},
                              {colour(), share()},
                              {},
                              {share(), 1.8F, share()}});
    }
    const Materials materials(scene);
    for (MaterialId id = 0; id < scene.materials.size(); ++id) {
        for (const float cosine : {random.between(0.1F, 1), -random.between(0.1F, 1)}) {
            const Rgb energy = materials.albedo(id, level_point, direction(cosine, 0), 4096).energy;
            EXPECT_LT(max_component(energy), 1.01) << "material " << id << ", cosine " << cosine;
        }
    }
}

Rgb mirrored(const PbrMaterial& material, float cosine = 1) {
    return alone(material).albedo(0, level_point, direction(cosine, 0), 1024).radiance;
}

TEST(Pbr, ASmoothBlackSurfaceReflectsAsItsExtensionsSay) {
    const PbrMaterial black{.base_color = uniform(0), .roughness = uniform(0)};
    const auto with = [&](const auto& change) {
        PbrMaterial material = black;
        change(material);
        return mirrored(material);
    };
    EXPECT_NEAR(mirrored(black).x, 0.04, 2e-4);
    EXPECT_NEAR(mirrored(black, 0.5F).x, 0.0892, 5e-4);  // Fresnel's law at 60°
    EXPECT_NEAR(with([](PbrMaterial& m) { m.ior = 2; }).x, 1.0 / 9, 2e-4);
    EXPECT_NEAR(with([](PbrMaterial& m) { m.ior = 0; }).x, 1, 2e-3);
    EXPECT_NEAR(with([](PbrMaterial& m) { m.specular = uniform(0.5F); }).x, 0.02, 2e-4);
    const Rgb tinted = with([](PbrMaterial& m) { m.specular_color = {{0.5F, 2, 100}}; });
    EXPECT_LT(max_component(abs(tinted - Rgb{0.02F, 0.08F, 1})), 2e-3);
    EXPECT_NEAR(with([](PbrMaterial& m) { m.clearcoat.amount = {}; }).x, 0.04 + 0.96 * 0.04, 1e-3);
}

TEST(Pbr, AFilmInterferesAsAiryFound) {
    for (const float nanometres : {60.0F, 100.0F, 200.0F, 350.0F}) {
        const float film = 1.8F;
        // The reflectance at the eye's peak, which the luminance averages over a band around it.
        const double top = (1 - film) / (1 + film), bottom = (film - 1.5) / (film + 1.5);
        const double swing = 2 * top * bottom * std::cos(4 * pi * film * nanometres / 557);
        const double airy =
            (top * top + bottom * bottom + swing) / (1 + top * top * bottom * bottom + swing);
        const Rgb seen = ThinFilm(film, nanometres, 1).reflectance(splat(0.04F));
        EXPECT_NEAR(luminance(seen), airy, nanometres < 300 ? 0.008 : 0.016) << nanometres;
    }
    const Rgb bare = ThinFilm(1.3F, 0, 1).reflectance({0.04F, 0.5F, 0.9F});
    EXPECT_LT(max_component(abs(bare - Rgb{0.04F, 0.5F, 0.9F})), 1e-5);
}

TEST(Pbr, AnisotropyStretchesTheHighlightAlongItsTurnedTangent) {
    // The bitangent points to where v falls, so a turn of 45° leads to (1, −1).
    const Materials brushed =
        alone({.metallic = {}, .roughness = uniform(0.2F), .anisotropy = {0.8F, pi / 4}});
    const auto seen = [&](float y) {
        return brushed.evaluate(0, level_point, {0, 0, 1}, normalize(Vec3{0.3F, y, 1}), 0).value.x;
    };
    EXPECT_GT(seen(-0.3F), 100 * seen(0.3F));
}

TEST(Pbr, ASmoothPanePassesLightStraightOnFromBothSides) {
    const Materials pane = alone(white_lobes(0).at("pane"));
    for (const Vec3 viewer : {direction(0.6F, 0.1F), direction(-0.6F, 0.1F)}) {
        const BsdfSample through = pane.sample(0, level_point, viewer, {0.4F, 0.7F}, 0.9F);
        EXPECT_LT(length(through.direction + viewer), 1e-6);
        EXPECT_TRUE(through.pdf == 0 && through.eta == 1);
    }
}

TEST(Pbr, TheGuideIsToldOfTheDiffuseLobeAndOfTheFacets) {
    const Materials plastic = alone({});
    const auto width = [&](float u_choice) {
        return Bsdf<feature::model>(plastic.table().view(), 0, level_point, {0, 0, 1}, u_choice)
            .picked_width();
    };
    EXPECT_EQ(width(0.01F), 0.25F);
    EXPECT_EQ(width(0.5F), diffuse_width);
}

/// A GPU takes the smaller kernel where the CPU takes the larger.
TEST(Pbr, APlainMaterialHasTheSameBitsWithoutTheExtensionsCode) {
    Uniform random(6);
    SceneDescription scene;
    for (int i = 0; i < 20; ++i) {
        scene.add(PbrMaterial{.base_color = {{random.next(), random.next(), 0}},
                              .metallic = uniform(float(i % 3) / 2),
                              .roughness = uniform(random.next()),
                              .specular = uniform(random.next())});
    }
    const Materials materials(scene);
    SurfacePoint point = slanted_point();
    point.mended = true;
    for (uint32_t i = 0; i < 4000; ++i) {
        ASSERT_TRUE(has_all(feature::model, materials.table().features_of(i % 20)));
        const Vec3 viewer = sample_sphere(random.pair());
        const Vec2 u = random.pair();
        const float choice = random.next();
        const BsdfSample large = materials.sample(i % 20, point, viewer, u, choice);
        const BsdfSample small =
            Bsdf<feature::model>(materials.table().view(), i % 20, point, viewer, choice).sample(u);
        ASSERT_TRUE(small.direction == large.direction && small.weight == large.weight &&
                    small.pdf == large.pdf);
    }
}

}  // namespace
}  // namespace rekindle::test
