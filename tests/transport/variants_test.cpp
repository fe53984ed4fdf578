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

/// Rare materials, and media beside instances or models, share the kernel that can trace.
bool needs_the_last_row(Features needed) {
    using namespace feature;
    return !has_all(any_traversal | usual_shading, needed) &&
           !has_all(analytic_shapes | layered | media, needed);
}

TEST(Variants, EveryKernelHasAllThatItsSceneNeeds) {
    using namespace feature;
    for (Features needed = 0; needed <= all; ++needed) {
        for (const bool traced : {false, true}) {
            const Chosen chosen = chosen_for(needed, traced);
            ASSERT_TRUE(has_all(chosen.persistent & chosen.baseline & chosen.on_cpu, needed));
            ASSERT_TRUE(has_all(chosen.traversal, needed & any_traversal));
            for (const Features on_gpu : {chosen.persistent, chosen.baseline, chosen.traversal}) {
                ASSERT_EQ(has_any(on_gpu, tracing), traced || needs_the_last_row(needed)) << needed;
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
            ASSERT_EQ(has_any(chosen.persistent, tracing), traced || needs_the_last_row(needed));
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
    EXPECT_FALSE(
        has_any(chosen_for(model).persistent | chosen_for(layered).persistent, pbr_layers));
    EXPECT_FALSE(has_any(chosen_for(model).on_cpu, instances));
}

TEST(Variants, BaselinesGetTheSameAsPersistentOnTheUsualScenes) {
    using namespace feature;
    for (const Features needed :
         {none, interior, layered | analytic_shapes, layered | analytic_shapes | media,
          any_traversal | usual_shading}) {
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

TEST(Pool, AShadowRaysLayerLeavesThePathAsItWas) {
    std::array<PoolView::Field, PoolView::fields> memory{};
    const PoolView pool(memory.data(), 1);
    Path path{};
    path.ray = {{1, 2, 3}, {0, 1, 0}, infinity};
    pool.store(0, path);
    pool.store(0, ShadowRay{{{}, {1, 0, 0}, 9}, {2, 4, 8}});
    pool.store_passed<feature::all>(0, 5);
    pool.store_layer<feature::all>(0, {2, 7, 3});

    const Hit layer = pool.layer<feature::all>(0);
    EXPECT_TRUE(layer.t == 2 && layer.primitive == 7 && layer.instance == 3);
    EXPECT_EQ(pool.shadow(0).ray.t_max, 9);
    pool.update(0, {{{2, 0, 0}, {1, 0, 0}, 7}, {1, 4, 0}});
    EXPECT_EQ(pool.shadow_radiance(0), (Rgb{1, 4, 0}));
    EXPECT_EQ(pool.passed<feature::all>(0), 5);
    EXPECT_TRUE(pool.ray(0).direction == path.ray.direction && pool.ray(0).t_max == infinity);
}

}  // namespace
}  // namespace rekindle::test
