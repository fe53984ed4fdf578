// Which kernel a scene gets, and what kernels of different variants hand to each other.

#include "schedule/variants.h"

#include <gtest/gtest.h>

#include "schedule/path_pool.h"

namespace rekindle::test {
namespace {

/// What each kind of kernel is compiled with.
struct Chosen {
    Features persistent, baseline, traversal, on_cpu;
};

Chosen chosen_for(Features needed, bool traced = false) {
    return with_variant(needed, traced, []<Features F>() {
        return Chosen{F, baseline_variant<F>, traversal_variant<F>, cpu_variant<F>};
    });
}

TEST(Variants, EveryKernelHasAllThatItsSceneNeeds) {
    using namespace feature;
    for (Features needed = 0; needed <= all; ++needed) {
        for (const bool traced : {false, true}) {
            const Chosen chosen = chosen_for(needed, traced);
            ASSERT_TRUE(has_all(chosen.persistent & chosen.baseline & chosen.on_cpu, needed));
            ASSERT_TRUE(has_all(chosen.traversal, needed & any_traversal));
            for (const Features on_gpu : {chosen.persistent, chosen.baseline, chosen.traversal}) {
                ASSERT_EQ(has_any(on_gpu, tracing), traced) << needed;
            }
        }
    }
}

TEST(Variants, OnlyGuidedRendersGetGuidedKernels) {
    using namespace feature;
    for (Features needed = 0; needed <= all; ++needed) {
        for (const bool traced : {false, true}) {
            const Chosen plain = chosen_for(needed, traced);
            ASSERT_FALSE(has_any(plain.persistent | plain.baseline | plain.traversal, guided));
            const Chosen chosen = chosen_for(needed | guided, traced);
            ASSERT_TRUE(has_all(chosen.persistent & chosen.baseline, needed | guided));
            ASSERT_TRUE(has_all(chosen.on_cpu, needed));
            ASSERT_TRUE(has_all(chosen.traversal, needed & any_traversal));
            ASSERT_EQ(has_any(chosen.persistent, tracing), traced);
        }
    }
}

TEST(Variants, TraversalAndShadingAreChosenApart) {
    using namespace feature;
    EXPECT_EQ(chosen_for(instances).persistent, instances | interior);
    EXPECT_EQ(chosen_for(instances | glossy).persistent, instances | interior);
    EXPECT_FALSE(has_any(chosen_for(instances | layered).persistent, principled));
    EXPECT_EQ(chosen_for(model).persistent, model);
    EXPECT_EQ(chosen_for(model).traversal, none);
    EXPECT_FALSE(has_any(chosen_for(model).on_cpu, instances));
}

TEST(Variants, BaselinesGetTheSameAsPersistentOnTheUsualScenes) {
    using namespace feature;
    for (const Features needed : {none, interior, layered | analytic_shapes, all}) {
        EXPECT_EQ(chosen_for(needed).persistent, needed);
        EXPECT_EQ(chosen_for(needed).baseline, needed);
    }
}

TEST(Variants, AHitFromOneLevelIsInNoInstance) {
    std::array<PoolView::Field, PoolView::fields> memory{};
    const PoolView pool(memory.data(), 1);
    pool.store(0, Path{});
    pool.store_hit<feature::none>(0, {2, 7});
    EXPECT_EQ(pool.hit<feature::all>(0).primitive, 7);
    EXPECT_EQ(pool.hit<feature::all>(0).instance, no_instance);
}

TEST(Transmittance, ASurfaceBlocksAShadowRayAndEmptySpaceDoesNotDimIt) {
    EXPECT_TRUE(transmittance({1, 0}).blocked);
    EXPECT_FALSE(transmittance({1, no_primitive}).blocked);
    EXPECT_FALSE(transmittance({1, no_primitive}).dims());
}

TEST(Transmittance, DimsLightAlikeWhenConnectingAndInThePool) {
    const Transmittance tinted{false, {0.5F, 1, 0}};
    const ShadowRay shadow{{}, {2, 4, 8}};
    Rgb radiance{};
    connect(radiance, shadow.radiance, tinted);
    EXPECT_EQ(radiance, (Rgb{1, 4, 0}));

    std::array<PoolView::Field, PoolView::fields> memory{};
    const PoolView pool(memory.data(), 1);
    pool.store(0, shadow);
    pool.dim_shadow(0, tinted);
    EXPECT_EQ(pool.shadow_radiance(0), radiance);
}

}  // namespace
}  // namespace rekindle::test
