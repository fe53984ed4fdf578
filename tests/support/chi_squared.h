// Pearson's test of whether a sampler of directions has the density that it claims.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>
#include <optional>
#include <random>
#include <vector>

#include "core/vector.h"

namespace rekindle::test {

/// Seeded numbers in [0, 1), the same with every standard library.
class Uniform {
public:
    explicit Uniform(uint32_t seed) : engine_(seed) {}

    float next() { return float(engine_() >> 8) * 0x1p-24F; }
    float between(float low, float high) { return lerp(low, high, next()); }
    Vec2 pair() { return {next(), next()}; }

private:
    std::mt19937 engine_;
};

/// Gives a unit vector, or nothing where sampling fails.
using DirectionSampler = std::function<std::optional<Vec3>(Vec2 u, float u_extra)>;
/// By solid angle. What it lacks of integrating to 1 is the chance that sampling fails.
using DirectionPdf = std::function<float(Vec3 direction)>;

struct ChiSquaredOptions {
    int samples = 100'000;
    /// The grid has this many rings of equal angle about z, each of twice as many cells. A feature
    /// much narrower than a tenth of a cell may be missed: aim it at a pole, or use more rings.
    int rings = 16;
    /// How far the density's integral may be from the share of samples that succeed, beyond chance.
    double integral_tolerance = 0.002;
    uint32_t seed = 1;
};

namespace detail {

/// A patch of the sphere, between two polar angles and two azimuths.
struct Patch {
    double theta, phi, size;

    bool touches_pole() const { return theta == 0 || theta + 1.5 * size > std::numbers::pi; }

    Patch quarter(int i) const {
        return {theta + (i & 1) * size / 2, phi + (i >> 1) * size / 2, size / 2};
    }
};

/// Simpson's rule, which notices a step in the density wherever it is. The outer nodes lie just
/// inside, so that a step on the patch's border, such as the horizon, is not taken for one.
inline double estimate(const DirectionPdf& pdf, const Patch& patch) {
    constexpr std::array nodes{1e-4, 0.5, 1 - 1e-4};
    constexpr std::array weights{1.0 / 6, 4.0 / 6, 1.0 / 6};
    std::array<Vec2, 3> rings{};
    std::array<Vec2, 3> headings{};
    for (int i = 0; i < 3; ++i) {
        const double theta = patch.theta + nodes[i] * patch.size;
        const double phi = patch.phi + nodes[i] * patch.size;
        rings[i] = {float(std::sin(theta)), float(std::cos(theta))};
        headings[i] = {float(std::cos(phi)), float(std::sin(phi))};
    }
    double total = 0;
    for (int i = 0; i < 3; ++i) {
        const auto [sine, cosine] = rings[i];
        for (int j = 0; j < 3; ++j) {
            const Vec2 level = headings[j] * sine;
            total += weights[i] * weights[j] * sine * pdf({level.x, level.y, cosine});
        }
    }
    return total * patch.size * patch.size;
}

/// Splits a cell twice, and then for as long as that changes an integral by over `tolerance`.
inline double integrate(const DirectionPdf& pdf, const Patch& cell, double tolerance) {
    struct Piece {
        Patch patch;
        double integral;
        int depth;
    };
    double total = 0;
    for (std::vector<Piece> pieces{{cell, 0, 0}}; !pieces.empty();) {
        const Piece piece = pieces.back();
        pieces.pop_back();
        double finer = 0;
        for (int i = 0; i < 4; ++i) {
            const Patch quarter = piece.patch.quarter(i);
            pieces.push_back({quarter, estimate(pdf, quarter), piece.depth + 1});
            finer += pieces.back().integral;
        }
        // Nodes on a pole have no weight, and peaks like to sit there, so look closer.
        if (piece.depth < (piece.patch.touches_pole() ? 4 : 1)) continue;
        if (piece.depth < 8 && std::abs(finer - piece.integral) > tolerance) continue;
        pieces.resize(pieces.size() - 4);
        total += finer;
    }
    return total;
}

struct Bin {
    double observed = 0, expected = 0;
};

/// Pearson's statistic in standard deviations above its mean (Wilson and Hilferty 1931). Bins that
/// expect too few samples for that share one, in which strays from the density's support stand out.
inline double excess(const std::vector<Bin>& bins) {
    constexpr double enough = 10;
    const auto term = [&](const Bin& bin) {
        return std::pow(bin.observed - bin.expected, 2) / max(bin.expected, enough);
    };
    double statistic = 0;
    double freedom = 1;
    Bin pool;
    for (const Bin& bin : bins) {
        if (bin.expected < enough) {
            pool = {pool.observed + bin.observed, pool.expected + bin.expected};
        } else {
            statistic += term(bin);
            freedom += 1;
        }
    }
    statistic += term(pool);
    const double variance = 2 / (9 * freedom);
    return (std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(variance);
}

}  // namespace detail

/// Whether counts are as even as chance would make them, or more so.
inline testing::AssertionResult are_even(const std::vector<int>& counts) {
    const double mean = std::accumulate(counts.begin(), counts.end(), 0.0) / double(counts.size());
    std::vector<detail::Bin> bins;
    bins.reserve(counts.size());
    for (const int count : counts) bins.push_back({double(count), mean});
    const double excess = detail::excess(bins);
    return testing::AssertionResult(mean >= 10 && excess < 4.5)
           << "with " << mean << " to a bin, chi-squared is " << excess
           << " standard deviations above its mean";
}

/// Use it as `EXPECT_TRUE(passes_chi_squared(…))`. A right sampler fails for one seed in 30,000.
inline testing::AssertionResult passes_chi_squared(const DirectionSampler& sample,
                                                   const DirectionPdf& pdf,
                                                   const ChiSquaredOptions& options = {}) {
    const int columns = 2 * options.rings;
    const double size = std::numbers::pi / options.rings;
    const double count = options.samples;
    std::vector<detail::Bin> bins(size_t(options.rings) * columns);

    Uniform random(options.seed);
    double successes = 0;
    for (int i = 0; i < options.samples; ++i) {
        const Vec2 u = random.pair();
        const std::optional<Vec3> v = sample(u, random.next());
        if (!v) continue;
        if (!(abs(length(*v) - 1) < 1e-4F)) {
            return testing::AssertionFailure() << "a sample has the length " << length(*v);
        }
        const double theta = std::atan2(std::hypot(v->x, v->y), v->z);
        const double phi = std::atan2(v->y, v->x) + (std::signbit(v->y) ? 2 * std::numbers::pi : 0);
        const int ring = std::min(int(theta / size), options.rings - 1);
        bins[size_t(ring) * columns + std::clamp(int(phi / size), 0, columns - 1)].observed += 1;
        successes += 1;
    }

    double integral = 0;
    for (int ring = 0; ring < options.rings; ++ring) {
        for (int column = 0; column < columns; ++column) {
            const double share =
                detail::integrate(pdf, {ring * size, column * size, size}, 0.02 / count);
            bins[size_t(ring) * columns + column].expected = share * count;
            integral += share;
        }
    }

    const double rate = successes / count;
    const double chance = 5 * std::sqrt(rate * (1 - rate) / count);
    if (!(std::abs(integral - rate) <= options.integral_tolerance + chance)) {
        return testing::AssertionFailure() << "the density integrates to " << integral << ", but "
                                           << rate << " of the samples succeed";
    }
    const double excess = detail::excess(bins);
    return testing::AssertionResult(excess < 4)
           << "chi-squared is " << excess << " standard deviations above its mean";
}

}  // namespace rekindle::test
