#pragma once

#include <gtest/gtest.h>

#include "device/device.h"
#include "rekindle/error.h"

namespace rekindle::test {

/// A fixture that runs each test on the CPU and on the GPU, and reports a skip where there is none.
/// Derive a suite from it and say `RK_ON_EACH_DEVICE(Suite)`.
class DeviceTest : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override {
        try {
            device_ = open_device(GetParam());
        } catch (const DeviceError& error) {
            GTEST_SKIP() << error.what();
        }
    }

    Device& device() { return *device_; }

private:
    std::unique_ptr<Device> device_;
};

}  // namespace rekindle::test

#define RK_ON_EACH_DEVICE(Suite)                                        \
    INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values("cpu", "cuda"), \
                             [](const auto& test) { return std::string(test.param); })
