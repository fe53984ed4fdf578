#include "film/film.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <random>

namespace rekindle::test {
namespace {

using Limbs = std::array<uint64_t, sum_limbs>;
using Wide = __uint128_t;

void add(Limbs& limbs, float value) {
    add_to_limbs(value, [&](int limb, uint64_t amount) { limbs.at(limb) += amount; });
}

double value_of(const Limbs& limbs) {
    return sum_of_limbs([&](int limb) { return limbs.at(limb); });
}

/// Floats with every mantissa, from 2^low up to 2^high.
std::vector<float> random_floats(std::mt19937& random, size_t count, int low, int high) {
    std::vector<float> values(count);
    for (float& value : values) {
        const int exponent = low + int(random() % (high - low));
        value = std::ldexp(float(random() >> 9 | 1 << 23), exponent - 23);
    }
    return values;
}

TEST(ExactSum, EqualsWideArithmeticInAnyOrder) {
    std::mt19937 random(1);
    for (int low = -90; low < 64; ++low) {
        std::vector<float> values = random_floats(random, 200, low, std::min(low + 40, 64));
        Limbs limbs{};
        Wide expected = 0;  // in units of 2^-64, modulo 2^128
        double rounded = 0;
        for (const float value : values) {
            add(limbs, value);
            expected += Wide(std::ldexp(double(value), 64));
            rounded += value;
        }
        Wide total = 0;
        for (int limb = 0; limb < sum_limbs; ++limb) total += Wide{limbs.at(limb)} << 32 * limb;
        EXPECT_TRUE(total == expected) << low;
        EXPECT_NEAR(value_of(limbs), rounded, rounded * 1e-13 + 200 * 0x1p-64) << low;

        std::ranges::shuffle(values, random);
        Limbs shuffled{};
        for (const float value : values) add(shuffled, value);
        EXPECT_EQ(shuffled, limbs) << low;
    }
}

TEST(ExactSum, NoLimbOverflowsWithinTheLimitOfTerms) {
    for (int exponent = -40; exponent <= 64; ++exponent) {
        const float fullest = std::nextafter(std::ldexp(1.0F, exponent), 0.0F);
        ASSERT_TRUE(is_summable(fullest));
        Limbs limbs{};
        add(limbs, fullest);
        for (uint64_t& limb : limbs) limb *= max_sum_terms;
        EXPECT_EQ(value_of(limbs), double(fullest) * max_sum_terms) << exponent;
    }
}

TEST(ExactSum, ZerosAndDenormalsAddNothing) {
    Limbs limbs{};
    for (const float value : {0.0F, -0.0F, std::numeric_limits<float>::denorm_min(), 0x1p-65F}) {
        EXPECT_TRUE(is_summable(value));
        add(limbs, value);
    }
    EXPECT_EQ(limbs, Limbs{});
}

class FilmTest : public testing::Test {
protected:
    std::unique_ptr<Device> cpu = open_device("cpu");
    Film film{*cpu, 11, 3};
};

TEST_F(FilmTest, EachPixelIsTheMeanOfItsSamplesFromAllThreads) {
    constexpr int samples = 3000;
    const auto colour = [](int pixel) { return Rgb{1e-9F, 0.1F, 1e12F} * float(pixel); };
    const FilmView view = film.view();
#pragma omp parallel for num_threads(4)
    for (int i = 0; i < 33 * samples; ++i) view.add(i % 33, i / 33, colour(i % 33));

    film.count_samples(samples);
    const Image image = film.develop();
    for (int pixel = 0; pixel < 33; ++pixel) {
        EXPECT_EQ(image.at(pixel % 11, pixel / 11), colour(pixel)) << pixel;
    }
    EXPECT_EQ(film.rejected_samples(), 0U);
}

TEST_F(FilmTest, BadSamplesAreCountedAndNoPartOfThemIsAdded) {
    for (const float bad : {std::nanf(""), infinity, -infinity, -1e-30F, 0x1p64F}) {
        for (const Rgb sample : {Rgb{bad, 1, 1}, Rgb{1, bad, 1}, Rgb{1, 1, bad}}) {
            film.view().add(0, 0, sample);
        }
    }
    film.view().add(0, 1, splat(8));
    film.count_samples(16);
    EXPECT_EQ(film.rejected_samples(), 15U);
    EXPECT_EQ(film.develop().at(0, 0), splat(0.5F));

    film.clear();
    EXPECT_EQ(film.rejected_samples(), 0U);
    EXPECT_EQ(film.develop().pixels, std::vector(33, splat(0)));
}

}  // namespace
}  // namespace rekindle::test
