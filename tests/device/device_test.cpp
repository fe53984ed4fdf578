#include "device/buffer.h"
#include "device/launch_blocks.h"
#include "device/probes.h"
#include "support/devices.h"

namespace rekindle::test {
namespace {

class Devices : public DeviceTest {};
RK_ON_EACH_DEVICE(Devices);

TEST_P(Devices, CopyAndClearBuffers) {
    Buffer<int> source(device(), std::vector{1, 2, 3}, "a test");
    Buffer<int> target(device(), 4, "a test");
    target.clear();
    device().copy(target.data() + 1, source.data(), 2 * sizeof(int));
    EXPECT_EQ(target.download(), std::vector({0, 1, 2, 0}));
    EXPECT_EQ(source.read(2), 3);
    EXPECT_EQ(device().usage().host_waits, 2);
}

TEST_P(Devices, AccountForMemory) {
    Buffer<int> buffer(device(), 100, "a test");
    buffer = Buffer<int>(device(), 10, "a test");
    EXPECT_EQ(device().usage().bytes, 40);
    EXPECT_EQ(device().usage().peak_bytes, 440);
}

TEST_P(Devices, CountAndProfileLaunchesThatAreNotEmpty) {
    const Buffer<ThreadRecord> records(device(), 32, "a test");
    device().start_profile();
    for (const uint32_t blocks : {1, 0, 1}) {
        launch_blocks(device(), BlockProbe{records.data()}, {blocks, 32});
    }
    launch(device(), WarpProbe{}, 0);
    const Profile profile = device().finish_profile();
    EXPECT_EQ(device().usage().launches, 2);
    ASSERT_EQ(profile.kernels.size(), 1);
    EXPECT_EQ(profile.kernels.at("block probe").launches, 2);
    ASSERT_EQ(profile.timeline.size(), 2);
    EXPECT_STREQ(profile.timeline[1].kernel, "block probe");
}

TEST(OpenDevice, RefusesOtherNames) {
    for (const char* name : {"", "gpu", "cuda:", "cuda:-1", "cuda:1x"}) {
        EXPECT_THROW(open_device(name), OptionError) << name;
    }
    EXPECT_EQ(open_device("cpu", 3)->info().name, "CPU (3 threads)");
}

}  // namespace
}  // namespace rekindle::test
