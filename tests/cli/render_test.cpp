#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/program.h"

namespace rekindle::test {
namespace {

using nlohmann::json;
using Refusals = std::vector<std::pair<std::string, std::string>>;

const std::string tiny = " --size 8x6 --spp 2 ";
/// It would take hours, so a run that ends has stopped before rendering.
const std::string endless = " --size 512x512 --spp 10000000 ";

testing::AssertionResult mentions(const std::string& text, const std::string& part) {
    return testing::AssertionResult(text.find(part) != std::string::npos)
           << "'" << part << "' in: " << text;
}

class Render : public ProgramTest {
protected:
    Outcome succeed(const std::string& arguments) const {
        Outcome outcome = run("render " + arguments);
        EXPECT_EQ(outcome.code, 0) << arguments << ": " << outcome.err;
        return outcome;
    }

    json report(const std::string& arguments) const {
        return json::parse(succeed(arguments + " --json").out);
    }

    /// The bytes of a PFM file.
    std::string image(const std::string& arguments) const {
        succeed(arguments + " -o image.pfm");
        return read("image.pfm");
    }

    float last_value(const std::string& arguments) const {
        const std::string bytes = image(arguments);
        float value = 0;
        std::memcpy(&value, &bytes.at(bytes.size() - sizeof value), sizeof value);
        return value;
    }

    /// Each ending of the command must fail with its message, and leave the folder as it was.
    void expect_refusals(int code, const std::string& command, const Refusals& refusals) const {
        write("old.png", "precious");
        const auto files = file_count();
        for (const auto& [ending, message] : refusals) {
            SCOPED_TRACE(command + ending);
            const Outcome outcome = run(command + ending);
            EXPECT_EQ(outcome.code, code);
            EXPECT_TRUE(outcome.err.starts_with("error: ")) << outcome.err;
            EXPECT_TRUE(mentions(outcome.err, message));
            EXPECT_EQ(outcome.out, "");
            EXPECT_EQ(file_count(), files);
            EXPECT_EQ(read("old.png"), "precious");
        }
    }
};

TEST_F(Render, ANewcomerIsShownTheWay) {
    EXPECT_TRUE(mentions(succeed("--help").out, "rekindle render cornell -o cornell.png"));
    EXPECT_TRUE(run("--version").out.starts_with("rekindle "));
    expect_refusals(2, "",
                    {{"", "name a command"},
                     {"rendr cornell", "'rendr' is not a command"},
                     {"render", "name a scene"},
                     {"render -o a.png b.png", "name a scene"},
                     {"render cornell", "-o image.png"},
                     {"render cornell furnace -o a.png", "'furnace' is one argument too many"},
                     {"render -o a.jpg cornell", "a.jpg: an image's name must end in .png"}});
}

TEST_F(Render, BadOptionsAreNamed) {
    expect_refusals(2, "render cornell -o old.png" + endless,
                    {{"--samples 3", "'--samples' is not an option"},
                     {"--seed", "--seed"},
                     {"--seed -1", "--seed: '-1'"},
                     {"--spp 0", "--spp: '0' is not a whole number from 1 to 16777216"},
                     {"--spp 16777217", "--spp"},
                     {"--spp 2.5", "--spp"},
                     {"--size 512", "--size: '512' is not a size, such as 1280x720"},
                     {"--size 32769x1", "1 to 32768"},
                     {"--size 32768x32768", "--crop"},
                     {"--crop 511,0,2,2", "does not lie within the 512x512 image"},
                     {"--scheduler fast", "one of fixed-k, wait-all"},
                     {"--max-depth 0", "-1 has no limit"},
                     {"--max-depth -2", "--max-depth"},
                     {"--roulette-depth off", "--max-depth"},
                     {"--bias 100%", "--bias"},
                     {"--noise 2", "--noise: '2' is not a share"},
                     {"--noise 0%", "--noise"},
                     {"--time 0s", "--time: '0s' is not a time above zero"},
                     {"--time -3", "--time"},
                     {"--time 1h30", "such as 30s"},
                     {"--time 3weeks", "--time"},
                     {"--time inf", "--time"},
                     {"--clamp 0", "--clamp"},
                     {"--pool 0", "--pool"},
                     {"--threads 0", "--threads"},
                     {"--device gpu", "use auto, cpu, cuda or cuda:N"},
                     {"--fov nan", "--fov"},
                     {"--fov 180", "--fov"},
                     {"--camera side", "no camera 'side'"},
                     {"--look-at 1,2,3 0,0,0", "in one word"},
                     {"--look-at 0,5,0,0,0,0", "looks along up"},
                     {"-D albedo", "NAME=VALUE"},
                     {"-D colour=red", "no such parameter"},
                     {"--report -", "--json"}});
}

TEST_F(Render, BadInputsAreNamed) {
    write("cut.xml", "<scene version=\"3.0.0\">\n<shape type=");
    write("index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    write("huge.xml", R"(<scene version="3.0.0"><shape type="cube"/><emitter type="constant"/>
        <sensor type="perspective">
        <film type="hdrfilm"><integer name="width" value="40000"/></film></sensor></scene>)");
    write("notes.txt", "a scene");
    expect_refusals(3, "render -o old.png ",
                    {{"missing.xml", "missing.xml: cannot be read"},
                     {"Cornell", "cornell, furnace"},
                     {"cut.xml", "cut.xml:2"},
                     {"index.obj", "index.obj:4"},
                     {"huge.xml", "32768"},
                     {"notes.txt", "notes.txt"},
                     {"furnace -D albedo=dark", "\"dark\""},
                     {"cornell --env missing.exr", "missing.exr"},
                     {"cornell --env notes.txt", "notes.txt"}});
}

TEST_F(Render, OutputsAreCheckedBeforeRendering) {
    std::filesystem::create_directory(path("folder.png"));
    expect_refusals(1, "render cornell" + endless + "-o old.png new.exr ",
                    {{"missing/a.png", "there is no folder missing"},
                     {"folder.png", "it is a folder"},
                     {"--report missing/a.json", "missing/a.json"}});
    write("scene.xml", "<scene/>");
    expect_refusals(2, "render scene.xml -o old.png ",
                    {{"--env ./old.png", "old.png is named twice"},
                     {"--report old.png", "old.png is named twice"},
                     {"new.png --report ./new.png", "new.png is named twice"},
                     {"--report scene.xml", "scene.xml is named twice"}});
}

TEST_F(Render, OnlyAutoFallsBackToTheCpu) {
    expect_refusals(4, "render cornell -o old.png --device ",
                    {{"cuda", "CUDA"}, {"cuda:1", "CUDA"}});
    EXPECT_TRUE(mentions(succeed("cornell -o a.png --threads 3" + tiny).err, "CPU (3 threads)"));
}

TEST_F(Render, OutputsMayComeBeforeOrAfterTheScene) {
    for (const std::string& arguments :
         {"cornell -o a.png b.EXR c.pfm" + tiny, tiny + "-o a.png b.EXR c.pfm cornell",
          "-o a.png b.EXR c.pfm cornell" + tiny,
          "-o a.png cornell --output=b.EXR -o c.pfm" + tiny}) {
        EXPECT_EQ(succeed(arguments).out, "");
        EXPECT_EQ(file_count(), 3) << arguments;
        for (const auto& [name, magic] :
             {std::pair{"a.png", "\x89PNG"}, {"b.EXR", "v/1\x01"}, {"c.pfm", "PF\n8 6\n"}}) {
            EXPECT_TRUE(read(name).starts_with(magic)) << arguments;
            std::filesystem::remove(path(name));
        }
    }
}

TEST_F(Render, BundledScenesAreFoundFromAnyFolder) {
    std::filesystem::create_directory(path("cornell"));
    for (const std::string name : {"cornell", "furnace", "meeting-room", "showcase"}) {
        const json scene = report(name + tiny).at("scene");
        EXPECT_TRUE(scene.at("primitives") > 0 && scene.at("warnings").empty()) << scene;
    }
}

TEST_F(Render, DefinesAndDepthsReachTheImage) {
    EXPECT_EQ(last_value("furnace -D emission=3 --max-depth 1" + tiny), 3);
    EXPECT_EQ(last_value("-Demission=5 -Dalbedo=0 furnace" + tiny), 5);
    EXPECT_NEAR(last_value("furnace -Demission=1 --max-depth -1 --size 1x1 --spp 65536"), 2, 0.02);
    EXPECT_NEAR(
        last_value("furnace -Demission=1 --scheduler fixed-k --fixed-k 2 --size 1x1 --spp 16384"),
        1.5, 0.015);
}

TEST_F(Render, OptionsOverrideTheSceneWhichOverridesTheDefaults) {
    write("my scene.xml", R"(<scene version="3.0.0"><shape type="cube"/><emitter type="constant"/>
        <default name="eye" value="0, 0, 5"/>
        <integrator type="path"><integer name="max_depth" value="4"/></integrator>
        <sensor type="perspective"><float name="fov" value="60"/>
            <transform name="to_world"><lookat origin="$eye" target="0,-1,0" up="0,1,0"/></transform>
            <sampler type="independent"><integer name="sample_count" value="3"/></sampler>
            <film type="hdrfilm"><rfilter type="tent"/>
                <integer name="width" value="10"/><integer name="height" value="4"/></film>
        </sensor></scene>)");
    const std::string scene = "\"my scene.xml\" ";
    const auto expect = [&](const std::string& arguments, int paths, const char* settings) {
        const json actual = report(arguments);
        EXPECT_EQ(actual.at("runs").at(0).at("paths").get<int>(), paths) << arguments;
        json expected = actual.at("settings");
        expected.update(json::parse(settings));
        EXPECT_EQ(actual.at("settings").dump(), expected.dump());
    };
    expect("furnace --crop 1279,719,1,1", 256, R"({"width": 1280, "height": 720, "seed": 0,
        "filter": "gaussian", "sampler": "sobol", "max_depth": null, "roulette_depth": 3})");
    expect(scene, 120, R"({"width": 10, "filter": "tent", "sampler": "sobol", "max_depth": 4})");
    expect(
        scene + tiny + "--max-depth -1 --filter box --seed 9 --sampler independent", 96,
        R"({"width": 8, "filter": "box", "sampler": "independent", "max_depth": null, "seed": 9})");

    const std::string moved = image(scene + "-D eye=-.5,-3,-4");
    EXPECT_NE(image(scene), moved);
    EXPECT_EQ(image(scene + "--look-at -.5,-3,-4,0,-1,0"), moved);
    EXPECT_EQ(image("--look-at \"-0.5,-3,-4  0,-1,0  0,1,0\" --fov 60 " + scene), moved);
}

TEST_F(Render, TheReportHasItsFixedKeys) {
    const Outcome outcome = succeed("cornell --scheduler regen --json --report r.json" + tiny);
    EXPECT_EQ(outcome.out, read("r.json"));
    const json flat = json::parse(outcome.out).flatten();
    const auto number = [&](const std::string& key) {
        return flat.at("/runs/0/" + key).get<double>();
    };
    EXPECT_EQ(flat.at("/schema").get<int>(), 1);
    EXPECT_EQ(flat.at("/runs/0/scheduler").get<std::string>(), "regen");
    EXPECT_TRUE(flat.contains("/runs/0/noise"));
    EXPECT_GT(number("seconds"), 0);
    EXPECT_EQ(number("paths"), 96);
    EXPECT_EQ(number("rank_paths/0"), 96);
    EXPECT_EQ(number("resumed_spp"), 0);
    EXPECT_GT(number("rays"), number("lanes/active"));
    EXPECT_GE(number("lanes/launched"), number("lanes/in_busy_warps"));
    EXPECT_GE(number("lanes/in_busy_warps"), number("lanes/active"));
    EXPECT_GT(number("lanes/active"), 96);
}

TEST_F(Render, TimesAreReadAsPeopleWriteThem) {
    const std::vector<std::pair<std::string, double>> times{
        {"30", 30},  {"2.5s", 2.5},   {"500ms", 0.5},         {"5min", 300},
        {"2m", 120}, {"1h30m", 5400}, {"\"1 h 30 s\"", 3630}, {"1:30:05", 5405}};
    for (const auto& [text, seconds] : times) {
        EXPECT_EQ(report("cornell" + tiny + "--time " + text)["settings"]["time_limit"], seconds);
    }
}

TEST_F(Render, ANoiseReplacesTheScenesCountAndSppCapsIt) {
    const json run = report("cornell --size 8x6 --noise 2%")["runs"][0];
    EXPECT_EQ(run["stopped_by"], "noise");
    EXPECT_LE(run["noise"], 0.02);
    EXPECT_GT(run["spp"], report("cornell --size 1x1")["runs"][0]["spp"]);

    const std::string command = "cornell -o a.png --size 8x6 ";
    EXPECT_TRUE(mentions(succeed(command + "--noise 2% --spp 20").err,
                         "warning: a noise of 2% was not reached: the samples reached their cap"));
    EXPECT_TRUE(mentions(succeed(command + "--noise 1e-7").err, "out of reach"));
    EXPECT_TRUE(mentions(succeed(command + "--noise 1e-7 --time 20ms").err, "--time ran out"));
    EXPECT_TRUE(mentions(succeed(command + "--noise 2% --look-at 0,0,9,0,0,99").err, "is black"));
    EXPECT_TRUE(mentions(succeed(command + "--spp 4 --clamp 2").err, "biased"));
    EXPECT_TRUE(mentions(
        finish(start_on_terminal("render " + command + "--noise 1e-7 --time 1s")).err, " s left"));
}

TEST_F(Render, FixedKSaysWhatItTookAndWhatItIgnored) {
    const std::string furnace = "furnace -o a.png" + tiny;
    const std::string fixed = furnace + "--scheduler fixed-k ";
    EXPECT_TRUE(
        mentions(succeed(fixed + "--bias 10%").err, "K = 5 for a measured albedo of 0.500"));
    EXPECT_TRUE(mentions(succeed(fixed + "--bias 10% --max-depth 9").err, "--bias has no effect"));
    EXPECT_TRUE(mentions(succeed(furnace + "--fixed-k 3").err, "warning: --fixed-k"));
}

TEST_F(Render, OnlyATerminalGetsAProgressBar) {
    const std::string command = "render cornell -o a.png" + tiny;
    const std::string piped = run(command).err;
    EXPECT_EQ(piped.find_first_of("\r\n\x1b"), piped.size() - 1) << piped;
    EXPECT_TRUE(mentions(piped, "paths/s"));
    const std::string shown = finish(start_on_terminal(command)).err;
    EXPECT_TRUE(mentions(shown, "]  0%"));
    EXPECT_TRUE(mentions(shown, "\r\x1b[KCPU"));
}

/// The signal comes twice in quick succession, as it does from `timeout`.
TEST_F(Render, AnInterruptSavesWholeSamples) {
    for (const auto& [scheduler, number] : {std::pair{"persistent", SIGINT}, {"regen", SIGTERM}}) {
        const std::string scene = "cornell --size 64x64 --threads 1 ";
        const Running program = start_on_terminal(
            "render " + scene + "--spp 1000000 --json -o part.pfm --scheduler " + scheduler);
        ASSERT_GT(program.id, 0);
        read_until(program.err, "%");
        ::kill(program.id, number);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        ::kill(program.id, number);

        const Outcome outcome = finish(program);
        ASSERT_EQ(outcome.code, 130) << outcome.err;
        const std::string spp = json::parse(outcome.out).at("runs").at(0).at("spp").dump();
        EXPECT_TRUE(mentions(outcome.err, "saved " + spp + " of 1000000 samples"));
        EXPECT_TRUE(read("part.pfm") == image(scene + "--spp " + spp));
    }
}

}  // namespace
}  // namespace rekindle::test
