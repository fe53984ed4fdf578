// A table that follows edits must shade as one built afresh, and upload little.

#include <cstring>

#include "material/catalogue.h"
#include "rekindle/error.h"
#include "support/chi_squared.h"

namespace rekindle::test {
namespace {

/// The host's memory as a device that counts what is uploaded.
class CountingDevice : public Device {
public:
    CountingDevice() : Device({}) {}

    size_t take_uploaded_bytes() { return std::exchange(uploaded_, 0); }

    void fill(void* memory, uint8_t byte, size_t bytes) override {
        std::memset(memory, byte, bytes);
    }
    void copy(void* to, const void* from, size_t bytes) override { std::memcpy(to, from, bytes); }
    void upload(void* to, const void* from, size_t bytes) override {
        copy(to, from, bytes);
        uploaded_ += bytes;
    }

protected:
    void* try_allocate(size_t bytes) override { return operator new(bytes, alignment); }
    void free(void* memory) noexcept override { operator delete(memory, alignment); }
    void copy_to_host(void* to, const void* from, size_t bytes) override { copy(to, from, bytes); }
    void synchronize() override {}
    void start_clock() override {}
    double stop_clock() override { return 0; }

private:
    static constexpr std::align_val_t alignment{64};
    size_t uploaded_ = 0;
};

class MaterialUpdate : public testing::Test {
protected:
    MaterialUpdate() { device.take_uploaded_bytes(); }

    template <class Material>
    Material& material(const std::string& name) {
        return std::get<Material>(scene.materials[catalogue().ids.at(name)]);
    }

    /// Returns how many bytes it uploaded.
    size_t update() {
        table.update(scene, options);
        return device.take_uploaded_bytes();
    }

    void expect_equal_to_a_fresh_table() {
        const Materials fresh(scene, options);
        Uniform random(1);
        for (MaterialId id = 0; id < scene.materials.size(); ++id) {
            ASSERT_EQ(table.features_of(id), fresh.table().features_of(id)) << id;
            for (int trial = 0; trial < 8; ++trial) {
                SurfacePoint point = slanted_point();
                point.uv = random.pair();
                const Vec3 viewer = sample_sphere(random.pair());
                const Vec2 u = random.pair();
                const float choice = random.next();
                const BsdfSample got =
                    Bsdf<feature::all>(table.view(), id, point, viewer, choice).sample(u);
                const BsdfSample wanted = fresh.sample(id, point, viewer, u, choice);
                ASSERT_EQ(got.weight, wanted.weight) << id;
                ASSERT_EQ(got.direction, wanted.direction) << id;
            }
        }
        for (TextureId id = 0; id < scene.textures.size(); ++id) {
            ASSERT_EQ(table.mean({.texture = id}), fresh.table().mean({.texture = id})) << id;
        }
    }

    SceneDescription scene = catalogue().scene;
    MaterialOptions options;
    CountingDevice device;
    MaterialTable table{device, scene, options};
};

TEST_F(MaterialUpdate, UploadsOnlyTheRecordThatChanged) {
    EXPECT_EQ(update(), 0);
    material<PlasticMaterial>("plastic_beckmann").diffuse_reflectance = uniform(0.1F);
    EXPECT_EQ(update(), sizeof(MaterialRecord));
    material<PrincipledMaterial>("principled").roughness = uniform(0.9F);
    EXPECT_EQ(update(), sizeof(PrincipledRecord));
    std::get<BitmapTexture>(scene.textures[0]).wrap = TextureWrap::Clamp;
    EXPECT_EQ(update(), sizeof(TextureRecord));
    expect_equal_to_a_fresh_table();
}

TEST_F(MaterialUpdate, UploadsANewBitmapAndNoOldOne) {
    scene.bitmaps.push_back({5, 2, 1, std::vector<uint8_t>(10, 77)});
    std::get<BitmapTexture>(scene.textures[0]).bitmap = 2;
    EXPECT_EQ(update(), 10 * sizeof(uint32_t) + sizeof(TextureRecord));
    expect_equal_to_a_fresh_table();
}

TEST_F(MaterialUpdate, ARefusedEditLeavesTheTableAsItWas) {
    SceneDescription bad = scene;
    std::get<BitmapTexture>(bad.textures[0]).bitmap = 1;
    bad.add(PlasticMaterial{.roughness = roughness(Distribution::Ggx, 0.1F, 0.2F)});
    EXPECT_THROW(table.update(bad, options), InputError);
    EXPECT_EQ(device.take_uploaded_bytes(), 0);
    expect_equal_to_a_fresh_table();
}

TEST_F(MaterialUpdate, EqualsAFreshTableAfterRandomEdits) {
    Uniform random(12);
    const auto below = [&](size_t count) { return uint32_t(random.next() * float(count)); };
    for (int edit = 0; edit < 15; ++edit) {
        const float value = 0.1F + 0.8F * random.next();
        const MaterialId id = below(scene.materials.size());
        if (edit % 5 == 0) {
            scene.bitmaps.push_back({1, 2, 1, std::vector<float>{value, 1 - value}});
            const TextureId texture = scene.add(BitmapTexture{BitmapId(scene.bitmaps.size() - 1)});
            scene.add(DiffuseMaterial{{.texture = texture}});
        } else if (edit % 5 == 1) {
            scene.materials[id] =
                PlasticMaterial{.roughness = roughness(Distribution::Ggx, value, value)};
        } else if (edit % 5 == 2) {
            scene.materials[id] = scene.materials[below(id)];
        } else if (edit % 5 == 3) {
            scene.materials.pop_back();
        } else {
            options.albedo_scale = 2 * value;
        }
        update();
        expect_equal_to_a_fresh_table();
    }
}

}  // namespace
}  // namespace rekindle::test
