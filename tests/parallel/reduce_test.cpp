#include "parallel/reduce.h"

#include <algorithm>
#include <numeric>

#include "parallel/baseline.h"
#include "parallel/count.h"
#include "parallel/inputs.h"

namespace rekindle::test {
namespace {

class Reduce : public DeviceTest {
protected:
    /// Checks every variant and the baseline on the values from `skip` on.
    template <class Op>
    void expect_all(const std::vector<typename Op::Input>& values, typename Op::Result expected,
                    Grid grid = {}, uint32_t skip = 0) {
        const auto input = on_device(device(), values);
        const auto size = uint32_t(values.size() - skip);
        for (const auto& [method, name] : reduce_methods) {
            if (std::is_same_v<Op, op::Sum> && method == ReduceMethod::Ballot) continue;
            const auto result = on_device(device(), std::vector{Op::identity()});
            reduce<Op>(device(), method, input.data() + skip, size, result.data(), grid);
            EXPECT_EQ(result.read(), expected) << name << " of " << size;
        }
        const auto result = on_device(device(), std::vector{typename Op::Result(77)});
        open_baseline(device())->reduce(Op{}, input.data() + skip, size, result.data());
        EXPECT_EQ(result.read(), expected) << "baseline of " << size;
    }
};
RK_ON_EACH_DEVICE(Reduce);

TEST_P(Reduce, SumsFloats) {
    for (const uint32_t size : awkward_sizes) {
        const auto values = random_integers<float>(size, -50, 100);
        expect_all<op::Sum>(values, std::accumulate(values.begin(), values.end(), 0.0F));
    }
}

TEST_P(Reduce, SumsIntegersPast32Bits) {
    for (const uint32_t size : awkward_sizes) {
        const auto values = random_integers<uint32_t>(size, 0, UINT32_MAX);
        expect_all<op::IntegerSum>(values, std::accumulate(values.begin(), values.end(), 0ULL));
    }
}

TEST_P(Reduce, CountsWhatIsNotZero) {
    for (const uint32_t size : awkward_sizes) {
        const auto values = random_integers<uint32_t>(size, -1, 2);
        expect_all<op::Count>(values, size - std::ranges::count(values, 0U));
    }
}

TEST_P(Reduce, FindsExtremesOfEitherSign) {
    for (const uint32_t size : awkward_sizes) {
        for (const int middle : {-2000000, 0, 2000000}) {
            const auto values = random_integers<float>(size, middle - 1000000, middle + 1000000);
            expect_all<op::Min>(values, size > 0 ? std::ranges::min(values) : infinity);
            expect_all<op::Max>(values, size > 0 ? std::ranges::max(values) : -infinity);
        }
    }
}

TEST_P(Reduce, ExtremesPassOverNan) {
    std::vector<float> values(5000, std::nanf(""));
    expect_all<op::Min>(values, infinity);
    values[40] = -3;
    values[4500] = 5;
    expect_all<op::Min>(values, -3);
    expect_all<op::Max>(values, 5);
}

TEST_P(Reduce, TakesAnyGrid) {
    const auto values = random_integers<uint32_t>(40001, 0, UINT32_MAX);
    const uint64_t sum = std::accumulate(values.begin(), values.end(), 0ULL);
    for (const uint32_t threads : {32, 64, 1024}) {
        for (const uint32_t blocks : {1, 3, 200}) {
            expect_all<op::IntegerSum>(values, sum, {blocks, threads});
        }
    }
}

TEST_P(Reduce, TakesArraysThatAreNotAligned) {
    for (const uint32_t size : {3, 4, 4098, 4099, 4100, 9000}) {
        const auto values = random_integers<float>(size, 1, 100);
        for (const uint32_t skip : {1, 2, 3}) {
            const float sum = std::accumulate(values.begin() + skip, values.end(), 0.0F);
            expect_all<op::Sum>(values, sum, {}, skip);
        }
    }
}

TEST_P(Reduce, CountAddsInOneLaunchWithoutWaitingOrAllocating) {
    const auto flags = on_device(device(), std::vector<uint32_t>(1000, 6));
    for (const auto& [method, name] : reduce_methods) {
        const auto count = on_device(device(), std::vector<uint64_t>{UINT32_MAX});
        device().reset_peak_bytes();
        const DeviceUsage before = device().usage();
        count_nonzero(device(), method, flags.data(), 1000, count.data());
        EXPECT_EQ(device().usage().launches, before.launches + 1) << name;
        EXPECT_EQ(device().usage().host_waits, before.host_waits) << name;
        EXPECT_EQ(device().usage().peak_bytes, before.peak_bytes) << name;
        EXPECT_EQ(count.read(), UINT32_MAX + 1000ULL) << name;
    }
}

TEST_P(Reduce, RefusesWhatItCannotDo) {
    EXPECT_THROW(reduce<op::Sum>(device(), ReduceMethod::Ballot, nullptr, 0, nullptr), OptionError);
    EXPECT_THROW(reduce<op::Sum>(device(), ReduceMethod::Tree, nullptr, 0, nullptr, {1, 0}),
                 OptionError);
}

}  // namespace
}  // namespace rekindle::test
