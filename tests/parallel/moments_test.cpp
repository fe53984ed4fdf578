#include "parallel/moments.h"

#include <numeric>

#include "parallel/inputs.h"

namespace rekindle::test {
namespace {

Moments moments_on(Device& device, const std::vector<float>& values) {
    const auto input = on_device(device, values);
    const Buffer<Moments> result(device, 1, "a test");
    MomentReducer(device).reduce(input.data(), uint32_t(values.size()), result.data());
    return result.read();
}

class MeanAndVariance : public DeviceTest {};
RK_ON_EACH_DEVICE(MeanAndVariance);

TEST_P(MeanAndVariance, EqualTwoSerialPasses) {
    for (const uint32_t size : awkward_sizes) {
        const auto values = random_integers<float>(size, -100, 300);
        const double mean = std::accumulate(values.begin(), values.end(), 0.0) / std::max(size, 1U);
        double squares = 0;
        for (const float value : values) squares += (value - mean) * (value - mean);

        const Moments moments = moments_on(device(), values);
        EXPECT_EQ(moments.count, size);
        EXPECT_NEAR(moments.mean, mean, 1e-11) << size;
        EXPECT_NEAR(moments.variance(), size > 1 ? squares / (size - 1) : 0, 1e-7) << size;
    }
}

// Here a sum of squares has lost the variance even in doubles. There are also more tiles than
// blocks.
TEST_P(MeanAndVariance, KeepASmallSpreadAboutAHugeMean) {
    std::vector<float> values(2200000, 16000001);
    for (size_t i = 0; i < values.size(); i += 100) values[i] += 1;
    const Moments moments = moments_on(device(), values);
    EXPECT_NEAR(moments.mean, 16000001.01, 1e-7);
    EXPECT_NEAR(moments.squares / moments.count, 0.01 * 0.99, 1e-8);
}

TEST_P(MeanAndVariance, HaveTheBitsOfOneCpuThread) {
    auto values = random_integers<float>(70001, 1, 1000000);
    for (float& value : values) value = 1 / value;
    const Moments found = moments_on(device(), values);
    const Moments expected = moments_on(*open_device("cpu", 1), values);
    EXPECT_EQ(found.mean, expected.mean);
    EXPECT_EQ(found.squares, expected.squares);
}

}  // namespace
}  // namespace rekindle::test
