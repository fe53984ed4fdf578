// What the viewer renders and writes, with no window.
#include "viewer/interactive_renderer.h"

#include <thread>

#include "support/devices.h"
#include "support/paths.h"
#include "support/program.h"
#include "viewer/camera_controller.h"
#include "viewer/json.h"
#include "viewer/plots.h"

namespace rekindle::viewer {
namespace {

/// A camera controller and a renderer on one thread.
class Viewing : public test::ProgramTest, public testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        try {
            open_device(GetParam(), 1);
        } catch (const DeviceError& error) {
            GTEST_SKIP() << error.what();
        }
    }

    void open(const std::filesystem::path& file) {
        RenderRequest arguments;
        arguments.scene = file;
        arguments.device = {GetParam(), 1};
        renderer.emplace(arguments);
        options().spp = 4;
        controller.fixed_size = {24, 16};
        settle();
    }
    void open_bundled(const std::string& name) {
        open(test::source_path("scenes/" + name + ".xml"));
    }

    void hear() {
        for (const Message& message : renderer->take_messages()) {
            if (const auto* scene = std::get_if<std::shared_ptr<const SceneInfo>>(&message))
                controller.adopt(*scene);
            if (const auto* text = std::get_if<CopiedText>(&message)) copied = text->text;
            if (const auto* picked = std::get_if<Selection>(&message)) selection = *picked;
            if (const auto* told = std::get_if<Notice>(&message)) notice = *told;
        }
    }

    /// Works until there is nothing left to do.
    Status settle() {
        hear();
        controller.fit({1, 1});
        renderer->apply(controller.request);
        do {
            std::this_thread::sleep_for(
                std::chrono::duration<double>(renderer->next_work().value_or(0)));
            renderer->work();
        } while (renderer->next_work());
        hear();
        return renderer->status();
    }

    /// The copied commands run on the CPU, and write cli-`name`.
    void expect_command_gives_saved_image(const std::string& name,
                                          const std::vector<std::string>& files) {
        renderer->save_image(path(name));
        renderer->copy_command("cli-" + name);
        settle();
        std::istringstream lines(copied);
        for (std::string line; std::getline(lines, line);) {
            std::ranges::replace(line, '\'', '"');
            const test::Outcome outcome = run(line.substr(line.find("render")) + " --threads 1");
            ASSERT_EQ(outcome.code, 0) << line << outcome.err;
        }
        for (const std::string& file : files) {
            EXPECT_FALSE(read(file).empty()) << file << ": " << notice.text;
            EXPECT_TRUE(read(file) == read("cli-" + file)) << file << " differs from: " << copied;
        }
    }

    Options& options() { return controller.request.render.options; }

    std::optional<InteractiveRenderer> renderer;
    CameraController controller{{}};
    std::string copied;
    Selection selection;
    Notice notice;
};
RK_ON_EACH_DEVICE(Viewing);

TEST_P(Viewing, TheCopiedCommandGivesTheSavedImage) {
    open_bundled("cornell");
    expect_command_gives_saved_image("plain.png", {"plain.png"});

    controller.orbit(0.123456789, 0.1);
    controller.set_fov(33.3333333);
    controller.set_aperture(0.02);
    controller.request.render.options.albedo_scale = 1.1F;
    controller.request.look = {Layer::Depth, ToneMap::Filmic, 0.7F, false, Denoiser::Stencil};
    options().seed = 3;
    options().sampler = SamplerKind::Independent;
    options().filter = PixelFilter::Tent;
    options().clamp = 2.1F;
    options().transparent = true;
    options().max_depth = 6;
    options().roulette_depth = no_limit;
    options().scheduler = "wait-all";
    options().pool = 96;
    options().count_with = "ballot";
    settle();
    expect_command_gives_saved_image("all.png", {"all.png", "all.depth.png"});
    expect_command_gives_saved_image("all.exr", {"all.exr"});

    controller.request.race = true;
    controller.request.look = {.auto_exposure = true};
    options().max_depth = options().roulette_depth = std::nullopt;
    options().adaptive = true;
    options().spp = 20;
    settle();
    expect_command_gives_saved_image("race.png", {"race-left.png", "race-right.png"});
}

TEST_P(Viewing, AMoveRestartsAndALookDoesNot) {
    open_bundled("cornell");
    controller.request.paused = true;
    controller.request.look.exposure = 1;
    EXPECT_EQ(settle().sides.at(0).samples, 4);
    controller.zoom(0.9);
    const Status moved = settle();
    EXPECT_EQ(moved.sides.at(0).samples, 1);
    EXPECT_EQ(moved.activity, Activity::Paused);
}

TEST_P(Viewing, StopsAtTheNoiseAndWhileMinimized) {
    open_bundled("cornell");
    options().spp.reset();
    options().noise = 0.1;
    controller.request.minimized = true;
    EXPECT_EQ(settle().sides.at(0).samples, 4);
    controller.request.minimized = false;
    const Status status = settle();
    EXPECT_EQ(status.activity, Activity::Converged);
    EXPECT_LE(status.sides.at(0).noise.value(), 0.1);
    EXPECT_EQ(settle().rounds, status.rounds);
}

TEST_P(Viewing, ALargeImageBeginsWithAPreview) {
    if (GetParam() != std::string_view("cpu")) GTEST_SKIP() << "a GPU needs none at this size";
    open_bundled("cornell");
    controller.fixed_size = {4096, 4096};
    controller.fit({1, 1});
    renderer->apply(controller.request);
    renderer->work();
    const Status::Side side = renderer->status().sides.at(0);
    EXPECT_TRUE(side.preview);
    EXPECT_LT(side.size.width, 4096);
}

TEST_P(Viewing, AnAbandonedRoundLeavesNoTrace) {
    open_bundled("cornell");
    options().scheduler = "regen";
    options().pool = 32;
    settle();
    options().spp = 8;
    renderer->apply(controller.request);
    std::this_thread::sleep_for(std::chrono::duration<double>(renderer->next_work().value()));
    renderer->work([](uint64_t started) {
        return started < 100 ? true : throw InteractiveRenderer::Abandoned();
    });
    EXPECT_EQ(settle().sides.at(0).samples, 8);
    expect_command_gives_saved_image("image.pfm", {"image.pfm"});
}

TEST_P(Viewing, ALowKDarkensAndAHighKIdles) {
    open_bundled("furnace");
    controller.request.race = true;
    controller.fixed_size = {96, 64};  // enough pixels for a side that gets only one sample
    options().spp = 2;
    const auto race_with = [&](uint32_t k) {
        options().fixed_k = k;
        return *settle().telemetry;
    };
    const auto idle_share = [](const Telemetry::Side& side) {
        LaneCounts sum;
        for (const LaneCounts& step : side.lanes.traces.opening) sum += step;
        EXPECT_EQ(side.lanes.traces.opening.size(), recorded_steps);
        return 1 - sum.utilization();
    };
    // In a closed box of albedo a, K segments carry the share 1 − a^K of the light.
    const Telemetry low = race_with(2);
    const double albedo = low.survey.albedo;
    EXPECT_NEAR(low.sides[0].brightness / low.sides[1].brightness, 1 - albedo * albedo, 0.05);
    EXPECT_NEAR(idle_share(low.sides[0]), (1 - albedo) / 2, 0.02);

    const std::vector<Status::Side> sides = renderer->status().sides;
    EXPECT_NEAR(sides[0].light_lost, albedo * albedo, 0.02);
    EXPECT_EQ(sides[1].light_lost, 0);
    EXPECT_EQ(sides[0].modelled_seconds.has_value(), low.modelled);

    const Telemetry high = race_with(40);
    EXPECT_NEAR(high.sides[0].brightness / high.sides[1].brightness, 1, 0.05);
    EXPECT_GT(idle_share(high.sides[0]), 0.6);
    EXPECT_EQ(idle_share(high.sides[1]), 0);
    EXPECT_EQ(warp_step(high.sides[0].lanes, 1).started, lanes_in_warp);
    EXPECT_EQ(warp_step(high.sides[0].lanes, 2).started, 0);
    EXPECT_EQ(warp_step(high.sides[1].lanes, 30).ballot, ~0U);

    controller.request.render.options.albedo_scale = 0.5F;
    EXPECT_NEAR(settle().telemetry->survey.albedo, albedo / 2, 0.01);
    renderer->export_report(path("report.json"));
    renderer->export_report(path("report.json"));
    settle();
    EXPECT_EQ(Json::parse(read("report-2.json"))["runs"][0]["fixed_k"], 40);
    EXPECT_EQ(Json::parse(read("report.json"))["runs"][1]["scheduler"], "regen");
}

TEST_P(Viewing, EachRoundOfARaceGoesToTheSideThatHasHadLessTime) {
    open_bundled("cornell");
    controller.request.race = controller.request.paused = true;
    std::vector<Status::Side> before = settle().sides;
    controller.request.paused = false;
    options().spp = 4096;
    renderer->apply(controller.request);
    for (int round = 0; round < 5;) {
        std::this_thread::sleep_for(std::chrono::duration<double>(renderer->next_work().value()));
        renderer->work();
        const std::vector<Status::Side> after = renderer->status().sides;
        const auto clock = [](const Status::Side& side) {
            return side.modelled_seconds.value_or(side.seconds);
        };
        const size_t behind = clock(before[1]) < clock(before[0]) ? 1 : 0;
        ASSERT_EQ(after[1 - behind].samples, before[1 - behind].samples);
        round += after[behind].samples > before[behind].samples ? 1 : 0;
        before = after;
    }
}

TEST_P(Viewing, AClickedMaterialTakesItsEditsUntilAReload) {
    open_bundled("cornell");
    const auto select_back_wall = [&] {
        settle();
        renderer->pick({0.5F, 0.3F});
        hear();
        return selection;
    };
    const auto saved = [&](const std::string& name) {
        settle();
        renderer->save_image(path(name));
        renderer->copy_command(name);
        settle();
        return read_image(path(name));
    };
    const Selection wall = select_back_wall();
    EXPECT_FALSE(wall.roughness);
    const Image before = saved("before.pfm");

    controller.request.edits[wall.pick.material] = {Rgb{0, 0, 0.9F}, 0.5F};
    const Image after = saved("after.pfm");
    EXPECT_LT(after.at(12, 5).x, before.at(12, 5).x / 2);
    EXPECT_TRUE(copied.ends_with("# without the edits to materials")) << copied;
    EXPECT_EQ(select_back_wall().colour, (Rgb{0, 0, 0.9F}));
    EXPECT_NEAR(selection.roughness.value(), 0.5, 1e-6);

    renderer->reload();
    EXPECT_EQ(saved("again.pfm").pixels, before.pixels);
}

TEST_P(Viewing, PicksDepthsAndKeepsTheSceneIfAFileBreaks) {
    const auto wall_at = [&](const std::string& z) {
        write(
            "wall.xml",
            R"(<scene version="3.0.0"><sensor type="perspective"><float name="fov" value="60"/></sensor>
            <shape type="rectangle"><boolean name="flip_normals" value="true"/>
            <transform name="to_world"><scale value="100"/><translate z=")" +
                z + R"("/></transform>
            <emitter type="area"><rgb name="radiance" value="1, 2, 3"/></emitter></shape></scene>)");
    };
    const auto picked = [&] {
        settle();
        renderer->pick({0.1F, 0.8F});
        hear();
        return selection.pick.depth;
    };
    wall_at("5");
    open(path("wall.xml"));
    EXPECT_NEAR(picked(), 5, 1e-4);
    controller.request.cursor = Vec2{0.5F, 0.25F};
    const Status::Cursor cursor = settle().cursor.value();
    EXPECT_EQ(std::tuple(cursor.x, cursor.y, cursor.colour.z), std::tuple(12, 4, 3.0F));

    wall_at("far");
    renderer->reload();
    EXPECT_NE(settle().error.find("wall.xml"), std::string::npos);
    renderer->open(controller.arguments_to_open(path("missing.obj")));
    EXPECT_NE(settle().error.find("missing.obj"), std::string::npos);
    EXPECT_NEAR(picked(), 5, 1e-4);

    wall_at("7");
    renderer->reload();
    EXPECT_EQ(settle().error, "");
    EXPECT_NEAR(picked(), 7, 1e-4);
    renderer->save_image(path("no-folder/image.png"));
    settle();
    EXPECT_TRUE(notice.failure) << notice.text;
}

}  // namespace
}  // namespace rekindle::viewer
