#include "film/packed.h"

#include <gtest/gtest.h>

#include <random>

namespace rekindle::test {
namespace {

TEST(Packed, KeepsValuesOfEveryWidthAndDensity) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 500; ++trial) {
        std::vector<uint64_t> values(random() % 300);
        const uint64_t shift = random() % 64;
        const uint64_t one_in = 1 + random() % 4;
        for (uint64_t& value : values) value = random() % one_in == 0 ? random() >> shift : 0;

        const std::string bytes = pack(values);
        ASSERT_TRUE(is_packed(bytes, values.size()));
        std::vector<uint64_t> sums(values.size(), 7);
        add_packed(bytes, sums);
        for (uint64_t& value : values) value += 7;
        ASSERT_EQ(sums, values);
    }
}

TEST(Packed, TakesAByteForSixtyFourZeros) {
    EXPECT_EQ(pack(std::vector<uint64_t>(6400)).size(), 100U);
}

TEST(Packed, KnowsBytesOfAnotherLength) {
    const std::string bytes = pack(std::vector<uint64_t>(70, 300));
    for (size_t size = 0; size < bytes.size(); ++size) {
        EXPECT_FALSE(is_packed(bytes.substr(0, size), 70)) << size;
    }
    EXPECT_FALSE(is_packed(bytes + '\0', 70));
    EXPECT_FALSE(is_packed(bytes, 69));
    EXPECT_FALSE(is_packed(bytes, 129));
}

}  // namespace
}  // namespace rekindle::test
