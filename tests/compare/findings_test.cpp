#include "report/compare/findings.h"

#include <gtest/gtest.h>

#include "report/compare/plots.h"

namespace rekindle::compare {
namespace {

/// A million paths, timed within 1%.
Measurement measured(std::string_view kind, uint64_t percent_active, double seconds) {
    Measurement one;
    one.run.scheduler = &scheduler_named(kind);
    one.run.paths = 1'000'000;
    one.run.seconds = seconds;
    one.run.totals.steady = {100, 100, percent_active};
    one.seconds = {0.99 * seconds, seconds, 1.01 * seconds};
    return one;
}

std::string finding_of(const std::vector<Measurement>& all) { return finding({1, {}, all}); }

TEST(Finding, SaysWhetherRegenerationWonLostOrDrew) {
    const auto against_fixed_k = [](double seconds) {
        return finding_of({measured("fixed-k", 40, 3), measured("regen", 99, seconds)});
    };
    const std::string lanes =
        "By regenerating paths, regen keeps 99.0% of its lanes active, against fixed-k's 40.0%, ";
    EXPECT_EQ(against_fixed_k(2), lanes + "and renders 1.50× as fast.");
    EXPECT_EQ(against_fixed_k(4), lanes + "but is slower here, at 0.75× the speed.");
    EXPECT_EQ(against_fixed_k(2.97),
              lanes + "but their speeds differ by less than the timed runs do (1.01×).");
}

TEST(Finding, SpeaksOnlyOfTheSchedulersThatRan) {
    EXPECT_EQ(finding_of({measured("compact", 90, 4)}),
              "compact keeps 90.0% of its lanes active and traces 0.250 million paths a second.");
    EXPECT_EQ(finding_of({measured("fixed-k", 40, 1), measured("compact", 90, 2)}),
              "fixed-k keeps 40.0% of its lanes active, against compact's 90.0%, yet renders "
              "2.00× as fast.");
}

TEST(Finding, OwnsUpToImagesThatDiffer) {
    Lineup lineup{
        1,
        {},
        {measured("fixed-k", 40, 1), measured("regen", 99, 1), measured("persistent", 99, 1)}};
    lineup.measurements[0].against_unbiased.differing_pixels = 1;
    EXPECT_EQ(unbiased_identical(lineup), true);
    lineup.measurements[2].against_unbiased.differing_pixels = 1;
    EXPECT_EQ(unbiased_identical(lineup), false);
}

TEST(PathLengths, AreGeometricFromTheRouletteDepthAndEndAtTheLimit) {
    const Survey closed_room{0.5, 1, {}};
    const plot::PathDepths depths{.max_depth = 4, .roulette_depth = 2};
    const std::array shares{0.0, 0.75, 0.125, 0.125, 0.0};
    for (uint32_t length = 1; length <= shares.size(); ++length) {
        EXPECT_DOUBLE_EQ(plot::predicted_share(closed_room, depths, length), shares[length - 1]);
    }
}

}  // namespace
}  // namespace rekindle::compare
