#include "parallel/scan.h"

#include "parallel/baseline.h"
#include "parallel/inputs.h"

namespace rekindle::test {
namespace {

std::vector<uint32_t> serial_scan(ScanKind kind, std::vector<uint32_t> values) {
    uint32_t sum = 0;
    for (uint32_t& value : values) {
        const uint32_t before = std::exchange(sum, sum + value);
        value = kind == ScanKind::Inclusive ? sum : before;
    }
    return values;
}

class Scan : public DeviceTest {
protected:
    void expect_serial(Scanner& scanner, ScanKind kind, uint32_t size) {
        const auto values = random_integers<uint32_t>(size, 0, UINT32_MAX);
        const auto expected = serial_scan(kind, values);
        const auto input = on_device(device(), values);
        const Buffer<uint32_t> sums(device(), size, "a test");
        scanner.scan(kind, input.data(), size, sums.data());
        EXPECT_EQ(sums.download(), expected) << size;
        scanner.scan(kind, input.data(), size, input.data());
        EXPECT_EQ(input.download(), expected) << size << " in place";
    }
};
RK_ON_EACH_DEVICE(Scan);

TEST_P(Scan, EqualsASerialLoopAtAnyBlockSize) {
    for (const auto& [method, name] : scan_methods) {
        for (const uint32_t threads : {32, 256, 1024}) {
            SCOPED_TRACE(testing::Message() << name << " with " << threads << " threads");
            Scanner scanner(device(), awkward_sizes.back(), method, threads);
            for (const uint32_t size : awkward_sizes) {
                expect_serial(scanner, ScanKind::Inclusive, size);
                expect_serial(scanner, ScanKind::Exclusive, size);
            }
        }
    }
}

TEST_P(Scan, TheBaselineEqualsASerialLoop) {
    const auto baseline = open_baseline(device());
    for (const uint32_t size : awkward_sizes) {
        const auto values = random_integers<uint32_t>(size, 0, UINT32_MAX);
        const auto input = on_device(device(), values);
        const Buffer<uint32_t> sums(device(), size, "a test");
        baseline->exclusive_scan(input.data(), size, sums.data());
        EXPECT_EQ(sums.download(), serial_scan(ScanKind::Exclusive, values)) << size;
    }
}

TEST_P(Scan, RefusesMoreThanItsCapacity) {
    Scanner scanner(device(), 10, ScanMethod::Blelloch);
    EXPECT_THROW(scanner.scan(ScanKind::Inclusive, nullptr, 11, nullptr), Error);
}

}  // namespace
}  // namespace rekindle::test
