#include <gtest/gtest.h>

#include <set>

#include "material/catalogue.h"

namespace rekindle::test {
namespace {

constexpr std::array<Vec3, 4> viewers{
    {{0.5F, 0.1F, 0.8F}, {-0.9F, 0.3F, 0.1F}, {0.9F, -0.3F, 0.3F}, {0.2F, -0.5F, -0.8F}}};
constexpr std::array<Vec3, 3> lights{
    {{-0.4F, 0.3F, 0.9F}, {0.8F, 0.1F, 0.3F}, {-0.3F, -0.2F, -0.9F}}};

/// For each viewer: the value for each light, and then the mean weight of a sample.
const std::map<std::string, std::array<double, 16>> mitsuba{
#include "material/mitsuba_figures.inc"
};

double grey(Rgb colour) { return (colour.x + 2.0 * colour.y + 4.0 * colour.z) / 7; }

/// The figures have five digits. A plastic also depends on integrals over its coat, for which
/// Mitsuba has other rules and fits.
double tolerance(const std::string& name) {
    const std::set<std::string> wrapped_plastics{"two_sided", "mask", "bump", "bump_over_sides",
                                                 "sides_over_bump"};
    const bool plastic = name.starts_with("plastic") || name.starts_with("varnish");
    return plastic || wrapped_plastics.contains(name) ? 2e-3 : 1e-4;
}

TEST(Mitsuba, HasTheSameValues) {
    const Materials materials(catalogue().scene);
    for (const auto& [name, id] : catalogue().ids) {
        for (size_t v = 0; v < viewers.size(); ++v) {
            for (size_t l = 0; l < lights.size(); ++l) {
                const BsdfValue ours = materials.mean_value(
                    id, slanted_point(), normalize(viewers[v]), normalize(lights[l]), 4);
                const double expected = mitsuba.at(name)[4 * v + l];
                EXPECT_NEAR(grey(ours.value), expected, tolerance(name) * expected + 1e-9)
                    << name << ", viewer " << v << ", light " << l;
            }
        }
    }
}

TEST(Mitsuba, HasTheSameMeanWeights) {
    const Materials materials(catalogue().scene);
    for (const auto& [name, id] : catalogue().ids) {
        for (size_t v = 0; v < viewers.size(); ++v) {
            const Rgb ours =
                materials.albedo(id, slanted_point(), normalize(viewers[v]), 20'000).radiance;
            EXPECT_NEAR(grey(ours), mitsuba.at(name)[4 * v + 3], 1e-3) << name << ", viewer " << v;
        }
    }
}

}  // namespace
}  // namespace rekindle::test
