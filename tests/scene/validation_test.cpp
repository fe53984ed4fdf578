// Bad scenes and bad edits are refused by name, and change nothing.
#include <functional>
#include <set>

#include "scene/content_hash.h"
#include "scene/fixtures.h"

namespace rekindle::test {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

std::string refusal(const std::function<void()>& attempt) {
    try {
        attempt();
    } catch (const InputError& error) {
        return error.what();
    }
    return "it was accepted";
}

Mesh& crate_mesh(SceneDescription& scene) { return std::get<Mesh>(scene.shapes[1].geometry); }

TEST(Validation, NamesThePartOfADescription) {
    using S = SceneDescription;
    const std::pair<std::function<void(S&)>, const char*> cases[] = {
        {[](S& s) { crate_mesh(s).triangles[5][1] = 24; },
         "shapes[1]: triangle 5 refers to position 24, but there are 24"},
        {[](S& s) { crate_mesh(s).positions[3].y = not_a_number; },
         "shapes[1]: position 3 is not finite"},
        {[](S& s) { crate_mesh(s).positions[3].y = 1e305; },
         "shapes[1]: position 3 is beyond 1e300"},
        {[](S& s) { crate_mesh(s).uvs.pop_back(); }, "shapes[1]: it has 23 uvs, but 24 positions"},
        {[](S& s) { crate_mesh(s).uvs[2].y = infinity; }, "shapes[1]: uv 2 is not finite"},
        {[](S& s) { s.shapes[2].radiance = uniform(-1); }, "shapes[2]: its light is negative"},
        {[](S& s) { s.shapes[2].radiance->texture = 0; }, "shapes[2]: it refers to texture 0"},
        {[](S& s) { s.groups[0].shapes[0].material = 2; },
         "groups[0].shapes[0]: it refers to material 2, but there are 2"},
        {[](S& s) { s.instances[1].group = 1; }, "instances[1]: it refers to group 1"},
        {[](S& s) { s.instances[0].to_world.x.x = infinity; },
         "instances[0]: its transform is not"},
        {[](S& s) { s.add(TwoSidedMaterial{0, 2}); },
         "materials[2]: it refers to material 2, but may refer only to earlier"},
        {[](S& s) { s.add(PrincipledMaterial{.clearcoat_gloss = {.texture = 0}}); },
         "materials[2]: it refers to texture 0"},
        {[](S& s) {
             s.add(ConductorMaterial{.roughness = Roughness{.alpha_v = uniform(infinity)}});
         },
         "materials[2]: a parameter is not finite"},
        {[](S& s) { s.add(DielectricMaterial{.eta = 0}); }, "materials[2]: eta must be above 0"},
        {[](S& s) { s.add(PlasticMaterial{.roughness = Roughness{.alpha_u = uniform(1)}}); },
         "materials[2]: a rough plastic's alpha"},
        {[](S& s) { s.add(BitmapTexture{}); }, "textures[0]: it refers to bitmap 0"},
        {[](S& s) { s.add(VertexColourTexture{{.texture = 0}}); },
         "textures[0]: it refers to texture 0, but may"},
        {[](S& s) { s.bitmaps.push_back({2, 2, 3, std::vector<float>(11)}); },
         "bitmaps[0]: it has 11 values, but 2 × 2 pixels of 3 channels need 12"},
        {[](S& s) { s.bitmaps.push_back({1, 1, 4, std::vector<uint8_t>(4)}); },
         "bitmaps[0]: it has 4 channels"},
        {[](S& s) { s.bitmaps.push_back({1, 1, 1, std::vector{infinity}}); },
         "bitmaps[0]: value 0 is not finite"},
        {[](S& s) { s.bitmaps.emplace_back(); }, "bitmaps[0]: its size is 0 × 0"},
        {[](S& s) { s.sky->map = 0; }, "sky: it refers to bitmap 0"},
        {[](S& s) { s.lights.emplace_back(DirectionalLight{{0, 0, 0}}); },
         "lights[0]: its direction is zero"},
        {[](S& s) { s.lights.emplace_back(SpotLight{.cutoff_degrees = 0}); },
         "lights[0]: cutoff_degrees"},
        {[](S& s) { s.cameras[0].fov_degrees = 180; }, "cameras[0]: fov_degrees"},
        {[](S& s) { s.cameras[0].to_world.y = {}; }, "cameras[0]: its transform flattens space"},
        {[](S& s) { s.settings.width = 0; }, "settings: width and height"},
        {[](S& s) { s.space = SpacePin{{}, 3}; }, "space: its scale must be a power of two"},
    };
    for (const auto& [spoil, message] : cases) {
        SceneDescription description = yard(1);
        spoil(description);
        const std::string said = refusal([&] { static_cast<void>(Scene(description)); });
        EXPECT_TRUE(said.starts_with(message)) << said << "\nis not\n" << message;
    }
}

TEST(Validation, ARefusedEditChangesNothing) {
    SceneDescription description = yard(1);
    description.instances[0].to_world.x.x = 2;
    description.shapes.push_back({Sphere{}, 0, uniform(1)});
    description.shapes.push_back({make_cube(at({}, 1e200)), 0, {}, false});
    Scene scene(description);
    const ObjectHandle bulb{4};
    const ObjectHandle vast{5};
    const ObjectHandle egg{6};
    const Transform flat = Transform::scale({1, 0, 1});
    const std::string hash = content_hash(scene);
    const std::pair<std::function<void()>, const char*> cases[] = {
        {[&] { scene.add_mesh(make_cube(), {9}); }, "shapes[5]: it refers to material 9"},
        {[&] { scene.remove(ObjectHandle{99}); }, "the scene has no object 99"},
        {[&] { scene.remove(LightHandle{1}); }, "the scene has no light 1"},
        {[&] { scene.set_transform(crate, at({not_a_number, 0, 0})); },
         "objects[2]: its transform"},
        {[&] { scene.set_transform(crate, at({}, 1e305)); },
         "objects[2]: its transform has a number"},
        {[&] { scene.set_transform(bulb, Transform::scale({1, 2, 1})); }, "an instance cannot"},
        {[&] { scene.set_transform(vast, at({}, 1e200)); }, "the object: it places a shape beyond"},
        {[&] { scene.set_transform(egg, flat); }, "an instance cannot"},
        {[&] { scene.set_emission(egg, uniform(1)); }, "an instance cannot"},
        {[&] { scene.add_model(scene, flat); }, "an instance cannot"},
        {[&] { scene.assign_material(crate, {2}); }, "the handle: it refers to material 2"},
        {[&] { scene.set_material({0}, MaskMaterial{1}); },
         "materials[0]: it refers to material 1"},
        {[&] { scene.set_colour({0}, {-1, 0, 0}); }, "materials[0]: a parameter is negative"},
        {[&] { scene.set_roughness({0}, 2); }, "materials[0]: roughness must be from 0 to 1"},
        {[&] { scene.set_texture({0}, CheckerboardTexture{}); },
         "the handle: it refers to texture"},
        {[&] { scene.set_sky({}, Bitmap{}); }, "bitmaps[0]: its size"},
        {[&] { scene.add_light(PointLight{{not_a_number, 0, 0}}); }, "lights[0]: its position"},
        {[&] { scene.set_camera({1}, front_camera()); }, "the handle: it refers to camera 1"},
        {[&] { look_at_camera({0, 1, 0}, {}); }, "the camera: it needs a target"},
    };
    for (const auto& [attempt, message] : cases) {
        const std::string said = refusal(attempt);
        EXPECT_TRUE(said.starts_with(message)) << said << "\nis not\n" << message;
        EXPECT_EQ(content_hash(scene), hash) << message;
        EXPECT_FALSE(scene.edited()) << message;
    }
}

TEST(Validation, ASpaceThatCannotHoldTheSceneIsFittedAgain) {
    SceneDescription description = yard(1);
    description.space = SpacePin{{1e200, 0, 0}, 1};
    EXPECT_EQ(Scene(description).description().space, Scene(yard(1)).description().space);
}

TEST(Validation, TheBundledScenesMeetEveryRule) {
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(source_path("scenes"))) {
        if (entry.path().extension() != ".xml") continue;
        EXPECT_NO_THROW(static_cast<void>(Scene(load_scene(entry.path())))) << entry.path();
        ++count;
    }
    EXPECT_GE(count, 2);
}

TEST(ContentHash, DependsOnTheValueAlone) {
    SceneDescription description = yard(1);
    const std::string hash = content_hash(Scene(description));
    description.file = "elsewhere.xml";
    description.warnings.emplace_back("a warning");
    description.shapes.front().name = "another name";
    description.name_material(0, "another name");
    EXPECT_EQ(content_hash(Scene(description)), hash);

    Scene scene(description);
    std::set<std::string> seen{hash};
    const auto is_new = [&] { return seen.insert(content_hash(scene)).second; };
    scene.set_visible(crate, false);
    EXPECT_TRUE(is_new());
    scene.set_visible(crate, true);
    EXPECT_EQ(content_hash(scene), hash);
    scene.set_roughness({1}, 0.5F);
    EXPECT_TRUE(is_new());
    scene.set_transform(left_ball, {});
    EXPECT_TRUE(is_new());
    EXPECT_EQ(content_hash(Scene(scene.description())), content_hash(scene));
    crate_mesh(description).uvs.back().y += 1e-6F;
    EXPECT_NE(content_hash(Scene(description)), hash);
}

TEST(ContentHash, IsTheSameOnEveryMachine) {
    Scene scene;
    scene.add_mesh(make_cube(), scene.add_material(DiffuseMaterial{}), uniform(2));
    EXPECT_EQ(content_hash(scene), "54ef18040eec2dd4");
}

}  // namespace
}  // namespace rekindle::test
