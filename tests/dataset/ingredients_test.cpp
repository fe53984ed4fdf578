// What a data set is made of: the unfiltered layers, normalizing, the sky's options, and bitmaps
// that the CPU reads in place.
#include <fstream>

#include "rekindle/rekindle.h"
#include "support/devices.h"
#include "support/folder_test.h"
#include "support/paths.h"

namespace rekindle::test {
namespace {

/// Facing +z.
Shape square_at(Vec3d centre, double half, MaterialId material, const std::string& name = "") {
    Mesh mesh{.positions = {},
              .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}},
              .triangles = {{0, 1, 2}, {0, 2, 3}}};
    for (const Vec2 uv : mesh.uvs) {
        mesh.positions.push_back(centre + Vec3d{2.0 * uv.x - 1, 2.0 * uv.y - 1, 0} * half);
    }
    return {std::move(mesh), material, {}, true, name};
}

Options view_of(Vec3d target, int side, uint32_t spp) {
    Options options;
    options.size = {side, side};
    options.spp = spp;
    options.look_at = {target + Vec3d{0, 0, 4}, target};
    options.fov_degrees = 90;
    return options;
}

double mean_level(const Image& image) {
    double total = 0;
    for (const Rgb& pixel : image.pixels) total += pixel.x + pixel.y + pixel.z;
    return total / double(3 * image.pixels.size());
}

class Unfiltered : public DeviceTest {
protected:
    Renderer renderer() {
        return Renderer({device().info().backend == Backend::Cpu ? "cpu" : "cuda"});
    }
};
RK_ON_EACH_DEVICE(Unfiltered);

TEST_P(Unfiltered, LayersHoldWhatTheRayThroughTheCentreMeets) {
    const Vec3d far{1000, -200, 30};
    SceneDescription description;
    const MaterialId paint = description.add(DiffuseMaterial{});
    const MaterialId wood = description.add(DiffuseMaterial{});
    const MaterialId veil = description.add(MaskMaterial{wood, uniform(0.2F)});
    description.name_material(wood, "wood");
    description.shapes = {square_at(far, 3, paint, "wall"),
                          square_at(far + Vec3d{0, 0, 3}, 5, veil)};
    description.groups = {{{square_at({}, 0.5, wood)}}};
    for (const double x : {-1.0, 1.0}) {
        description.instances.push_back({.to_world = Transform::translate(far + Vec3d{x, 0, 2}),
                                         .name = x < 0 ? "left" : "right"});
    }
    Scene scene(description);
    Options options = view_of(far, 16, 1);
    options.aperture_radius = 0.5;
    options.layers = {Layer::Z, Layer::Position, Layer::Object, Layer::Material};
    Renderer renderer = this->renderer();
    const Result result = renderer.render(scene, options);

    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 16; ++x) {
            const double right = (x - 7.5) / 8;
            const double up = (7.5 - y) / 8;
            const bool card = std::abs(std::abs(2 * right) - 1) < 0.5 && std::abs(2 * up) < 0.5;
            const bool wall = std::max(std::abs(right), std::abs(up)) < 0.75;
            const double z = card ? 2 : (wall ? 4 : 0);
            const Vec3d point = wall ? far + Vec3d{right * z, up * z, 4 - z} : Vec3d{};
            EXPECT_NEAR(result.layer(Layer::Z).at(x, y).x, z, 1e-5);
            EXPECT_LT(length(to_double(result.layer(Layer::Position).at(x, y)) - point), 1e-4);
            EXPECT_EQ(result.layer(Layer::Object).at(x, y).z, card ? (x < 8 ? 3 : 4) : int{wall});
            EXPECT_EQ(result.layer(Layer::Material).at(x, y).y, card ? 2 : int{wall});
        }
    }
    using Names = std::map<uint32_t, std::string>;
    EXPECT_EQ(result.names(Layer::Object), (Names{{1, "wall"}, {3, "left"}, {4, "right"}}));
    EXPECT_EQ(result.names(Layer::Material), (Names{{1, ""}, {2, "wood"}}));

    options.crop = {9, 6, 4, 3};
    scene.remove(ObjectHandle{3});
    scene.set_transform(ObjectHandle{1}, Transform::translate({0, 0, 2.5}));
    const Result edited = renderer.render(scene, options);
    EXPECT_EQ(edited.names(Layer::Object), (Names{{1, "wall"}}));
    EXPECT_NEAR(edited.layer(Layer::Position).at(0, 0).x, far.x + 1.5 * 1.5 / 8, 1e-4);
}

using Loading = FolderTest;

TEST_F(Loading, NormalizingCentresTheBoxAndKeepsThePicture) {
    Renderer renderer({"cpu"});
    Options options;
    options.size = {24, 16};
    options.spp = 8;
    for (const char* name : {"delta-lights", "instances", "shapes", "textures"}) {
        SCOPED_TRACE(name);
        const std::string file = source_path(std::string("tests/scenes/") + name + ".xml");
        const Scene normalized = Scene::load(file, {.normalize = true});
        const BoundingBox box = normalized.bounds().value();
        EXPECT_LT(length(box.centre()), 1e-12);
        EXPECT_NEAR(std::max({box.size().x, box.size().y, box.size().z}), 1, 1e-12);

        // The samples are the same, so all but a few paths are.
        const Image before = renderer.render(Scene::load(file), options).image();
        const Image after = renderer.render(normalized, options).image();
        size_t alike = 0;
        for (size_t i = 0; i < before.pixels.size(); ++i) {
            const Vec3d pixel = to_double(before.pixels[i]);
            if (length(to_double(after.pixels[i]) - pixel) <= 0.01 * length(pixel)) ++alike;
        }
        EXPECT_GT(double(alike), 0.9 * double(before.pixels.size()));
    }
}

TEST_F(Loading, TheSkyTurnsAnticlockwiseAndScales) {
    // Only the quarter of the sky around −z is lit.
    Image sky{16, 2, std::vector<Rgb>(32)};
    for (const int column : {14, 15, 0, 1})
        sky.pixels[column] = sky.pixels[16 + column] = {1, 1, 1};
    write_image(path("sky.pfm"), sky);
    std::ofstream(path("empty.xml")) << R"(<scene version="3.0.0"/>)";
    const auto seen_towards = [&](Vec3d direction, double degrees, double strength) {
        Options options = view_of({}, 2, 1);
        options.look_at = {{}, direction};
        options.fov_degrees = 5;
        const Scene scene =
            Scene::load(path("empty.xml"), {{}, path("sky.pfm"), degrees, strength});
        return mean_level(Renderer({"cpu"}).render(scene, options).image());
    };
    EXPECT_NEAR(seen_towards({0, 0, -1}, 0, 1), 1, 1e-6);
    EXPECT_NEAR(seen_towards({-1, 0, 0}, 90, 3), 3, 1e-5);
    EXPECT_EQ(seen_towards({0, 0, -1}, 90, 3), 0);
    EXPECT_THROW(seen_towards({0, 0, -1}, 0, -1), OptionError);
}

TEST_F(Loading, TheAutomaticCameraReplacesTheFilesOwn) {
    SceneDescription scene = Scene::load("cornell").description();
    Options options;
    options.camera = "auto";
    const CameraDescription chosen = camera_for(scene, options);
    EXPECT_NE(chosen.to_world, scene.cameras[0].to_world);
    scene.cameras.clear();
    EXPECT_EQ(chosen.to_world, camera_for(scene, {}).to_world);
}

TEST(LentBitmaps, TakeNoMemoryOfTheDeviceAndOutliveTheirScene) {
    constexpr int side = 1024;
    const auto grey = [](uint8_t code, int channels) {
        return Bitmap{side, side, channels,
                      std::vector<uint8_t>(size_t{side} * side * channels, code)};
    };
    for (const int channels : {1, 3}) {
        SceneDescription description;
        description.bitmaps = {grey(51, channels)};
        Shape lamp = square_at({}, 10, description.add(DiffuseMaterial{uniform(0)}));
        lamp.radiance = {.texture = description.add(BitmapTexture{})};
        description.shapes = {lamp};
        std::optional<Scene> scene(std::in_place, description);
        Renderer first({"cpu", 1});
        Renderer second({"cpu", 1});
        Session early = first.start(*scene, view_of({}, 4, 1));
        EXPECT_LT(first.usage().bytes, size_t{side} * side);

        scene->set_bitmap({0}, grey(204, channels));
        Session late = second.start(*scene, view_of({}, 4, 1));
        scene.reset();
        const Bitmap in_their_place = grey(0, channels);
        early.render(1);
        late.render(1);
        EXPECT_NEAR(mean_level(early.image()), 0.2, 1e-6);
        EXPECT_NEAR(mean_level(late.image()), 0.8, 1e-6);
    }
}

}  // namespace
}  // namespace rekindle::test
