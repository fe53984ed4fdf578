#include <malloc.h>

#include <future>
#include <nlohmann/json.hpp>
#include <random>

#include "api/embedding.h"

namespace rekindle::test {
namespace {

INSTANTIATE_TEST_SUITE_P(On, Embedding, testing::Values("cpu", "cuda"),
                         [](const auto& test) { return std::string(test.param); });

TEST_P(Embedding, GivesTheCommandsFilesAndReport) {
    Options options = small();
    options.seed = 5;
    options.transparent = options.auto_exposure = true;
    options.denoiser = Denoiser::Stencil;
    options.layers = {Layer::Depth};
    const Result result = new_renderer().render(Scene::load("showcase"), options);
    for (const char* name : {"a.png", "a.exr"}) result.save(path(name));

    const Outcome command = run(
        "render showcase --size 20x12 --spp 4 --seed 5 --transparent --exposure auto --denoiser "
        "stencil --aov depth --threads 1 --json -o b.png b.exr");
    ASSERT_EQ(command.code, 0) << command.err;
    for (const std::string ending : {".png", ".depth.png", ".exr"}) {
        EXPECT_TRUE(read("a" + ending) == read("b" + ending)) << ending;
    }
    EXPECT_EQ(nlohmann::json::parse(result.report())["settings"],
              nlohmann::json::parse(command.out)["settings"]);
    EXPECT_THROW(result.layer(Layer::Normal), OptionError);
}

TEST_P(Embedding, RendersASceneFromMemoryToItsClosedForm) {
    Options options = small(256);
    options.transparent = true;
    const Result result = new_renderer().render(ball_scene(0.6F), options);
    EXPECT_NEAR(result.image().at(10, 6).y, 0.6, 0.02);
    EXPECT_EQ(result.alpha()->at(10, 6).x, 1);
    EXPECT_EQ(result.alpha()->at(0, 0).x, 0);
    EXPECT_EQ(result.picture().pixels.at(0).a, 0);
    EXPECT_EQ(result.ending(), Ending::Samples);
    EXPECT_EQ(result.run().paths, 20 * 12 * 256);
}

TEST_P(Embedding, AnImageDoesNotDependOnThoseBeforeIt) {
    std::array scenes{Scene::load("cornell"), ball_scene(0.5F)};
    Renderer reused = new_renderer();
    std::mt19937 random(1);
    const auto sometimes = [&] { return random() % 4 == 0; };
    Options options = small();
    size_t shown = 0;
    for (int round = 0; round < 60; ++round) {
        options.seed = random() % 3;
        if (sometimes()) shown = 1 - shown;
        if (sometimes()) options.transparent = !options.transparent;
        if (sometimes()) options.fov_degrees = 30 + random() % 30;
        if (sometimes()) options.albedo_scale = sometimes() ? 1 : 0.5F;
        if (sometimes()) options.layers.assign(random() % 2, Layer::Normal);
        if (sometimes()) options.denoiser = sometimes() ? Denoiser::Stencil : Denoiser::None;
        if (sometimes()) options.scheduler = scheduler_names()[random() % scheduler_names().size()];
        if (random() % 9 == 0) options.spp = (options.adaptive = sometimes()) ? 20 : 4;
        if (random() % 9 == 0) options.crop = Crop{int(random() % 4), 0, 16, 12};
        if (sometimes()) scenes[1].set_colour({0}, {float(random() % 9) / 10, 0.5F, 0.5F});

        reused.render(scenes[shown], options).save(path("reused.exr"));
        new_renderer().render(scenes[shown], options).save(path("fresh.exr"));
        ASSERT_TRUE(read("reused.exr") == read("fresh.exr")) << "round " << round;
    }
}

TEST_P(Embedding, TwoRenderersWorkFromTwoThreads) {
    const Scene scene = Scene::load("showcase");
    const auto render_seeds = [&](Renderer renderer, const char* scheduler) {
        std::vector<std::vector<Rgb>> images;
        Options options = small();
        options.scheduler = scheduler;
        for (options.seed = 0; options.seed < 12; ++options.seed) {
            images.push_back(renderer.render(scene, options).image().pixels);
        }
        return images;
    };
    const auto alone = render_seeds(new_renderer(), "persistent");
    // Each was opened on this thread, and works on another.
    auto first = std::async(std::launch::async, render_seeds, new_renderer(), "persistent");
    auto second = std::async(std::launch::async, render_seeds, new_renderer(), "regen");
    EXPECT_TRUE(first.get() == alone);
    EXPECT_TRUE(second.get() == alone);
}

TEST_P(Embedding, ACancelledRenderHasTheImageOfItsSamples) {
    const Scene scene = Scene::load("cornell");
    Renderer renderer = new_renderer();
    Observer observer;
    observer.progress = [&](const Progress& /*progress*/) {
        std::async(std::launch::async, &Renderer::cancel, &renderer).get();
    };
    const Result cancelled = renderer.render(scene, small(max_samples), observer);
    EXPECT_EQ(cancelled.ending(), Ending::Interrupted);
    ASSERT_LT(cancelled.run().spp, max_samples);

    const Result whole = renderer.render(scene, small(cancelled.run().spp));
    EXPECT_EQ(whole.ending(), Ending::Samples);
    EXPECT_EQ(whole.image().pixels, cancelled.image().pixels);
}

TEST_P(Embedding, OutlivesErrorsAndACallbackThatThrows) {
    const Scene scene = Scene::load("cornell");
    Renderer renderer = new_renderer();
    Options options = small(64);
    options.scheduler = "regen";
    options.pool = 32;
    const Result before = renderer.render(scene, options);
    int calls = 0;
    const Observer throwing{.progress = [&](const Progress& /*progress*/) {
        if (++calls == 3) throw std::domain_error("the caller's own");
    }};
    EXPECT_THROW(renderer.render(scene, options, throwing), std::domain_error);
    EXPECT_THROW(renderer.render(scene, small(0)), OptionError);
    EXPECT_THROW(Scene::load(path("missing.obj")), InputError);
    EXPECT_THROW(Renderer({"cuda:99"}), DeviceError);
    EXPECT_EQ(renderer.render(scene, options).image().pixels, before.image().pixels);
}

TEST_P(Embedding, TenThousandScenesLeaveMemoryFlat) {
#ifdef REKINDLE_SANITIZE
    constexpr int scenes =
        300;  // there the heap is another, and the leak checker does the counting
#else
    constexpr int scenes = 10'000;
#endif
    Renderer renderer = new_renderer();
    Options options;
    options.size = {4, 4};
    options.spp = 1;
    const auto heap_bytes = [] { return ::mallinfo2().uordblks + ::mallinfo2().hblkhd; };
    size_t heap = 0;
    size_t device = 0;
    for (int index = 0; index < scenes; ++index) {
        const std::string name = std::to_string(index) + ".obj";
        write(name, "v 0 0 0\nv 1 0 0\nv 0 1 " + std::to_string(index % 7) + "\nf 1 2 3\n");
        if (index % 100 == 50) renderer = new_renderer();
        ASSERT_EQ(renderer.render(Scene::load(path(name)), options).run().paths, 16);
        std::filesystem::remove(path(name));
        if (index != scenes / 10) continue;
        heap = heap_bytes();
        device = renderer.usage().bytes;
    }
    EXPECT_LE(heap_bytes(), heap + size_t{8} * scenes) << "bytes, from " << heap;
    EXPECT_EQ(renderer.usage().bytes, device);
}

TEST_P(Embedding, AResultProtectsOnlyItsOwnScenesFiles) {
    write_image(path("sky.pfm"), {1, 1, {{1, 1, 1}}});
    const std::string sky = read("sky.pfm");
    Renderer renderer = new_renderer();
    const Result lit = renderer.render(Scene::load("cornell", {{}, path("sky.pfm")}), small());
    EXPECT_THROW(lit.save(path("sky.pfm")), OptionError);
    EXPECT_EQ(read("sky.pfm"), sky);
    renderer.render(Scene::load("cornell"), small()).save(path("sky.pfm"));
    EXPECT_EQ(read_image(path("sky.pfm")).width, 20);
}

TEST_P(Embedding, ResumesASceneThatHasNoFileByItsContent) {
    Renderer renderer = new_renderer();
    Options options = small(4);
    options.checkpoint = path("ball.ckpt");
    options.resume = true;
    renderer.render(ball_scene(0.5F), options);

    options.spp = 10;
    const Result resumed = renderer.render(ball_scene(0.5F), options);
    EXPECT_EQ(resumed.run().resumed_spp, 4);
    EXPECT_EQ(resumed.image().pixels, renderer.render(ball_scene(0.5F), small(10)).image().pixels);
    EXPECT_EQ(merge_checkpoints({path("ball.ckpt")}).image().pixels, resumed.image().pixels);
    const std::string refusal =
        message_of<InputError>([&] { renderer.render(ball_scene(0.4F), options); });
    EXPECT_NE(refusal.find("the scene's content"), std::string::npos) << refusal;
}

TEST_P(Embedding, AnEditedSceneIsNotTakenForItsFile) {
    Scene scene = Scene::load("cornell");
    Options options = small();
    options.checkpoint = path("cornell.ckpt");
    options.resume = true;
    Renderer renderer = new_renderer();
    renderer.render(scene, options);
    scene.set_visible(scene.objects().front(), false);
    EXPECT_THROW(renderer.render(scene, options), InputError);
}

TEST_P(Embedding, ASessionGivesTheSameImageStepByStepUntilItsSceneChanges) {
    Scene scene = Scene::load("cornell");
    Renderer renderer = new_renderer();
    const Result whole = renderer.render(scene, small(7));
    Session session = renderer.start(scene, small());
    session.render(3);
    session.render(4);
    EXPECT_EQ(session.result({}).image().pixels, whole.image().pixels);
    FrameBuffer frame;
    session.paint({}, frame);
    EXPECT_EQ(std::vector(frame.pixels(), frame.pixels() + 20 * 12), whole.picture().pixels);

    scene.set_visible(scene.objects().front(), false);
    renderer.prepare(scene);
    EXPECT_THROW(session.render(1), Error);
    EXPECT_EQ(session.image().pixels, whole.image().pixels);
}

using Example = FolderTest;

TEST_F(Example, RendersARedBallAndThenABlueOne) {
    const auto ball = installation_folder() / "examples/ball";
    const std::string command = "cd '" + path(".").string() + "' && '" + ball.string() + "'";
    ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor)
    const Rgb red = read_image(path("red.png")).at(80, 65);
    const Rgb blue = read_image(path("blue.png")).at(112, 48);
    EXPECT_GT(red.x, 3 * red.z);
    EXPECT_GT(blue.z, 3 * blue.x);
}

}  // namespace
}  // namespace rekindle::test
