#include "parallel/histogram.h"

#include "parallel/inputs.h"

namespace rekindle::test {
namespace {

class Histograms : public DeviceTest {
protected:
    void expect_serial(const std::vector<uint32_t>& keys, uint32_t bins) {
        const auto size = uint32_t(keys.size());
        SCOPED_TRACE(testing::Message() << size << " keys in " << bins << " bins");
        std::vector<uint32_t> expected(bins);
        for (const uint32_t key : keys) {
            if (key < bins) ++expected[key];
        }
        const auto input = on_device(device(), keys);
        const std::vector<uint32_t> stale(bins, 77);
        for (const auto& [method, name] : histogram_methods) {
            const auto counts = on_device(device(), stale);
            Histogram(device(), size, bins, method).count(input.data(), size, counts.data());
            EXPECT_EQ(counts.download(), expected) << name;
        }
        const auto counts = on_device(device(), stale);
        open_baseline(device())->histogram(input.data(), size, bins, counts.data());
        EXPECT_EQ(counts.download(), expected) << "baseline";
    }
};
RK_ON_EACH_DEVICE(Histograms);

TEST_P(Histograms, EqualASerialLoopAndLeaveOutLargerKeys) {
    for (const uint32_t bins : {1U, 33U, 256U, max_histogram_bins}) {
        for (const uint32_t size : awkward_sizes) {
            expect_serial(random_integers<uint32_t>(size, -2, bins + 2), bins);
        }
    }
}

TEST_P(Histograms, CountKeysThatAreAllEqual) { expect_serial(std::vector<uint32_t>(70001, 5), 8); }

TEST_P(Histograms, RefuseTooFewOrTooManyBins) {
    for (const uint32_t bins : {0U, max_histogram_bins + 1}) {
        EXPECT_THROW(Histogram(device(), 10, bins, HistogramMethod::LocalBins), OptionError);
    }
}

}  // namespace
}  // namespace rekindle::test
