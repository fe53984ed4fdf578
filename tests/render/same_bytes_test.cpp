// An image depends on the scene, the estimator and the seed, and on nothing else.
#include "render/rendering.h"

namespace rekindle::test {
namespace {

/// No side is a multiple of a tile, and the depth limit is the same for all schedulers.
Options awkward(uint32_t spp) {
    Options options = sized(13, 9, spp);
    options.max_depth = 6;
    options.seed = 7;
    return options;
}

Image on_cpu(const SceneDescription& scene, const Options& options, int threads = 0) {
    const auto cpu = open_device("cpu", threads);
    return TestScene(*cpu, scene).render(options).image;
}

class SameBytes : public DeviceTest {
protected:
    bool on_gpu() { return device().info().backend != Backend::Cpu; }

    /// Holds these schedulers, on this device, to the CPU's image under the default one.
    void expect_the_cpus_image(const SceneDescription& scene, const Options& options,
                               const std::vector<std::string_view>& kinds) {
        SCOPED_TRACE(scene.file.string());
        const TestScene stage(device(), scene);
        const Image reference = on_gpu() ? on_cpu(scene, options) : stage.render(options).image;
        EXPECT_GT(mean(reference), 0);
        for (const std::string_view kind : kinds) {
            const Rendering result = stage.render(under(kind, options));
            EXPECT_TRUE(same_bytes(result.image, reference)) << kind;
            EXPECT_EQ(result.report.rejected_samples, 0U) << kind;
        }
    }
};
RK_ON_EACH_DEVICE(SameBytes);

TEST_P(SameBytes, UnderEverySchedulerAndPool) {
    const TestScene stage(device(), cornell());
    const Image reference = on_cpu(stage.description, awkward(3));
    for (const std::string_view kind : scheduler_names()) {
        for (const uint32_t pool : {1, 31, 33, 1000, 0}) {
            EXPECT_TRUE(same_bytes(stage.render(under(kind, awkward(3), pool)).image, reference))
                << kind << " with a pool of " << pool;
        }
    }
}

TEST(SameBytesOnTheCpu, AtEveryThreadCount) {
    const SceneDescription scene = cornell();
    const Image reference = on_cpu(scene, awkward(16), 1);
    for (const std::string_view kind : scheduler_names()) {
        for (const int threads : {2, 5}) {
            EXPECT_TRUE(
                same_bytes(on_cpu(scene, under(kind, awkward(16), 2000), threads), reference))
                << kind << " on " << threads << " threads";
        }
    }
}

TEST_P(SameBytes, HoweverLivePathsAreCounted) {
    const TestScene stage(device(), cornell());
    Options options = awkward(4);
    options.max_depth = no_limit;
    const Image reference = stage.render(options).image;
    for (const std::string_view kind : {"wait-all", "regen"}) {
        for (const auto& [method, name] : reduce_methods) {
            options.count_with = name;
            EXPECT_TRUE(same_bytes(stage.render(under(kind, options, 300)).image, reference))
                << kind << " with " << name;
        }
    }
}

TEST_P(SameBytes, InSeveralCallsAndAfterARestart) {
    const TestScene stage(device(), cornell());
    const Rendering whole = stage.render(awkward(7));
    for (const std::string_view kind : scheduler_names()) {
        SCOPED_TRACE(kind);
        RenderSession session = stage.session(under(kind, awkward(1), 100));
        session.render(2);
        session.restart();
        for (const uint32_t count : {1, 0, 4, 2}) session.render(count);
        EXPECT_TRUE(same_bytes(session.image(), whole.image));
        EXPECT_EQ(session.report().paths, whole.report.paths);
        EXPECT_EQ(session.report().totals.rays(), whole.report.totals.rays());
    }
}

TEST_P(SameBytes, WhenTheMonitorStopsARun) {
    const TestScene stage(device(), cornell());
    for (const std::string_view kind : scheduler_names()) {
        SCOPED_TRACE(kind);
        RenderSession session = stage.session(under(kind, awkward(1), 32));
        session.render(10'000, [](uint64_t started) { return started < 300; });
        ASSERT_GT(session.samples(), 0U);
        ASSERT_LT(session.samples(), 10'000U);
        EXPECT_TRUE(same_bytes(session.image(), stage.render(awkward(session.samples())).image));

        session.render(1);
        const Rendering longer = stage.render(awkward(session.samples()));
        EXPECT_TRUE(same_bytes(session.image(), longer.image));
        EXPECT_EQ(session.report().totals.rays(), longer.report.totals.rays());
    }
}

TEST_P(SameBytes, InACropAndTheWhole) {
    const TestScene stage(device(), cornell());
    Options options = awkward(4);
    const Image whole = stage.render(options).image;
    for (const Crop crop : {Crop{3, 2, 9, 5}, Crop{12, 8, 1, 1}}) {
        Image part{crop.width, crop.height, {}};
        for (int i = 0; i < crop.width * crop.height; ++i) {
            part.pixels.push_back(whole.at(crop.x + i % crop.width, crop.y + i / crop.width));
        }
        options.crop = crop;
        for (const std::string_view kind : scheduler_names()) {
            EXPECT_TRUE(same_bytes(stage.render(under(kind, options)).image, part)) << kind;
        }
    }
}

TEST_P(SameBytes, ButNotForAnotherSeedSamplerOrFilter) {
    const TestScene stage(device(), cornell());
    const Image usual = stage.render(awkward(4)).image;
    std::vector<Options> others(4, awkward(4));
    others[0].seed = 8;
    others[1].sampler = SamplerKind::Independent;
    others[2].filter = PixelFilter::Box;
    others[3].filter = PixelFilter::Tent;
    for (const Options& options : others) {
        const Image image = stage.render(options).image;
        EXPECT_FALSE(same_bytes(image, usual));
        EXPECT_TRUE(same_bytes(image, on_cpu(stage.description, options)));
    }
}

/// Passing through a hidden light takes a step, but is not one of the path's segments.
TEST_P(SameBytes, WhenCameraRaysPassThroughHiddenLights) {
    SceneDescription scene = cornell();
    scene.settings.hide_emitters = true;
    scene.shapes.push_back({Disk{Transform::translate({0, 1, 2})}, 0, uniform(1)});
    for (const uint32_t depth : {2, 4}) {
        Options options = awkward(4);
        options.max_depth = depth;
        expect_the_cpus_image(scene, options, scheduler_names());
    }
}

TEST_P(SameBytes, ForTheBundledAndTestScenes) {
    Options options = on_gpu() ? sized(96, 54, 8) : sized(24, 14, 2);
    options.max_depth = 12;
    int files = 0;
    for (const char* folder : {"scenes", "tests/scenes"}) {
        for (const auto& file : std::filesystem::directory_iterator(source_path(folder))) {
            if (file.path().extension() != ".xml") continue;
            expect_the_cpus_image(load_scene(file.path()), options, scheduler_names());
            ++files;
        }
    }
    EXPECT_GE(files, 14);
}

/// What only glTF files ask for, and instances that emit.
TEST_P(SameBytes, ForGltfsMapsAndGlowingInstances) {
    SceneDescription scene = load_scene(source_path("tests/scenes/instances.xml"));
    const auto map = [&](TextureChannel channel) {
        return Parameter{
            .texture = scene.add(BitmapTexture{
                .to_uv = {{2, 0}, {0, 2}}, .wrap_v = TextureWrap::Mirror, .channel = channel})};
    };
    const MaterialId pane =
        scene.add(PbrMaterial{.roughness = {splat(0.2F), map(TextureChannel::Green).texture},
                              .transmission = map(TextureChannel::Blue)});
    const MaterialId bumpy = scene.add(NormalMapMaterial{pane, map(TextureChannel::All), {}, 0.5F});
    scene.groups[1].shapes[0].material =
        scene.add(MaskMaterial{bumpy, map(TextureChannel::Red), 0.1F});
    Shape& painted = scene.groups[0].shapes[0];
    const Parameter colours{.texture = scene.add(VertexColourTexture{})};
    scene.groups[1].shapes.push_back({painted.geometry, scene.add(DiffuseMaterial{colours})});
    painted.radiance = colours;
    Options options = on_gpu() ? sized(96, 54, 8) : sized(24, 14, 2);
    options.max_depth = 12;
    expect_the_cpus_image(scene, options, scheduler_names());
}

/// First with the plain material, which has a kernel of its own on a GPU, and then with its layers.
TEST_P(SameBytes, ForGltfsMaterial) {
    SceneDescription scene = cornell();
    const Parameter board{
        .texture = scene.add(CheckerboardTexture{uniform(1), uniform(0.3F), {{3, 0}, {0, 3}}})};
    const Parameter lean{{0.7F, 0.4F, 0.9F}};
    const Parameter half = uniform(0.5F);
    const std::vector<std::vector<PbrMaterial>> rounds{
        {{.metallic = board}, {.base_color = board, .roughness = uniform(0.1F)}},
        {{.clearcoat = {board, half, lean}, .sheen = {half, board}},
         {.metallic = half,
          .anisotropy = {0.6F, 1},
          .iridescence = {.amount = {}, .thickness = board}},
         {.transmission = board, .volume = PbrVolume{{0.9F, 0.5F, 0.1F}}},
         {.roughness = uniform(0), .transmission = half, .diffuse_transmission = half}}};
    for (const std::vector<PbrMaterial>& materials : rounds) {
        for (size_t i = 0; i < scene.shapes.size(); ++i) {
            MaterialId id = scene.add(materials[i % materials.size()]);
            if (i % 3 == 0) id = scene.add(NormalMapMaterial{id, lean, {}, 1.0F});
            if (i % 5 == 1) id = scene.add(MaskMaterial{scene.add(CulledMaterial{id}), board});
            if (i == 4) id = scene.add(UnlitMaterial{board});
            scene.shapes[i].material = id;
            scene.shapes[i].emits_both_sides = true;
        }
        Options options = on_gpu() ? sized(96, 54, 8) : sized(24, 14, 2);
        options.max_depth = 6;
        expect_the_cpus_image(scene, options, scheduler_names());
    }
}

class PublicScenes : public SameBytes {};
INSTANTIATE_TEST_SUITE_P(On, PublicScenes, testing::Values("cuda"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(PublicScenes, HaveTheCpusBytes) {
    const char* folder = std::getenv("REKINDLE_SCENES");
    if (folder == nullptr) GTEST_SKIP() << "REKINDLE_SCENES is not set";
    std::vector<std::string> files{"sponza/sponza.obj"};
    for (const std::string name :
         {"cornell-box", "veach-mis", "veach-ajar", "staircase", "living-room", "conference"}) {
        files.push_back(name + "/scene.xml");
    }
    for (const std::string name : {"Original", "Mirror", "Glossy", "Sphere", "Water", "Empty-CO",
                                   "Empty-RG", "Empty-Squashed", "Empty-White"}) {
        files.push_back("cornellbox-mcguire/CornellBox-" + name + ".obj");
    }
    for (const std::string& file : files) {
        expect_the_cpus_image(load_scene(std::filesystem::path(folder) / file), sized(128, 72, 8),
                              {default_scheduler, "regen"});
    }
}

}  // namespace
}  // namespace rekindle::test
