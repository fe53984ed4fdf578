// The camera, the mouse and the window's arithmetic, with no window.
#include <random>

#include "support/folder_test.h"
#include "viewer/file_watch.h"
#include "viewer/hover.h"
#include "viewer/layout.h"
#include "viewer/mouse.h"

namespace rekindle::viewer {
namespace {

using enum MouseEvent::Kind;
using enum MouseEvent::Button;

testing::AssertionResult near(Vec3d a, Vec3d b, double tolerance = 1e-4) {
    if (length(a - b) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << a.x << ", " << a.y << ", " << a.z << " is " << length(a - b) << " off";
}

/// A camera with a field of 90 degrees, 4 in front of a cube of side 2, in a view of 200 x 100.
class Controlling : public testing::Test {
protected:
    Controlling() { open(Projection::Perspective); }

    void open(Projection projection, const char* name = "cube") {
        auto scene = std::make_shared<SceneInfo>();
        scene->serial = controller.request.scene + 1;
        scene->arguments.scene = name;
        scene->outline.cameras = {{.projection = projection,
                                   .to_world = Transform::look_at({0, 0, 4}, {}, {0, 1, 0}),
                                   .fov_degrees = 90}};
        scene->bounds = {{-1, -1, -1}, {1, 1, 1}};
        scene->pivots = {4, 4};
        controller.adopt(scene);
        controller.fit({200, 100});
    }

    std::optional<Vec2> drag(plot::Position from, plot::Position to,
                             MouseEvent::Button button = Left) {
        send({Press, from, button});
        send({Move, to});
        return send({Release, to, button});
    }
    std::optional<Vec2> send(const MouseEvent& event) {
        return mouse.handle(event, viewport, controller, divider);
    }
    Vec3d eye() const { return controller.camera().to_world.origin; }

    CameraController controller{{}};
    Mouse mouse;
    Viewport viewport{{0, 0, 200, 100}, {0, 0, 200, 100}};
    float divider = 0.5F;
};

TEST_F(Controlling, DraggingRightTakesTheEyeLeftAroundThePivot) {
    drag({20, 50}, {120, 50});
    EXPECT_TRUE(near(eye(), {-4 * std::sin(0.5), 0, 4 * std::cos(0.5)}));
    EXPECT_TRUE(near(controller.orbit_camera().pivot(), {}));
}

TEST_F(Controlling, APanKeepsThePivotsPlaneUnderThePointer) {
    drag({20, 50}, {70, 75}, Middle);  // the image spans 8 there
    EXPECT_TRUE(near(eye(), {-2, 1, 4}));
}

TEST_F(Controlling, LookingAroundKeepsTheEyeAndFlyingFollowsTheView) {
    drag({20, 50}, {120, 50}, Right);
    EXPECT_TRUE(near(eye(), {0, 0, 4}));
    controller.fly({0, 0, 0.25});
    EXPECT_TRUE(near(eye(), {std::sin(0.25), 0, 4 - std::cos(0.25)}));
}

TEST_F(Controlling, TheWheelZoomsOnlyOverTheView) {
    send({.kind = Scroll, .at = {300, 50}, .notches = 1});
    EXPECT_FALSE(controller.request.render.options.look_at);
    send({.kind = Scroll, .at = {100, 50}, .notches = 1});
    EXPECT_EQ(option_texts(controller.request.render, "look_at").at(0), "0,0,3.52,0,0,0");
}

TEST_F(Controlling, AClickAndTheDividerLeaveTheCameraAlone) {
    const Request before = controller.request;
    const std::optional<Vec2> clicked = drag({49, 24}, {50, 25});
    ASSERT_TRUE(clicked);
    EXPECT_FLOAT_EQ(clicked->x, 49.5F / 200);
    controller.focus(3);
    EXPECT_EQ(change_between(before, controller.request), Change::Nothing);

    controller.request.race = true;
    EXPECT_FALSE(drag({102, 50}, {150, 60}));
    EXPECT_FLOAT_EQ(divider, 0.75F);
    EXPECT_FALSE(controller.request.render.options.look_at);
}

TEST_F(Controlling, TheLensFocusesWhereTheLastClickWas) {
    controller.focus(3);
    controller.set_aperture(0.01);
    EXPECT_EQ(controller.camera().focus_distance, 3);
    EXPECT_EQ(controller.camera().aperture_radius, 0.03);
    controller.focus(5);
    EXPECT_EQ(controller.camera().focus_distance, 5);
}

TEST_F(Controlling, FramingShowsEveryCornerFromAnySide) {
    std::mt19937 random(1);
    std::uniform_real_distribution angle(-4.0, 4.0);
    for (int trial = 0; trial < 100; ++trial) {
        controller.orbit(angle(random), angle(random));
        controller.fly({angle(random), angle(random), angle(random)});
        controller.frame_all();
        const Transform view = controller.camera().to_world;
        EXPECT_GT(view.y.y, 0) << "the camera is upside down";
        double farthest_out = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3d offset =
                Vec3d{(corner & 1) * 2 - 1.0, (corner & 2) - 1.0, (corner & 4) * 0.5 - 1} -
                view.origin;
            ASSERT_GT(dot(offset, view.z), 0);
            const double aside =
                std::max(std::abs(dot(offset, view.x)), 2 * std::abs(dot(offset, view.y)));
            farthest_out = std::max(farthest_out, aside / dot(offset, view.z));
        }
        EXPECT_NEAR(farthest_out, 0.93, 0.07);
    }
}

TEST_F(Controlling, AParallelViewZoomsByItsWidth) {
    open(Projection::Orthographic, "plan");
    controller.zoom(0.5);
    EXPECT_EQ(controller.request.render.options.view_width, 1);
    EXPECT_DOUBLE_EQ(length(controller.camera().to_world.x), 0.5);
    controller.frame_all();
    EXPECT_EQ(controller.request.render.options.view_width, 4.2);
}

TEST_F(Controlling, AReloadKeepsTheViewAndAnotherSceneDoesNot) {
    controller.zoom(0.5);
    open(Projection::Perspective);
    EXPECT_TRUE(near(eye(), {0, 0, 2}));
    open(Projection::Perspective, "another");
    EXPECT_TRUE(near(eye(), {0, 0, 4}));
}

TEST(OrbitCamera, KeepsItsViewAtAnyScaleAndWithZUp) {
    for (const double scale : {1e-6, 1.0, 1e6}) {
        const Vec3d eye = Vec3d{500000.123456, 3, 2} * scale;
        const Transform view = Transform::look_at(eye, eye + Vec3d{1, 2, -1} * scale, {0, 0, 1});
        const LookAt look = OrbitCamera(view, scale).look_at();
        EXPECT_EQ(look.up, (Vec3d{0, 0, 1}));
        EXPECT_TRUE(near(look.eye, eye, 1e-4 * scale));
        EXPECT_TRUE(near(Transform::look_at(look.eye, look.target, look.up).y, view.y));
    }
}

TEST(Layout, ItsPartsFillTheWindowAndLeaveAView) {
    for (const ImageSize window :
         {smallest_window, ImageSize{}, ImageSize{2560, 1440}, ImageSize{1000, 3000}}) {
        for (const float density : {1.0F, 2.0F, 4.0F}) {
            const Layout layout(window, density, {});
            double area = 0;
            for (const auto& part : {layout.toolbar, layout.controls, layout.view, layout.status})
                area += part.width() * part.height();
            for (const auto& part : layout.plots()) area += part.width() * part.height();
            EXPECT_EQ(area, window.width * window.height);
            EXPECT_GT(layout.view.width(), window.width / 2);
            EXPECT_GT(layout.view.height(), window.height / 2);
        }
    }
    EXPECT_EQ(Layout({2560, 1440}, 2, {}).scale, 2);
    EXPECT_EQ(Layout({}, 1, {.window = {}, .panels = false}).view.height(), 720);
}

TEST(Hover, NamesTheNearestValuesAndTheCell) {
    Plot plot{.x = {.label = "step", .min = 0, .max = 10, .whole = true},
              .y = {.label = "lane", .percent = true},
              .series = {{.name = "active", .points = {{0, 1}, {5, 0.25}, {10, 0}}}}};
    const auto at = [&](double across, double down) {
        const plot::Drawing drawing = plot::draw(plot);
        const plot::Rectangle& frame = drawing.frame;
        return values_at(plot, drawing,
                         {frame.left + across * frame.width(), frame.top + down * frame.height()});
    };
    EXPECT_EQ(at(0.45, 0.5), (std::vector<std::string>{"step: 5", "active: 25.0%"}));

    plot = {.x = {.label = "step", .whole = true},
            .y = {.label = "lane", .whole = true},
            .grid = {{{"idle", {}}, {"new", {}}}, 2, {0, 0, 0, 1}, 1}};
    EXPECT_EQ(at(0.8, 0.2), (std::vector<std::string>{"step: 2", "lane 1: new"}));
    EXPECT_EQ(at(0.2, 0.8), (std::vector<std::string>{"step: 1", "lane 0: idle"}));
}

using ViewerFiles = test::FolderTest;

TEST_F(ViewerFiles, AChangeCountsOnceTheWritingHasStopped) {
    std::ofstream(path("a")) << "1";
    FileWatch watch;
    watch.watch({path("a")});
    EXPECT_FALSE(watch.changed());
    for (const char* text : {"12", "123"}) {
        std::ofstream(path("a")) << text;
        EXPECT_FALSE(watch.changed());
    }
    EXPECT_TRUE(watch.changed());
    EXPECT_FALSE(watch.changed());
}

TEST_F(ViewerFiles, PreferencesComeBackAndBadOnesAreNamed) {
    const auto file = path("new/viewer.json");
    EXPECT_TRUE(read_preferences(file).panels);
    write_preferences(file, {{1500, 900}, false, 1.5F, 0.25F});
    const Preferences read = read_preferences(file);
    EXPECT_EQ(std::tuple(read.window.width, read.window.height, read.panels, read.interface_scale,
                         read.divider),
              std::tuple(1500, 900, false, 1.5F, 0.25F));

    std::ofstream(file) << "\xEF\xBB\xBF{\"version\": 1,\r\n \"width\": -5, \"later\": 1}";
    EXPECT_EQ(read_preferences(file).window.width, smallest_window.width);
    for (const char* text :
         {"", "{", "[]", R"({"version": 2})", R"({"version": 1, "width": "wide"})"}) {
        std::ofstream(file) << text;
        EXPECT_THROW(read_preferences(file), InputError) << text;
    }
}

}  // namespace
}  // namespace rekindle::viewer
