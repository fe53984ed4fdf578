#include "material/catalogue.h"
#include "support/chi_squared.h"

namespace rekindle::test {
namespace {

std::optional<Vec3> cosine_sample(Vec2 u, float) { return sample_cosine_hemisphere(u); }
float cosine_pdf(Vec3 v) { return max(v.z, 0.0F) * inv_pi; }

/// A point of the plane z = 1 as a direction, and the density of directions that uniform points
/// have.
Vec3 towards(Vec2 point) { return normalize(Vec3{point.x, point.y, 1}); }
float plane_pdf(Vec3 v, float area) { return 1 / (area * v.z * v.z * v.z); }

TEST(ChiSquared, RejectsADensityOfTheWrongShape) {
    // It has the right integral, and is at most 8% off.
    EXPECT_FALSE(passes_chi_squared(cosine_sample,
                                    [](Vec3 v) { return cosine_pdf(v) * (1 + 0.08F * v.x); }));
}

TEST(ChiSquared, RejectsADensityOfTheWrongScale) {
    EXPECT_FALSE(passes_chi_squared(cosine_sample, [](Vec3 v) { return cosine_pdf(v) * 1.005F; }));
}

TEST(ChiSquared, RejectsAFewSamplesWhereTheDensityIsZero) {
    const auto leaky = [](Vec2 u, float extra) {
        return sample_cosine_hemisphere(u) * (extra < 0.001F ? -1.0F : 1.0F);
    };
    EXPECT_FALSE(passes_chi_squared(leaky, cosine_pdf));
}

TEST(ChiSquared, CountsFailedSamples) {
    const auto failing = [](Vec2 u, float extra) {
        return extra < 0.25F ? std::nullopt : cosine_sample(u, 0);
    };
    EXPECT_TRUE(passes_chi_squared(failing, [](Vec3 v) { return 0.75F * cosine_pdf(v); }));
    EXPECT_FALSE(passes_chi_squared(failing, cosine_pdf));
}

TEST(Sampling, CosineHemisphere) { EXPECT_TRUE(passes_chi_squared(cosine_sample, cosine_pdf)); }

TEST(Sampling, Sphere) {
    EXPECT_TRUE(passes_chi_squared([](Vec2 u, float) { return sample_sphere(u); },
                                   [](Vec3) { return inv_pi / 4; }));
}

TEST(Sampling, Cone) {
    for (const float height : {0.05F, 0.7F, 1.6F}) {
        EXPECT_TRUE(passes_chi_squared(
            [&](Vec2 u, float) { return sample_cone(u, height); },
            [&](Vec3 v) { return v.z > 1 - height ? inv_pi / (2 * height) : 0; }))
            << height;
    }
}

TEST(Sampling, Disk) {
    EXPECT_TRUE(passes_chi_squared([](Vec2 u, float) { return towards(sample_disk(u)); },
                                   [](Vec3 v) { return v.z > sqrt(0.5F) ? plane_pdf(v, pi) : 0; }));
}

TEST(Sampling, Triangle) {
    const auto pdf = [](Vec3 v) {
        return v.x > 0 && v.y > 0 && v.x + v.y < v.z ? plane_pdf(v, 0.5F) : 0;
    };
    EXPECT_TRUE(passes_chi_squared([](Vec2 u, float) { return towards(sample_triangle(u)); }, pdf));
}

TEST(Sampling, VisibleNormals) {
    for (const bool beckmann : {false, true}) {
        for (const Vec2 alpha : {Vec2{0.1F, 0.1F}, Vec2{0.15F, 0.6F}, Vec2{1, 1}}) {
            for (const float cosine : {1.0F, 0.7F, 0.2F, 0.01F}) {
                const Microfacets<feature::all> facets{alpha.x, alpha.y, beckmann};
                const Vec3 viewer = direction(cosine, 0.3F);
                const auto pdf = [&](Vec3 facet) {
                    return facets.density(facet) * facets.visibility(viewer) *
                           max(dot(viewer, facet), 0.0F);
                };
                // The fit to Beckmann's masking, which scales the density, is up to 0.35% off.
                EXPECT_TRUE(
                    passes_chi_squared([&](Vec2 u, float) { return facets.sample(viewer, u); }, pdf,
                                       {.integral_tolerance = beckmann ? 0.004 : 0.001}))
                    << "Beckmann " << beckmann << ", alpha " << alpha.x << ", cosine " << cosine;
            }
        }
    }
}

TEST(Sampling, EveryMaterial) {
    const Materials materials(catalogue().scene);
    for (const auto& [name, material] : catalogue().ids) {
        const MaterialId id = material;
        const int choices = name == "mask" || name == "blend" ? 4 : 1;
        for (const Vec3 viewer : {direction(0.4F, 0.1F), direction(-0.8F, 0.6F)}) {
            const auto sample = [&](Vec2 u, float u_choice) -> std::optional<Vec3> {
                const BsdfSample one = materials.sample(id, level_point, viewer, u, u_choice);
                if (is_black(one.weight) || one.pdf == 0) return std::nullopt;
                return one.direction;
            };
            const auto pdf = [&](Vec3 light) {
                return materials.mean_value(id, level_point, viewer, light, choices).pdf;
            };
            EXPECT_TRUE(passes_chi_squared(
                sample, pdf, {.samples = 50'000, .rings = 12, .integral_tolerance = 0.004}))
                << name << ", cosine " << viewer.z;
        }
    }
}

}  // namespace
}  // namespace rekindle::test
