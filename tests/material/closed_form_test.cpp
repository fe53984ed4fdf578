#include <complex>

#include "support/chi_squared.h"
#include "transport/material/error_function.h"
#include "transport/material/fresnel.h"
#include "transport/material/plastic_coat.h"

namespace rekindle::test {
namespace {

/// Fresnel's equations as the textbook has them, in complex doubles.
double textbook_reflectance(double cosine, std::complex<double> eta) {
    const std::complex<double> refracted = std::sqrt(1.0 - (1 - cosine * cosine) / (eta * eta));
    return (std::norm((cosine - eta * refracted) / (cosine + eta * refracted)) +
            std::norm((eta * cosine - refracted) / (eta * cosine + refracted))) /
           2;
}

TEST(Fresnel, HasTheKnownValuesForGlass) {
    EXPECT_FLOAT_EQ(fresnel_dielectric(1, 1.5F).reflectance, 0.04F);
    EXPECT_FLOAT_EQ(fresnel_dielectric(0, 1.5F).reflectance, 1);
    // At Brewster's angle only the perpendicular half is reflected.
    EXPECT_NEAR(fresnel_dielectric(1 / sqrt(3.25F), 1.5F).reflectance, square(1.25F / 3.25F) / 2,
                1e-7);
    const float critical = sqrt(1 - 1 / 2.25F);
    EXPECT_EQ(fresnel_dielectric(critical - 1e-4F, 1 / 1.5F).reflectance, 1);
    EXPECT_LT(fresnel_dielectric(critical + 1e-4F, 1 / 1.5F).reflectance, 1);
    EXPECT_EQ(fresnel_dielectric(0.3F, 1).reflectance, 0);
}

TEST(Fresnel, AgreesWithTheComplexEquations) {
    Uniform random(1);
    for (int i = 0; i < 2000; ++i) {
        const float cosine = random.next();
        const float eta = random.between(0.1F, 4);
        const float k = random.between(0, 10);
        ASSERT_NEAR(fresnel_dielectric(cosine, eta).reflectance, textbook_reflectance(cosine, eta),
                    1e-4);
        ASSERT_NEAR(fresnel_conductor(cosine, eta, k), textbook_reflectance(cosine, {eta, k}),
                    1e-4);
        ASSERT_NEAR(fresnel_conductor(cosine, 0.0F, 1.0F), 1, 1e-6);
    }
}

TEST(ErrorFunction, KeepsItsErrorBounds) {
    for (int i = -4000; i <= 4000; ++i) {
        const float x = float(i) / 1000;
        ASSERT_NEAR(rekindle::erf(x), std::erf(double(x)), 1e-6) << x;
        const float y = clamp(float(std::erf(double(x))), -max_erf, max_erf);
        // One step of Newton's method measures the error.
        const double ours = inverse_erf(y);
        const double error = (std::erf(ours) - y) * std::exp(ours * ours) / (2 * inv_sqrt_pi);
        ASSERT_LE(std::abs(error), 2e-5 * std::abs(ours)) << y;
    }
}

TEST(PlasticCoat, AnAlmostSmoothOneTransmitsByFresnel) {
    for (const Distribution distribution : {Distribution::Beckmann, Distribution::Ggx}) {
        const RoughCoat coat = integrate_rough_coat(distribution, 0, 1.5F);
        for (int entry = 1; entry < coat_table_size; ++entry) {
            const double expected = 1 - textbook_reflectance(entry / (coat_table_size - 1.0), 1.5);
            EXPECT_NEAR(coat.transmittance[entry], expected, 1e-4) << entry;
        }
    }
}

TEST(PlasticCoat, ASmoothOneReflectsTheMeanOfFresnelInside) {
    for (const float eta : {0.7F, 0.9F, 1.1F, 1.5F, 2.5F}) {
        double mean = 0;
        for (int i = 0; i < 10'000; ++i)
            mean += textbook_reflectance(std::sqrt((i + 0.5) / 10'000), 1 / eta) / 10'000;
        EXPECT_NEAR(smooth_coat_internal_reflectance(eta), mean, 1e-4) << eta;
    }
}

}  // namespace
}  // namespace rekindle::test
