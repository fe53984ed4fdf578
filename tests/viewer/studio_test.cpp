// What the viewer renders and writes, with no window.
#include "viewer/studio.h"

#include <nlohmann/json.hpp>
#include <thread>

#include "support/devices.h"
#include "support/paths.h"
#include "support/program.h"
#include "viewer/director.h"
#include "viewer/plots.h"

namespace rekindle::viewer {
namespace {

using enum SchedulerKind;

/// A director and a studio on one thread.
class Viewing : public test::ProgramTest, public testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        ProgramTest::SetUp();
        try {
            device_ = open_device(GetParam(), 1);
        } catch (const DeviceError& error) {
            GTEST_SKIP() << error.what();
        }
    }

    void open(const std::filesystem::path& file) {
        SceneArguments arguments;
        arguments.scene = file;
        studio.emplace(*device_, arguments);
        options().spp = 4;
        director.fixed_size = {24, 16};
        settle();
    }
    void open_bundled(const std::string& name) {
        open(test::source_path("scenes/" + name + ".xml"));
    }

    void hear() {
        for (const Message& message : studio->take_messages()) {
            if (const auto* scene = std::get_if<std::shared_ptr<const SceneInfo>>(&message))
                director.adopt(*scene);
            if (const auto* text = std::get_if<CopiedText>(&message)) copied = text->text;
            if (const auto* picked = std::get_if<PickedDepth>(&message)) depth = picked->depth;
            if (const auto* told = std::get_if<Notice>(&message)) notice = *told;
        }
    }

    /// Works until there is nothing left to do.
    Status settle() {
        hear();
        director.fit({1, 1});
        studio->apply(director.request);
        do {
            std::this_thread::sleep_for(
                std::chrono::duration<double>(studio->next_work().value_or(0)));
            studio->work();
        } while (studio->next_work());
        hear();
        return studio->status();
    }

    /// The copied commands run on the CPU, and write cli-`name`.
    void expect_command_gives_saved_image(const std::string& name,
                                          const std::vector<std::string>& files) {
        studio->save_image(path(name));
        studio->copy_command("cli-" + name);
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

    Options& options() { return director.request.shot.options; }

    std::unique_ptr<Device> device_;
    std::optional<Studio> studio;
    Director director{{}};
    std::string copied;
    double depth = 0;
    Notice notice;
};
RK_ON_EACH_DEVICE(Viewing);

TEST_P(Viewing, TheCopiedCommandGivesTheSavedImage) {
    open_bundled("cornell");
    expect_command_gives_saved_image("plain.png", {"plain.png"});

    director.orbit(0.123456789, 0.1);
    director.set_fov(33.3333333);
    director.set_aperture(0.02);
    director.request.shot.build.albedo_scale = 1.1F;
    director.request.look = {Layer::Depth, ToneMap::Filmic, 0.7F, false, Denoiser::Stencil};
    options().seed = 3;
    options().sampler = SamplerKind::Independent;
    options().filter = PixelFilter::Tent;
    options().clamp = 2.1F;
    options().transparent = true;
    options().max_depth = 6;
    options().roulette_depth = no_limit;
    options().scheduler = {WaitAll, 96, ReduceMethod::Ballot};
    settle();
    expect_command_gives_saved_image("all.png", {"all.png", "all.depth.png"});
    expect_command_gives_saved_image("all.exr", {"all.exr"});

    director.request.race = true;
    director.request.look = {.auto_exposure = true};
    options().max_depth = options().roulette_depth = std::nullopt;
    options().adaptive = true;
    options().spp = 20;
    settle();
    expect_command_gives_saved_image("race.png", {"race-left.png", "race-right.png"});
}

TEST_P(Viewing, AMoveRestartsAndALookDoesNot) {
    open_bundled("cornell");
    director.request.paused = true;
    director.request.look.exposure = 1;
    EXPECT_EQ(settle().sides.at(0).samples, 4);
    director.zoom(0.9);
    const Status moved = settle();
    EXPECT_EQ(moved.sides.at(0).samples, 1);
    EXPECT_EQ(moved.activity, Activity::Paused);
}

TEST_P(Viewing, StopsAtTheNoiseAndWhileMinimized) {
    open_bundled("cornell");
    options().spp.reset();
    options().noise = 0.1;
    director.request.minimized = true;
    EXPECT_EQ(settle().sides.at(0).samples, 4);
    director.request.minimized = false;
    const Status status = settle();
    EXPECT_EQ(status.activity, Activity::Converged);
    EXPECT_LE(status.sides.at(0).noise.value(), 0.1);
    EXPECT_EQ(settle().rounds, status.rounds);
}

TEST_P(Viewing, ALargeImageBeginsWithAPreview) {
    if (device_->info().backend == Backend::Cuda) GTEST_SKIP() << "a GPU needs none at this size";
    open_bundled("cornell");
    director.fixed_size = {4096, 4096};
    director.fit({1, 1});
    studio->apply(director.request);
    studio->work();
    const Status::Side side = studio->status().sides.at(0);
    EXPECT_TRUE(side.preview);
    EXPECT_LT(side.size.width, 4096);
}

TEST_P(Viewing, AnAbandonedRoundLeavesNoTrace) {
    open_bundled("cornell");
    options().scheduler = {.kind = Regen, .pool = 32};
    settle();
    options().spp = 8;
    studio->apply(director.request);
    std::this_thread::sleep_for(std::chrono::duration<double>(studio->next_work().value()));
    studio->work([](uint64_t started) { return started < 100 ? true : throw Studio::Abandoned(); });
    EXPECT_EQ(settle().sides.at(0).samples, 8);
    expect_command_gives_saved_image("image.pfm", {"image.pfm"});
}

TEST_P(Viewing, ALowKDarkensAndAHighKIdles) {
    open_bundled("furnace");
    director.request.race = true;
    director.fixed_size = {96, 64};  // enough pixels for a side that gets only one sample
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
    EXPECT_LT(idle_share(low.sides[0]), 0.01);

    const Telemetry high = race_with(40);
    EXPECT_NEAR(high.sides[0].brightness / high.sides[1].brightness, 1, 0.05);
    EXPECT_GT(idle_share(high.sides[0]), 0.6);
    EXPECT_EQ(idle_share(high.sides[1]), 0);
    EXPECT_EQ(warp_step(high.sides[0].lanes, 1).started, warp_size);
    EXPECT_EQ(warp_step(high.sides[0].lanes, 2).started, 0);
    EXPECT_EQ(warp_step(high.sides[1].lanes, 30).ballot, ~0U);

    director.request.shot.build.albedo_scale = 0.5F;
    EXPECT_NEAR(settle().telemetry->survey.albedo, albedo / 2, 0.01);
    studio->export_report(path("report.json"));
    studio->export_report(path("report.json"));
    settle();
    EXPECT_EQ(Json::parse(read("report-2.json"))["runs"][0]["fixed_k"], 40);
    EXPECT_EQ(Json::parse(read("report.json"))["runs"][1]["scheduler"], "regen");
}

TEST_P(Viewing, EachRoundOfARaceGoesToTheSideThatHasHadLessTime) {
    open_bundled("cornell");
    director.request.race = director.request.paused = true;
    std::vector<Status::Side> before = settle().sides;
    director.request.paused = false;
    options().spp = 4096;
    studio->apply(director.request);
    for (int round = 0; round < 5;) {
        std::this_thread::sleep_for(std::chrono::duration<double>(studio->next_work().value()));
        studio->work();
        const std::vector<Status::Side> after = studio->status().sides;
        const size_t behind = before[1].seconds < before[0].seconds ? 1 : 0;
        ASSERT_EQ(after[1 - behind].samples, before[1 - behind].samples);
        round += after[behind].samples > before[behind].samples ? 1 : 0;
        before = after;
    }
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
        studio->pick({0.1F, 0.8F});
        hear();
        return depth;
    };
    wall_at("5");
    open(path("wall.xml"));
    EXPECT_NEAR(picked(), 5, 1e-4);
    director.request.cursor = Vec2{0.5F, 0.25F};
    const Status::Cursor cursor = settle().cursor.value();
    EXPECT_EQ(std::tuple(cursor.x, cursor.y, cursor.colour.z), std::tuple(12, 4, 3.0F));

    wall_at("far");
    studio->reload();
    EXPECT_NE(settle().error.find("wall.xml"), std::string::npos);
    studio->open(director.arguments_to_open(path("missing.obj")));
    EXPECT_NE(settle().error.find("missing.obj"), std::string::npos);
    EXPECT_NEAR(picked(), 5, 1e-4);

    wall_at("7");
    studio->reload();
    EXPECT_EQ(settle().error, "");
    EXPECT_NEAR(picked(), 7, 1e-4);
    studio->save_image(path("no-folder/image.png"));
    settle();
    EXPECT_TRUE(notice.failure) << notice.text;
}

}  // namespace
}  // namespace rekindle::viewer
