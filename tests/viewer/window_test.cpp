// The real programs, under real mouse and key events.
#include <nlohmann/json.hpp>

#include "import/bitmap_file.h"
#include "viewer/desktop.h"

namespace rekindle::test {
namespace {

using Window = DesktopTest;

/// Within the top left corner.
Rgb brightest(const Image& image, int width, int height) {
    Rgb most{};
    for (int i = 0; i < width * height; ++i) most = max(most, image.at(i % width, i / width));
    return most;
}

TEST_F(Window, MovesRestartsSwitchesAndSavesWhatItCopies) {
    ASSERT_NO_FATAL_FAILURE(start_viewer("cornell --size 32x32 --spp 4 --window 960x540"));
    ASSERT_TRUE(title_shows("cornell.xml: persistent 4 spp, converged"));
    send("key ctrl+c");
    ASSERT_TRUE(clipboard_shows(
        "^rekindle render cornell --size 32x32 --spp 4 --device cpu -o cornell.png$"));

    send("key space");
    ASSERT_TRUE(title_shows("4 spp, paused"));
    send("mousedown 1 mousemove_relative 30 0 mouseup 1");
    ASSERT_TRUE(title_shows(" 1 spp, paused"));
    send("key ctrl+c");
    ASSERT_TRUE(clipboard_shows(R"(--look-at -0\.7\d+,1,3\.7\d+,0,1,0 --spp 1 )"));

    send("key Home click 4 key d key 4 key space");
    ASSERT_TRUE(title_shows("regen 4 spp, converged"));
    send("key ctrl+s key ctrl+c");
    ASSERT_TRUE(clipboard_shows(R"(--look-at [0-9.]+,1,3\.344,.* --spp 4 --scheduler regen )"));
    const std::string command = read("output");
    ASSERT_EQ(shell("mv cornell.png saved.png && " + command), 0) << read("output");
    EXPECT_TRUE(read("saved.png") == read("cornell.png"));

    send("key ctrl+q");
    EXPECT_EQ(viewer_exit_code(), 0) << read("log");
}

TEST_F(Window, RacesResizesAndRemembers) {
    ASSERT_NO_FATAL_FAILURE(start_viewer(
        "furnace --size 48x27 --spp 2 --fixed-k 3 --window 960x540 --screenshot window.png"));
    ASSERT_TRUE(title_shows("converged"));
    send("mousemove --window WINDOW 95 15 click 1");  // the Race button
    ASSERT_TRUE(title_shows(R"(fixed-k \d spp, regen \d spp, converged)"));
    send(
        "mousemove --window WINDOW 462 200 mousedown 1 mousemove --window WINDOW 900 200 mouseup "
        "1");
    send("key bracketright key shift+3 key period");
    ASSERT_TRUE(title_shows(R"(compact \d spp, paused)"));
    send("key ctrl+c");
    ASSERT_TRUE(clipboard_shows("--fixed-k 4 .*-left.png\n.*--scheduler compact .*-right.png"));

    send("windowsize --sync WINDOW 1120 630 key ctrl+s ctrl+q");
    ASSERT_EQ(viewer_exit_code(), 0) << read("log");
    EXPECT_FALSE(read("furnace-right.png").empty());
    const Rgb title = brightest(read_image(path("window.png")), 70, 30);
    EXPECT_GT(title.x, 0.5) << "the interface is gone since it changed its scale";
    const auto kept = nlohmann::json::parse(read("rekindle/viewer.json"));
    EXPECT_EQ(kept["width"], 1120);
    EXPECT_EQ(kept["divider"], 1);
}

TEST_F(Window, ReloadsAFileAndOutlivesABrokenOne) {
    write("a b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ASSERT_NO_FATAL_FAILURE(start_viewer("'a b.obj' --size 16x16 --spp 1 --window 960x540"));
    ASSERT_TRUE(title_shows("1 spp, converged - "));
    write("a b.obj", "v 0 0 0\nf 1 2 9\n");
    ASSERT_TRUE(title_shows("1 spp, converged, error"));
    send("key Escape");
    ASSERT_TRUE(title_shows("1 spp, converged - "));
    send("key F5");
    ASSERT_TRUE(title_shows("1 spp, converged, error"));
    write("a b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 4 3\n");
    ASSERT_TRUE(title_shows("1 spp, converged - "));
    send("key ctrl+e");
    EXPECT_TRUE(shows("cat 'a b.json'", R"("primitives": 2,)"));
}

TEST_F(Window, DrawsItsFramesUnattended) {
    ASSERT_EQ(shell("rekindle view cornell --threads 1 --size 32x32 --orbit --frames 3 "
                    "--screenshot window.png --json >report.json"),
              0)
        << read("output");
    const auto report = nlohmann::json::parse(read("report.json"));
    EXPECT_EQ(report["viewer"]["frames"], 3);
    EXPECT_GT(report["viewer"]["frames_per_second_without_display"],
              report["viewer"]["frames_per_second"]);
    EXPECT_EQ(read("window.png").substr(16, 8), std::string("\0\0\x03\xC0\0\0\x02\x1C", 8))
        << "960 x 540";
    EXPECT_FALSE(std::filesystem::exists(path("rekindle")));

    EXPECT_EQ(shell("rekindle view missing.xml"), 3);
    EXPECT_EQ(shell("rekindle view --schedulers regen"), 2);
}

TEST_F(Window, WithNoDisplayPointsToRender) {
    for (const char* display : {"", "nonsense"}) {
        EXPECT_EQ(shell(std::string("DISPLAY=") + display + " rekindle view"), 4);
        EXPECT_NE(read("output").find("rekindle render"), std::string::npos) << read("output");
    }
    ASSERT_EQ(shell("ldd \"$(command -v rekindle)\""), 0);
    EXPECT_FALSE(std::regex_search(read("output"), std::regex("lib(GL|X11|glfw)")))
        << read("output");
}

}  // namespace
}  // namespace rekindle::test
