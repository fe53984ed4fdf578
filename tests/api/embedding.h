// These tests see only the installed headers, as a program that embeds the library does.
#pragma once

#include <gtest/gtest.h>

#include "rekindle/rekindle.h"
#include "support/program.h"

namespace rekindle::test {

/// Runs each test on the CPU and on the GPU, in a folder of its own.
class Embedding : public ProgramTest, public testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        if (GetParam() == std::string_view("cuda") && gpu_count() == 0) GTEST_SKIP() << "no GPU";
    }

    static Renderer new_renderer() { return Renderer({GetParam(), 1}); }
};

inline Options small(uint32_t spp = 4) {
    Options options;
    options.size = {20, 12};
    options.spp = spp;
    return options;
}

/// A ball of this albedo under a white sky, which makes it just so bright.
inline Scene ball_scene(float albedo) {
    Scene scene;
    scene.add_shape({Sphere{}, scene.add_material(DiffuseMaterial{uniform(albedo)}).id});
    scene.set_sky(Sky{});
    return scene;
}

/// What `action` throws, which must be of this type.
template <class Thrown, class Action>
std::string message_of(Action action) {
    try {
        action();
    } catch (const Thrown& error) {
        return error.what();
    }
    return "nothing was thrown";
}

}  // namespace rekindle::test
