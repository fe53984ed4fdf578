#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "compare/command_test.h"
#include "output/image_file.h"
#include "support/paths.h"

namespace rekindle::test {
namespace {

namespace fs = std::filesystem;
using Compare = CommandTest;

double utilization(const nlohmann::json& lanes) {
    return double(lanes["active"]) / double(lanes["launched"]);
}

TEST_F(Compare, MeasuresTheFurnacesClosedForms) {
    ASSERT_EQ(compare("furnace -D albedo=0.8 --roulette-depth 1 --fixed-k 6 --spp 32 --pool 64 "
                      "--schedulers fixed-k,regen --albedo-scale 0.5,1"),
              0)
        << read("err");
    const auto report = json("r/report.json");
    ASSERT_EQ(report["albedo_sweep"].size(), 2);
    EXPECT_EQ(report["albedo_sweep"][1]["runs"][0]["lanes"], report["runs"][0]["lanes"]);
    for (const auto& lineup : report["albedo_sweep"]) {
        const double a = 0.8 * double(lineup["scale"]);
        const auto& fixed = lineup["runs"][0];
        EXPECT_NEAR(lineup["albedo"], a, 1e-3);
        EXPECT_NEAR(utilization(fixed["lanes"]), (1 - std::pow(a, 6)) / (6 * (1 - a)), 0.01);
        EXPECT_NEAR(fixed["light_lost"], std::pow(a, 6), 0.05 * std::pow(a, 6) + 0.001);
        EXPECT_GT(utilization(lineup["runs"][1]["lanes"]), 0.95);
    }
}

TEST_F(Compare, TheErrorOfFixedKFlattensAtItsBiasAndRegensFalls) {
    write_image(path("exact.pfm"), {8, 8, std::vector(64, splat(2))});
    const std::string furnace = "furnace -D albedo=0.5 -D emission=1 --reference exact.pfm ";
    ASSERT_EQ(compare(furnace + "--size 8x8 --spp 256 --sampler independent --roulette-depth 1 "
                                "--fixed-k 2 --schedulers fixed-k,regen"),
              0)
        << read("err");
    const auto runs = json("r/report.json")["runs"];
    const auto& fixed = runs[0]["error_curve"];
    const auto& regen = runs[1]["error_curve"];
    ASSERT_EQ(regen.size(), 9);
    EXPECT_NEAR(fixed[6]["true_error"], 0.25, 0.02);
    EXPECT_NEAR(fixed[8]["true_error"], 0.25, 0.02);
    EXPECT_NEAR(double(regen[8]["true_error"]) / double(regen[4]["true_error"]), 0.25, 0.08);
    EXPECT_TRUE(holds("r/plots/error-against-time.svg", "True error against time"));

    EXPECT_EQ(compare(furnace), 3);
    EXPECT_TRUE(holds("err", "exact.pfm: the reference is 8x8, but the image is 32x24"));
}

TEST_F(Compare, ReportsAllSixWithOneImageAndTracesThatAddUp) {
    ASSERT_EQ(compare("cornell --fixed-k 4 --repeats 3 --json"), 0) << read("err");
    EXPECT_EQ(read("out"), read("r/report.json"));
    const auto report = json("out");
    EXPECT_EQ(report["unbiased_identical"], true);
    ASSERT_EQ(report["runs"].size(), 6);
    EXPECT_EQ(report["equal_time"]["images"].size(), 6);
    EXPECT_GT(report["runs"][0]["light_lost"], 0);

    std::map<std::string, uint64_t> traced_active;
    std::istringstream steps(read("r/steps.csv"));
    std::string row;
    for (std::getline(steps, row); std::getline(steps, row);) {
        traced_active[row.substr(0, row.find(','))] += std::stoull(row.substr(row.rfind(',') + 1));
    }
    for (const auto& run : report["runs"]) {
        EXPECT_EQ(run["paths"], 32 * 24 * 4);
        EXPECT_EQ(run["seconds"], run["timed_seconds"][1]);
        EXPECT_EQ(run["lanes"]["active"], traced_active[run["scheduler"]]) << run["scheduler"];
        EXPECT_GT(run["traversal_lanes"]["active"], 0);
        EXPECT_FALSE(run["profile"]["kernels"].empty());
    }
}

/// In a closed box of albedo a, K segments lose the share a^K of the light.
TEST_F(Compare, ALowKIsWrongAndAHighKIsSlow) {
    ASSERT_EQ(compare("furnace -D albedo=0.6 --spp 32 --schedulers fixed-k,regen"), 0)
        << read("err");
    const auto report = json("r/report.json");
    EXPECT_EQ(report["settings"]["roulette_depth"], 1);
    const double regen = report["runs"][1]["model"]["seconds"];
    ASSERT_GE(report["k_sweep"].size(), 6);
    double earlier = 0;
    for (const auto& point : report["k_sweep"]) {
        const double lost = std::pow(0.6, int(point["k"]));
        EXPECT_NEAR(point["light_lost"], lost, 0.05 * lost + 0.002);
        EXPECT_GT(point["seconds"], earlier);
        earlier = point["seconds"];
        EXPECT_TRUE(lost > 0.05 || point["seconds"] > regen) << point;
    }
    EXPECT_TRUE(holds("r/plots/k-sweep.svg", "modelled H100 time"));
}

TEST_F(Compare, ACpuRanksSchedulersByTheStepsThatAGpuWouldPayFor) {
    ASSERT_EQ(compare("cornell --spp 32"), 0) << read("err");
    const auto report = json("r/report.json");
    EXPECT_EQ(report["clock"], "modelled");
    EXPECT_GT(report["gains"][0]["modelled_ratio"], 1.3);
    EXPECT_TRUE(holds("out", "by a model (on this CPU: "));
    EXPECT_TRUE(holds("out", "the fastest is persistent"));
    for (const auto& run : report["runs"]) {
        const double steps = double(run["traversal_lanes"]["launched"]) / 32 / double(run["paths"]);
        EXPECT_NEAR(run["model"]["costs"]["traversal_steps"]["per_path"], steps, 1e-9);
    }
    const auto& images = report["equal_time"]["images"];
    EXPECT_EQ(images[5]["spp"], 32);
    EXPECT_LT(images[0]["spp"], images[3]["spp"]);
}

TEST_F(Compare, ReductionsHaveAPageThatExplainsEveryPlot) {
    ASSERT_EQ(shell("rekindle reductions --device cpu --threads 1 --max-size 1024 -o r"), 0);
    const std::string page = read("r/index.html");
    EXPECT_NE(page.find("Why a CPU ranks the methods differently"), std::string::npos);
    int plots = 0;
    for (const auto& file : fs::directory_iterator(path("r"))) {
        if (file.path().extension() != ".svg") continue;
        EXPECT_NE(page.find(read("r/" + file.path().filename().string())), std::string::npos)
            << file;
        ++plots;
    }
    EXPECT_GE(plots, 10);
}

TEST_F(Compare, FindsWhatFixedKLostWhenItRunsAlone) {
    ASSERT_EQ(compare("furnace --fixed-k 1 --schedulers fixed-k"), 0) << read("err");
    const auto report = json("r/report.json");
    EXPECT_NEAR(report["runs"][0]["light_lost"], 0.5, 0.02);
    EXPECT_TRUE(report["unbiased_identical"].is_null());
}

TEST_F(Compare, NamesTheSamplesThatItChose) {
    ASSERT_EQ(shell("rekindle compare furnace --device cpu --threads 1 --size 2x2 --repeats 1 "
                    "--schedulers regen -o r"),
              0);
    const auto report = json("r/report.json");
    const std::string chosen = "--spp " + report["runs"][0]["spp"].dump();
    EXPECT_TRUE(holds("err", chosen));
    EXPECT_TRUE(std::string(report["command"]).starts_with("rekindle compare " + chosen));
}

TEST_F(Compare, RefusesBadOptionsAndFoldersBeforeMeasuring) {
    for (const char* option : {"--schedulers regen,fast", "--schedulers ''", "--albedo-scale 0",
                               "--albedo-scale 1,x", "--repeats 0", "-o ''"}) {
        EXPECT_EQ(compare(std::string("furnace ") + option), 2) << option;
    }
    EXPECT_EQ(compare("missing.xml"), 3);
    EXPECT_FALSE(fs::exists(path("r")));
    std::ofstream(path("r")) << "precious";
    EXPECT_EQ(compare("furnace --spp 1000000"), 1);
    EXPECT_TRUE(holds("err", "cannot make the folder r"));
    EXPECT_EQ(read("r"), "precious");
}

TEST_F(Compare, SavesWhatIsCompleteWhenInterrupted) {
    // A shell's background job ignores SIGINT only until it sets a handler, as this one has by
    // then.
    EXPECT_EQ(shell("rekindle compare furnace --device cpu --threads 1 --size 8x8 --spp 1 -o r "
                    "--repeats 1000 --albedo-scale 1.5,1.6,1.7,1.8,1.9 --schedulers regen 2>log & "
                    "until grep -qs 'albedo x' log || ! kill -0 $!; do sleep 0.01; done; "
                    "kill -INT $!; wait $!"),
              130);
    const auto report = json("r/report.json");
    EXPECT_EQ(report["interrupted"], true);
    EXPECT_EQ(report["runs"].size(), 1);
    EXPECT_TRUE(holds("r/index.html", "was interrupted"));
}

using Diff = CommandTest;

TEST_F(Diff, GivesTheFiguresAndTheDifference) {
    write_image(path("a.pfm"), {2, 1, {{1, 1, 1}, {0.5, 0.5, 0.5}}});
    write_image(path("b.exr"), {2, 1, {{1, 1, 1}, {1, 1, 1}}});
    write_image(path("expected.pfm"), {2, 1, {{0, 0, 0}, {2, 2, 2}}});
    ASSERT_EQ(shell("rekindle diff a.pfm b.exr --gain 4 -o d.pfm --json"), 0) << read("err");
    const auto error = json("out");
    EXPECT_EQ(error["identical"], false);
    EXPECT_EQ(error["differing_pixels"], 1);
    EXPECT_EQ(error["max"], 0.5);
    EXPECT_DOUBLE_EQ(error["rmse"], std::sqrt(0.125));
    EXPECT_DOUBLE_EQ(error["relative_mse"], 0.125 / 1.01);
    EXPECT_DOUBLE_EQ(error["mean_ratio"], 0.75);
    EXPECT_EQ(read("d.pfm"), read("expected.pfm"));

    ASSERT_EQ(shell("rekindle diff a.pfm a.pfm"), 0);
    EXPECT_TRUE(holds("out", "identical     yes"));
}

TEST_F(Diff, CountsPixelsThatAreNotFiniteAndRefusesOtherSizes) {
    write_image(path("a.pfm"), {2, 1, {{NAN, 0, 0}, {0, 0, 0}}});
    write_image(path("black.pfm"), {2, 1, {{}, {}}});
    write_image(path("tall.pfm"), {1, 2, {{}, {}}});
    ASSERT_EQ(shell("rekindle diff a.pfm black.pfm --json"), 0) << read("err");
    EXPECT_EQ(json("out")["identical"], false);
    EXPECT_EQ(json("out")["not_finite_pixels"], 1);
    EXPECT_EQ(json("out")["rmse"], 0);
    EXPECT_EQ(json("out")["mean_ratio"], 1);

    EXPECT_EQ(shell("rekindle diff black.pfm tall.pfm"), 3);
    EXPECT_TRUE(holds("err", "it is 2x1, but tall.pfm is 1x2"));
    EXPECT_EQ(shell("rekindle diff a.pfm missing.pfm"), 3);
    EXPECT_EQ(shell("rekindle diff a.pfm a.pfm -o d.gif"), 2);
}

class AwkwardName : public CommandTest {
protected:
    void SetUp() override {
        CommandTest::SetUp();
        fs::copy_file(source_path("scenes/furnace.xml"), path(name_));
        ASSERT_EQ(compare("--albedo-scale 0.5,1 " + shell_quote(name_)), 0) << read("err");
    }

    const std::string name_ = "<b>&\"=1+1.xml";
};

TEST_F(AwkwardName, StaysTextInEveryFile) {
    for (const auto& file : fs::directory_iterator(path("r/plots"))) {
        pugi::xml_document svg;
        ASSERT_TRUE(svg.load_file(file.path().c_str())) << file;
        EXPECT_TRUE(svg.find_node([&](pugi::xml_node node) {
            return std::string_view(node.value()).starts_with(name_);
        })) << file;
    }
    EXPECT_TRUE(fs::exists(path("r/plots/active-idle.svg")));
    EXPECT_FALSE(holds("r/index.html", "<b>"));
    EXPECT_TRUE(holds("r/runs.csv", "\n\"<b>&\"\"=1+1.xml\",1,"));
    EXPECT_TRUE(holds("r/albedo.csv", "\n\"<b>&\"\"=1+1.xml\",0.5,"));
    const std::string process = json("r/timeline.json")["traceEvents"][0]["args"]["name"];
    EXPECT_TRUE(process.starts_with(name_));

    const auto report = json("r/report.json");
    EXPECT_EQ(report["scene"]["name"], name_);
    ASSERT_EQ(shell(std::string(report["command"]) + " --schedulers regen -o again"), 0);
    EXPECT_EQ(json("again/report.json")["scene"]["name"], name_);
}

TEST_F(AwkwardName, LoadsInABrowserWideAndNarrow) {
    if (shell("command -v chromium") != 0) GTEST_SKIP() << "chromium is not installed";
    std::ofstream(path("frames.html")) << R"(<!DOCTYPE html><meta charset="utf-8">
<iframe src="r/index.html" width="1400"></iframe><iframe src="r/index.html" width="390"></iframe>
<script>
onload = () => document.body.textContent = JSON.stringify(
  [...document.querySelectorAll('iframe')].map(({contentDocument: page}) => ({
    title: page.title,
    finding: page.querySelector('h1').textContent,
    command: page.querySelector('code').textContent,
    foreign: page.querySelectorAll('b, script, link, [src]:not([src^="data:"])').length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    images: [...page.images].map(image => image.naturalWidth),
    plots: [...page.querySelectorAll('svg')].map(svg => svg.getBoundingClientRect().width),
  }))).replace(/[<>&]/g, letter => '\\u00' + letter.charCodeAt(0).toString(16));
</script>)";
    // Chromium's sandbox cannot start in most containers. No host name resolves.
    ASSERT_EQ(shell("chromium --headless --no-sandbox --disable-gpu --user-data-dir=profile "
                    "--disable-background-networking --host-resolver-rules='MAP * ~NOTFOUND' "
                    "--allow-file-access-from-files --dump-dom frames.html"),
              0)
        << read("err");
    const std::string dom = read("out");
    const size_t start = dom.find("<body>") + 6;
    const auto pages = nlohmann::json::parse(dom.substr(start, dom.find("</body>") - start));
    const auto report = json("r/report.json");
    ASSERT_EQ(pages.size(), 2);
    for (const auto& page : pages) {
        EXPECT_EQ(page["title"], "Thread utilization: " + name_);
        EXPECT_EQ(page["finding"], report["finding"]);
        EXPECT_EQ(page["command"], report["command"]);
        EXPECT_EQ(page["foreign"], 0);
        EXPECT_EQ(page["overflow"], 0);
        EXPECT_EQ(page["images"], std::vector<int>(9, 32));
        EXPECT_GT(page["plots"].size(), 24);
        for (const double width : page["plots"]) EXPECT_GT(width, 300);
    }
}

}  // namespace
}  // namespace rekindle::test
