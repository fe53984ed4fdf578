// Random numbers, and the first things made of them: a choice from a table and a camera ray.

#include <set>

#include "scene/discrete_table.h"
#include "scene/scene_space.h"
#include "support/chi_squared.h"

namespace rekindle::test {
namespace {

constexpr std::array both_samplers{SamplerKind::Sobol, SamplerKind::Independent};

/// All that a pair of random numbers depends on.
struct Draw {
    uint32_t seed = 0, pixel = 0, sample = 0, depth = 1;
    Purpose purpose = Purpose::Light;

    RandomPair from(SamplerKind kind) const {
        return Sampler(kind, seed, pixel, sample).draw(depth, purpose);
    }
};

/// The cell of a grid of 2^x_bits by 2^y_bits.
size_t cell(RandomPair pair, int x_bits, int y_bits) {
    return uint64_t{pair.x} >> (32 - x_bits) << y_bits | uint64_t{pair.y} >> (32 - y_bits);
}

TEST(Sampler, EachHalfOfSobolFillsEveryElementaryInterval) {
    for (uint32_t trial = 0; trial < 110; ++trial) {
        const int bits = int(trial % 11);
        const uint32_t count = 1U << bits;
        for (int x_bits = 0; x_bits <= bits; ++x_bits) {
            Draw draw{trial / 2, trial * 4099, trial / 11 * 2 * count + trial % 2, trial % 7,
                      Purpose(trial % 3)};
            std::vector<int> counts(count);
            for (uint32_t i = 0; i < count; ++i, draw.sample += 2) {
                ++counts[cell(draw.from(SamplerKind::Sobol), x_bits, bits - x_bits)];
            }
            ASSERT_EQ(std::ranges::max(counts), 1) << trial << ", " << x_bits;
        }
    }
}

TEST(Sampler, IsUniformAlongEachArgument) {
    for (const SamplerKind kind : both_samplers) {
        for (const auto argument : {&Draw::seed, &Draw::pixel, &Draw::sample, &Draw::depth}) {
            std::vector<int> coarse(1024);
            std::vector<int> fine(1024);
            for (Draw draw; draw.*argument < 1 << 15; ++(draw.*argument)) {
                const RandomPair pair = draw.from(kind);
                ++coarse[cell(pair, 5, 5)];
                ++fine[cell({pair.x << 16, pair.y << 16}, 5, 5)];
            }
            EXPECT_TRUE(are_even(coarse)) << int(kind);
            EXPECT_TRUE(are_even(fine)) << int(kind);
        }
    }
}

TEST(Sampler, NewPurposesLeaveTheFirstThreeTheirNumbersAndShareNone) {
    std::set<uint32_t> numbers{0};
    for (const uint32_t first_depth : {0U, 1U << 16, 89'000'000U}) {
        for (uint32_t depth = first_depth; depth < first_depth + 100; ++depth) {
            for (uint32_t purpose = 0; purpose < purpose_limit; ++purpose) {
                const uint32_t number = pair_number(depth, Purpose(purpose));
                ASSERT_EQ(number == 3 * depth + purpose + 1, purpose < 3);
                ASSERT_TRUE(numbers.insert(number).second) << depth << ", " << purpose;
            }
        }
    }
}

/// Each differs from `Draw{}` in one respect.
constexpr std::array<std::pair<const char*, Draw>, 10> neighbours{
    {{"seed", {.seed = 1}},
     {"column", {.pixel = 1}},
     {"row", {.pixel = 1 << 16}},
     {"camera", {.depth = 0, .purpose = Purpose::PixelOffset}},
     {"lens", {.depth = 0, .purpose = Purpose::Lens}},
     {"depth", {.depth = 2}},
     {"scatter", {.purpose = Purpose::Scatter}},
     {"roulette", {.purpose = Purpose::LobeAndRoulette}},
     {"next purpose", {.purpose = Purpose(3)}},
     {"last purpose", {.purpose = Purpose(purpose_limit - 3)}}}};

constexpr int per_cell = 16;

/// Counts two draws in a grid of 8^4 cells, while one argument of both runs on.
std::vector<int> joint_counts(SamplerKind kind, Draw one, Draw other, uint32_t Draw::* argument) {
    std::vector<int> counts(4096);
    for (int i = 0; i < 4096 * per_cell; ++i, ++(one.*argument), ++(other.*argument)) {
        ++counts[cell(one.from(kind), 3, 3) * 64 + cell(other.from(kind), 3, 3)];
    }
    return counts;
}

TEST(Sampler, NeighbouringDrawsAreIndependent) {
    using enum SamplerKind;
    for (const auto& [name, other] : neighbours) {
        EXPECT_TRUE(are_even(joint_counts(Independent, {}, other, &Draw::sample))) << name;
        EXPECT_TRUE(are_even(joint_counts(Independent, {}, other, &Draw::pixel))) << name;
        EXPECT_TRUE(are_even(joint_counts(Sobol, {}, other, &Draw::pixel))) << name;
    }
}

/// A pixel's Sobol samples depend on each other, so even under ideal scrambling Pearson's statistic
/// spreads three times as wide as chi-squared. Its mean is no higher, which is what an image needs.
TEST(Sampler, SobolPairsCombineWithNoMoreVarianceThanChance) {
    constexpr uint32_t pixels = 16;
    for (auto [name, other] : neighbours) {
        double variance = 0;
        for (uint32_t pixel = 0; pixel < pixels; ++pixel, ++other.pixel) {
            const auto counts =
                joint_counts(SamplerKind::Sobol, {.pixel = pixel}, other, &Draw::sample);
            for (const int count : counts)
                variance += std::pow(count - per_cell, 2) / (4096 * pixels);
        }
        EXPECT_LT(variance / per_cell, 1.08) << name;
    }
}

TEST(Discrete, ChoosesInOrderWithTheStatedProbabilities) {
    Uniform random(1);
    for (const int size : {1, 2, 3, 100, 5000}) {
        std::vector<double> weights(size, 1);
        for (int i = 1; i < size; ++i) weights[i] = i % 3 == 1 ? 0 : std::pow(random.next(), 20);
        const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
        DiscreteTable table;
        const DiscreteView view = table.add_row(weights);

        constexpr int steps = 1 << 16;
        std::vector<double> shares(size);
        std::vector<int> remainders(16);
        uint32_t previous = 0;
        for (uint32_t step = 0; step < steps; ++step) {
            const Choice choice = view.choose(step << 16 | uint32_t(random.next() * steps));
            ASSERT_GE(choice.index, std::exchange(previous, choice.index));
            ASSERT_EQ(choice.probability, view.probability(choice.index));
            shares.at(choice.index) += 1.0 / steps;
            ++remainders.at(size_t(choice.remainder * 16));
        }
        EXPECT_TRUE(are_even(remainders));
        for (int i = 0; i < size; ++i) {
            ASSERT_NEAR(view.probability(i), weights[i] / total, 1e-6);
            ASSERT_NEAR(shares[i], view.probability(i), 2.0 / steps);
        }
        EXPECT_LT(view.choose(~0U).index, uint32_t(size));
        EXPECT_LT(view.choose(~0U).remainder, 1);
    }
}

TEST(Discrete, WeightsThatAreAllZeroCountAsEqual) {
    DiscreteTable table;
    const DiscreteView view = table.add_row(std::vector<double>(4));
    for (uint32_t i = 0; i < 4; ++i) EXPECT_EQ(view.choose(i << 30).index, i);
}

/// Rays through the middle of an image of 3 × 3 pixels. `warp` takes each to the unit square by the
/// distribution that it should have.
testing::AssertionResult rays_follow(const CameraDescription& description, FilterDescription filter,
                                     const std::function<Vec2(const Ray&)>& warp) {
    const Camera camera = SceneSpace{}.camera(description, 3, 3, filter);
    std::vector<int> counts(size_t{24} * 24);
    for (uint32_t sample = 0; sample < 50'000; ++sample) {
        const Vec2 u = warp(camera.generate({1, 1}, {SamplerKind::Independent, 0, 0, sample}));
        if (!(min(u.x, u.y) > -1e-4F && max(u.x, u.y) < 1.0001F)) {
            return testing::AssertionFailure() << "a ray is outside: " << u.x << ", " << u.y;
        }
        ++counts[std::min(int(u.x * 24), 23) * 24 + std::min(int(u.y * 24), 23)];
    }
    return are_even(counts);
}

float heading(Vec3 v) { return std::atan2(v.y, v.x) / (2 * pi) + 0.5F; }

TEST(Camera, SamplesEachFilterByItsShape) {
    const CameraDescription pixel_units{.projection = Projection::Orthographic,
                                        .to_world = Transform::scale({1.5, 1.5, 1})};
    EXPECT_TRUE(rays_follow(pixel_units, {PixelFilter::Box}, [](const Ray& ray) {
        return Vec2{ray.origin.x + 0.5F, ray.origin.y + 0.5F};
    }));
    for (const std::optional<float> width : {std::optional<float>{}, {1.7F}}) {
        EXPECT_TRUE(rays_follow(pixel_units, {PixelFilter::Tent, width}, [&](const Ray& ray) {
            const Vec3 at = ray.origin / width.value_or(1);
            const auto below = [](float x) { return 0.5F + x - x * abs(x) / 2; };
            return max_component(abs(at)) > 1 ? Vec2{-1, -1} : Vec2{below(at.x), below(at.y)};
        }));
        EXPECT_TRUE(rays_follow(pixel_units, {PixelFilter::Gaussian, width}, [&](const Ray& ray) {
            const float sigmas = length(ray.origin) / width.value_or(0.5F);
            return Vec2{std::expm1(-sigmas * sigmas / 2) / std::expm1(-8.0F), heading(ray.origin)};
        }));
    }
}

TEST(Camera, AThinLensIsAnEvenDiskThatFocusesAtItsDistance) {
    const CameraDescription lens{.fov_degrees = 90, .aperture_radius = 0.4, .focus_distance = 6};
    EXPECT_TRUE(rays_follow(lens, {PixelFilter::Box}, [](const Ray& ray) {
        return Vec2{square(length(ray.origin) / 0.4F), heading(ray.origin)};
    }));
    EXPECT_TRUE(rays_follow(lens, {PixelFilter::Box}, [](const Ray& ray) {
        const Vec3 in_focus = fma(ray.direction, 6 / ray.direction.z, ray.origin);
        return Vec2{in_focus.x / 4 + 0.5F, in_focus.y / 4 + 0.5F};
    }));
}

/// Through the centre of the top left pixel of an image of 4 × 2.
Ray corner_ray(const CameraDescription& description, const SceneSpace& space = {}) {
    return space.camera(description, 4, 2, {PixelFilter::Tent, 0})
        .generate({0, 0}, {SamplerKind::Sobol, 0, 0, 0});
}

TEST(Camera, TheFieldOfViewSpansItsAxis) {
    for (const auto& [axis, half_width] : {std::pair{FovAxis::X, 1.0F},
                                           {FovAxis::Y, 2},
                                           {FovAxis::Smaller, 2},
                                           {FovAxis::Larger, 1},
                                           {FovAxis::Diagonal, 2 / std::sqrt(5.0F)}}) {
        const Vec3 expected = normalize(Vec3{0.75F * half_width, 0.25F * half_width, 1});
        const Ray ray = corner_ray({.fov_degrees = 90, .fov_axis = axis});
        EXPECT_LT(length(ray.direction - expected), 1e-6) << int(axis);
    }
    const Ray shifted = corner_ray({.fov_degrees = 90, .shift = {0.375F, 0.25F}});
    EXPECT_LT(length(shifted.direction - Vec3{0, 0, 1}), 1e-6);
}

TEST(Camera, RaysRunBetweenTheClippingPlanesInSceneSpace) {
    const SceneSpace space{{{1e7, 0, 0}, 4}};
    CameraDescription camera{.to_world = Transform::look_at({1e7, 0, 5}, {1e7, 0, 0}, {0, 1, 0}),
                             .fov_degrees = 90,
                             .near_clip = 1,
                             .far_clip = 3};
    const auto expect_between = [&](Vec3 start, Vec3 end) {
        const Ray ray = corner_ray(camera, space);
        EXPECT_LT(length(ray.origin / 4 - start), 1e-5);
        EXPECT_LT(length(fma(ray.direction, ray.t_max, ray.origin) / 4 - end), 1e-5);
    };
    expect_between({-0.75F, 0.25F, 4}, {-2.25F, 0.75F, 2});
    camera.projection = Projection::Orthographic;
    camera.to_world = camera.to_world * Transform::scale({8, 8, 1});
    expect_between({-6, 2, 4}, {-6, 2, 2});
    camera.to_world = camera.to_world * Transform::scale({1, 1, 3});
    expect_between({-6, 2, 2}, {-6, 2, 0});
}

}  // namespace
}  // namespace rekindle::test
