#include "parallel/compact.h"

#include <algorithm>
#include <numeric>

#include "parallel/active_blocks.h"
#include "parallel/inputs.h"

namespace rekindle::test {
namespace {

using Indices = std::vector<uint32_t>;

class Compact : public DeviceTest {
protected:
    /// Compacts `indices`, and expects nothing to be written past the survivors.
    void expect_serial(Compactor& compactor, const Indices& indices, const Indices& flags,
                       uint32_t max_size) {
        constexpr uint32_t untouched = 0xabcdefU;
        Indices expected;
        for (const uint32_t index : indices) {
            if (flags[index] != 0) expected.push_back(index);
        }
        const auto indices_in = on_device(device(), indices);
        const auto device_flags = on_device(device(), flags);
        const auto sizes = on_device(device(), Indices{uint32_t(indices.size()), untouched});
        const auto indices_out = on_device(device(), Indices(indices.size(), untouched));

        const DeviceUsage before = device().usage();
        compactor.compact(indices_in.data(), device_flags.data(), sizes.data(), max_size,
                          indices_out.data(), sizes.data() + 1);
        EXPECT_EQ(device().usage().host_waits, before.host_waits);
        EXPECT_EQ(device().usage().bytes, before.bytes);

        EXPECT_EQ(sizes.read(1), expected.size());
        expected.resize(indices.size(), untouched);
        EXPECT_EQ(indices_out.download(), expected);
    }
};
RK_ON_EACH_DEVICE(Compact);

TEST_P(Compact, KeepsTheFlaggedIndicesInOrder) {
    const auto flags = random_integers<uint32_t>(5000, 0, 2);
    for (const auto& [method, name] : compact_methods) {
        Compactor compactor(device(), 80000, method);
        for (const uint32_t size : awkward_sizes) {
            SCOPED_TRACE(testing::Message() << name << " of " << size);
            const auto indices = random_integers<uint32_t>(size, 0, 4999);
            expect_serial(compactor, indices, flags, size);
            expect_serial(compactor, indices, flags, size + 5000);
        }
    }
}

TEST_P(Compact, KeepsAllOrNone) {
    Indices indices(1000);
    std::iota(indices.rbegin(), indices.rend(), 0);
    for (const auto& [method, name] : compact_methods) {
        SCOPED_TRACE(name);
        Compactor compactor(device(), 1000, method);
        expect_serial(compactor, indices, Indices(1000, 1), 1000);
        expect_serial(compactor, indices, Indices(1000, 0), 1000);
    }
}

TEST_P(Compact, RefusesMoreThanItsCapacity) {
    Compactor compactor(device(), 10);
    EXPECT_THROW(compactor.compact(nullptr, nullptr, nullptr, 11, nullptr, nullptr), Error);
}

TEST_P(Compact, ListsActiveBlocksAndWaitsOnce) {
    for (const uint32_t block_size : {1, 32, 100, 256}) {
        ActiveBlocks blocks(device(), awkward_sizes.back(), block_size);
        for (const uint32_t size : awkward_sizes) {
            auto flags = random_integers<uint32_t>(size, 0, block_size);
            Indices expected;
            for (uint32_t i = 0; i < size; ++i) {
                flags[i] = flags[i] == 0 ? 8 : 0;
                if (flags[i] != 0) expected.push_back(i / block_size);
            }
            expected.erase(std::ranges::unique(expected).begin(), expected.end());

            const auto device_flags = on_device(device(), flags);
            const uint64_t waits = device().usage().host_waits;
            const uint32_t count = blocks.find(device_flags.data(), size);
            EXPECT_EQ(device().usage().host_waits, waits + 1);
            Indices listed = blocks.list().download(count);
            std::ranges::sort(listed);
            EXPECT_EQ(listed, expected) << size << " in blocks of " << block_size;
        }
    }
}

}  // namespace
}  // namespace rekindle::test
