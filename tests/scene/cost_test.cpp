// What updates ask of a device, and what happens when it refuses.
#include <cstring>
#include <new>

#include "scene/fixtures.h"

namespace rekindle::test {
namespace {

/// A CPU that counts what is uploaded, and can run out of memory.
class MeteredDevice final : public Device {
public:
    MeteredDevice() : Device({Backend::Cpu, "a metered CPU", 1}) {}

    void fill(void* memory, uint8_t byte, size_t bytes) override {
        std::memset(memory, byte, bytes);
    }
    void copy(void* to, const void* from, size_t bytes) override { std::memcpy(to, from, bytes); }
    void upload(void* to, const void* from, size_t bytes) override {
        uploaded += bytes;
        copy(to, from, bytes);
    }

    size_t uploaded = 0;
    int allocations_left = -1;  ///< no limit

private:
    static constexpr std::align_val_t alignment{128};

    void* try_allocate(size_t bytes) override {
        if (allocations_left == 0) return nullptr;
        if (allocations_left > 0) --allocations_left;
        return ::operator new(bytes, alignment);
    }
    void free(void* memory) noexcept override { ::operator delete(memory, alignment); }
    void copy_to_host(void* to, const void* from, size_t bytes) override { copy(to, from, bytes); }
    void synchronize() override {}
    void start_clock() override {}
    double stop_clock() override { return 0; }
};

TEST(UpdateCost, AnEditUploadsOnlyWhatItTouched) {
    MeteredDevice device;
    Scene scene(yard(64));
    scene.set_sky({}, {64, 32, 1, std::vector<float>(size_t{64} * 32, 1)});
    CompiledScene compiled(device, scene);
    const auto upload = [&] {
        device.uploaded = 0;
        compiled.update(scene);
        return device.uploaded;
    };
    ASSERT_GT(device.uploaded, 900'000);
    EXPECT_EQ(upload(), 0);
    constexpr size_t little = 4000;

    scene.set_colour({1}, {0, 1, 0});
    EXPECT_LT(upload(), 200);
    for (const ObjectHandle object : {crate, lamp, left_ball}) {
        scene.set_transform(object, at({1, 0, 0}));
        EXPECT_LT(upload(), little) << object.id;
        scene.set_visible(object, false);
        EXPECT_LT(upload(), little) << object.id;
    }
    scene.set_sky(Sky{{2, 2, 2}, scene.sky()->map, Transform::rotate({0, 1, 0}, 90)});
    EXPECT_LT(upload(), little);

    // Even the largest object keeps its triangles.
    for (const double height : {-1, -2}) {
        scene.set_transform(ground, at({0, height, 0}));
        EXPECT_LT(upload(), little);
    }
    for (const bool visible : {false, true}) {
        scene.set_visible(ground, visible);
        EXPECT_LT(upload(), little);
    }
    EXPECT_EQ(compiled.full_builds(), 1);
}

TEST(UpdateCost, ALongRunOfEditsKeepsMemoryFlat) {
    MeteredDevice device;
    Scene scene(yard());
    const Scene model = lantern();
    CompiledScene compiled(device, scene);
    const auto sizes = [&] {
        const SceneDescription& all = scene.description();
        return std::array{all.bitmaps.size(), all.textures.size(), all.materials.size(),
                          all.shapes.size(),  all.groups.size(),   all.instances.size()};
    };
    ObjectHandle added = scene.add_model(model);
    const auto run = [&](int rounds) {
        device.reset_peak_bytes();
        for (int round = 0; round < rounds; ++round) {
            scene.remove(std::exchange(added, scene.add_model(model, at({0, 1, 0.01 * round}))));
            scene.set_transform(lamp, at({0.01 * round, 0, 0}));
            scene.set_visible(crate, round % 2 == 0);
            scene.set_sky({}, {2, 2, 1, std::vector<float>(4, float(round))});
            compiled.update(scene);
        }
        return device.usage().peak_bytes;
    };
    const size_t early_peak = run(50);
    const auto early_sizes = sizes();
    EXPECT_LT(run(500), early_peak * 11 / 10);
    EXPECT_EQ(sizes(), early_sizes);
}

TEST(UpdateCost, AnUpdateThatRanOutOfMemoryIsMadeGoodByTheNext) {
    int failures = 0;
    for (bool failed = true; failed; failures += failed ? 1 : 0) {
        MeteredDevice device;
        Scene scene(yard(8));
        CompiledScene compiled(device, scene);
        scene.set_transform(crate, at({1, 0, 1}));
        scene.add_model(lantern(), at({-1, 1, 2}));
        scene.set_sky({}, {2, 2, 1, std::vector<float>(4, 1)});
        device.allocations_left = failures;
        try {
            compiled.update(scene);
            failed = false;
        } catch (const DeviceError&) {
            device.allocations_left = -1;
            EXPECT_TRUE(compiled.update(scene));
        }
        device.allocations_left = -1;
        ASSERT_TRUE(same_bytes(small_image(compiled, scene, 1),
                               fresh_image(device, scene.description(), 1)));
    }
    EXPECT_GT(failures, 8);
}

}  // namespace
}  // namespace rekindle::test
