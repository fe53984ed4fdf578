// A guided image, too, depends on the scene, the estimator and the seed, and on nothing else.
#include "guide/guided.h"

namespace rekindle::test {
namespace {

/// It reaches the guide's third stage.
Options three_stages() {
    Options options = guided(sized(19, 9, 35));
    options.max_depth = 9;
    options.seed = 7;
    return options;
}

Image guided_on_cpu(const SceneDescription& scene, const Options& options, int threads = 0) {
    const auto cpu = open_device("cpu", threads);
    return TestScene(*cpu, scene).render(options).image;
}

class GuidedBytes : public DeviceTest {};
RK_ON_EACH_DEVICE(GuidedBytes);

TEST_P(GuidedBytes, AreEqualUnderEverySchedulerTracedOrNot) {
    const TestScene stage(device(), cornell());
    const Image reference = guided_on_cpu(stage.description, three_stages(), 1);
    EXPECT_FALSE(same_bytes(stage.render(guided(three_stages(), GuideMode::Off)).image, reference));
    for (const std::string_view kind : scheduler_names()) {
        RenderSession session = stage.session(under(kind, three_stages(), 333));
        for (const bool traced : {false, true}) {
            session.restart();
            if (traced) session.start_trace(1);
            session.render(35);
            EXPECT_TRUE(same_bytes(session.image(), reference)) << kind << traced;
        }
    }
}

TEST_P(GuidedBytes, AreTheCpusForEveryMaterialAndShape) {
    const bool on_gpu = device().info().backend != Backend::Cpu;
    const Options options = guided(on_gpu ? sized(96, 54, 20) : sized(12, 7, 2));
    for (const auto& file : std::filesystem::directory_iterator(source_path("tests/scenes"))) {
        if (file.path().extension() != ".xml") continue;
        const TestScene stage(device(), load_scene(file.path()));
        const Rendering result = stage.render(under(on_gpu ? "persistent" : "regen", options));
        EXPECT_TRUE(same_bytes(result.image, guided_on_cpu(stage.description, options, 3))) << file;
        EXPECT_GT(result.report.guide.value_or(GuideReport{}).cells, 0U) << file;
        EXPECT_EQ(result.report.rejected_samples, 0U) << file;
    }
}

TEST_P(GuidedBytes, AreEqualInACrop) {
    const TestScene stage(device(), cornell());
    Options options = three_stages();
    const Image whole = stage.render(options).image;
    options.crop = Crop{15, 2, 3, 4};
    Image part{3, 4, {}};
    for (int i = 0; i < 12; ++i) part.pixels.push_back(whole.at(15 + i % 3, 2 + i / 3));
    EXPECT_TRUE(same_bytes(stage.render(options).image, part));
}

TEST_P(GuidedBytes, AreEqualHoweverOftenLearningIsStopped) {
    const TestScene stage(device(), cornell());
    RenderSession session = stage.session(three_stages());
    int questions = 0;
    int calls = 0;
    for (; session.samples() < 35; ++calls) {
        session.render(min(35 - session.samples(), 7U),
                       [&](uint64_t) { return ++questions % 3 > 0; });
    }
    EXPECT_GT(calls, 5);
    EXPECT_TRUE(same_bytes(session.image(), stage.render(three_stages()).image));
}

TEST_P(GuidedBytes, AreEqualAfterARestartOfAnAdaptiveRender) {
    const TestScene stage(device(), cornell());
    Options options = guided(sized(40, 24, 70));
    options.adaptive = true;
    RenderSession session = stage.session(options);
    session.render(70);
    const Image first = session.image();
    session.restart();
    session.render(70);
    EXPECT_TRUE(same_bytes(session.image(), first));
}

TEST_P(GuidedBytes, AreThoseOfAFreshSessionAfterTheCameraMoves) {
    const TestScene stage(device(), cornell());
    Options moved = three_stages();
    moved.look_at = LookAt{{0.5, 1, 3}, {0, 0.5, 0}};
    RenderSession session = stage.session(three_stages());
    session.render(17);
    session.set_camera(camera_for(stage.description, moved));
    session.render(35);
    EXPECT_TRUE(same_bytes(session.image(), stage.render(moved).image));
}

/// Powers of two round alike, so every choice of every path must be the same.
TEST_P(GuidedBytes, ScaleExactlyWithTheLights) {
    const Image usual = TestScene(device(), cornell()).render(three_stages()).image;
    for (const float factor : {0x1p-30F, 0x1p40F}) {
        SceneDescription scene = cornell();
        for (Shape& shape : scene.shapes) {
            if (shape.radiance) shape.radiance->factor *= factor;
        }
        const Image image = TestScene(device(), scene).render(three_stages()).image;
        for (size_t i = 0; i < image.pixels.size(); ++i) {
            ASSERT_NEAR(sum(image.pixels[i]) / factor, sum(usual.pixels[i]), 1e-5) << factor;
        }
    }
}

class GuidedPublicScenes : public DeviceTest {};
INSTANTIATE_TEST_SUITE_P(On, GuidedPublicScenes, testing::Values("cuda"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(GuidedPublicScenes, HaveTheCpusBytes) {
    const char* folder = std::getenv("REKINDLE_SCENES");
    if (folder == nullptr) GTEST_SKIP() << "REKINDLE_SCENES is not set";
    for (const char* name :
         {"cornell-box", "veach-mis", "veach-ajar", "staircase", "living-room", "conference"}) {
        const TestScene stage(device(),
                              load_scene(std::filesystem::path(folder) / name / "scene.xml"));
        const Options options = guided(sized(256, 144, 18));
        EXPECT_TRUE(
            same_bytes(stage.render(options).image, guided_on_cpu(stage.description, options)))
            << name;
    }
}

}  // namespace
}  // namespace rekindle::test
