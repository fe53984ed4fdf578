// What makes models look right, in whole renders against closed forms: light through clear
// surfaces, mended normals, solids, and the values at a mesh's corners.
#include "render/rendering.h"
#include "scene/shapes.h"

namespace rekindle::test {
namespace {

class ModelShading : public DeviceTest {
protected:
    Image render(const SceneDescription& scene, int side, uint32_t spp) {
        return TestScene(device(), scene).render(sized(side, side, spp)).image;
    }
    double brightness(const SceneDescription& scene, uint32_t spp = 1024) {
        return mean(render(scene, 4, spp));
    }

    /// An orthographic camera looks down from this height, and sees this far to each side.
    static SceneDescription seen_from_above(double height, double reach) {
        SceneDescription scene;
        const Transform eye = Transform::look_at({0, 0, height}, {}, {0, 1, 0});
        scene.cameras = {{.projection = Projection::Orthographic,
                          .to_world = eye * Transform::scale({reach, reach, 1})}};
        scene.settings.filter = {PixelFilter::Box};
        return scene;
    }

    static Mesh sheet(double height, double size) {
        return make_rectangle(Transform::translate({0, 0, height}) *
                              Transform::scale({size, size, 1}));
    }

    /// A close look at a white floor. Material 1 is black.
    static SceneDescription white_floor() {
        SceneDescription scene = seen_from_above(0.1, 1e-3);
        scene.shapes = {{sheet(0, 0.01), scene.add(DiffuseMaterial{{}})}};
        scene.add(DiffuseMaterial{uniform(0)});
        return scene;
    }

    /// A unit ball of 6 × 12 faces with true normals, whose poles are on y.
    static Mesh coarse_ball() {
        constexpr uint32_t rings = 6, turn = 13;
        Mesh ball;
        for (uint32_t i = 0; i < (rings + 1) * turn; ++i) {
            const uint32_t ring = i / turn;
            const Vec2 uv{float(i % turn) / (turn - 1), float(ring) / rings};
            const SinCos around = sincos_turns(uv.x), down = sincos_turns(uv.y / 2);
            ball.normals.push_back({down.sin * around.sin, down.cos, down.sin * around.cos});
            ball.positions.push_back(to_double(ball.normals.back()));
            ball.uvs.push_back(uv);
            if (ring == rings || i % turn == turn - 1) continue;
            ball.triangles.push_back({i, i + turn, i + 1});
            ball.triangles.push_back({i + 1, i + turn, i + turn + 1});
        }
        return ball;
    }

    static inline const PbrMaterial clear_pane{
        .base_color = {}, .roughness = uniform(0), .ior = 1, .transmission = {}};
};
RK_ON_EACH_DEVICE(ModelShading);

TEST_P(ModelShading, EveryLightShinesThroughMasksAndPanes) {
    SceneDescription scene = white_floor();
    PbrMaterial tinted = clear_pane;
    tinted.base_color = uniform(0.5F);
    scene.shapes.push_back({sheet(1, 1e3), scene.add(MaskMaterial{1, uniform(0.2F)})});
    scene.groups = {{{{sheet(0, 1e3), scene.add(tinted)}}}};
    scene.instances = {{0, Transform::translate({0, 0, 1.2})},
                       {0, Transform::translate({0, 0, 1.4})}};
    const double through = 0.8 * 0.5 * 0.5;
    const auto expect = [&](const char* name, double open, const auto& add_light) {
        SceneDescription lit = scene;
        add_light(lit);
        for (const int depth : {2, -1}) {
            lit.settings.max_depth = depth;
            EXPECT_NEAR(brightness(lit) / open, through, 0.015 * through) << name << ' ' << depth;
        }
    };
    using Lit = SceneDescription&;
    expect("sun", inv_pi, [](Lit lit) { lit.lights = {DirectionalLight{{0, 0, -1}}}; });
    expect("point", inv_pi / 4, [](Lit lit) { lit.lights = {PointLight{{0, 0, 2}}}; });
    expect("sky", 1, [](Lit lit) { lit.sky = Sky{}; });
    expect("disk", 0.5, [](Lit lit) {
        const Transform place = Transform::translate({0, 0, 2}) * Transform::scale({2, 2, 2});
        lit.shapes.push_back({Disk{place, true}, 1, Parameter{}});
    });
}

TEST_P(ModelShading, AShadowRayFindsTheWallBehindAMaskAndEndsAtItsLight) {
    SceneDescription scene = white_floor();
    scene.shapes.push_back({sheet(1, 9), scene.add(MaskMaterial{1, uniform(0.5F)})});
    scene.shapes.push_back({sheet(3, 9), 1});
    scene.lights = {PointLight{{0, 0, 2}}};
    EXPECT_NEAR(brightness(scene, 1), 0.5 * inv_pi / 4, 1e-6);
    scene.lights = {PointLight{{0, 0, 4}}};
    EXPECT_EQ(brightness(scene, 1), 0);
}

TEST_P(ModelShading, ClearLayersAddNoNoiseAndFaintOnesChooseIndependently) {
    const auto behind_twenty = [&](const MaterialDescription& layer) {
        SceneDescription scene = seen_from_above(30, 0.1);
        scene.sky = Sky{};
        scene.settings.max_depth = 3;
        scene.add(DiffuseMaterial{uniform(0)});
        scene.add(layer);
        for (int i = 0; i < 10; ++i) {
            scene.shapes.push_back({Sphere{Transform::translate({0, 0, 2.5 * i})}, 1});
        }
        return scene;
    };
    for (const MaterialDescription& layer :
         {MaterialDescription(MaskMaterial{0, uniform(0)}), MaterialDescription(clear_pane)}) {
        for (const Rgb pixel : render(behind_twenty(layer), 4, 1).pixels)
            EXPECT_NEAR(pixel.x, 1, 1e-4);
    }
    EXPECT_NEAR(brightness(behind_twenty(MaskMaterial{0, uniform(0.05F)})), std::pow(0.95, 20),
                0.012);
}

TEST_P(ModelShading, ASolidThatIsNotClosedNeitherGainsNorLosesLight) {
    for (const double height : {1.0, -1.0}) {
        SceneDescription scene = seen_from_above(height, 0.1);
        if (height < 0) scene.cameras[0].to_world = Transform::translate({0, 0, -1});
        scene.sky = Sky{};
        const PbrMaterial glass{.base_color = {},
                                .roughness = uniform(0.1F),
                                .transmission = {},
                                .volume = PbrVolume{}};
        scene.shapes = {{sheet(0, 10), scene.add(glass)}};
        EXPECT_NEAR(brightness(scene), 1, 0.01) << height;
    }
}

TEST_P(ModelShading, AWhiteBallUnderASteepNormalMapVanishesInAWhiteSky) {
    for (const float metallic : {0.0F, 1.0F}) {
        SceneDescription scene = seen_from_above(3, 1);
        scene.sky = Sky{};
        const CheckerboardTexture ridges{
            {{0.9F, 0.5F, 0.75F}}, {{0.2F, 0.8F, 0.7F}}, {{9, 0}, {0, 5}}};
        const MaterialId white = scene.add(PbrMaterial{{}, uniform(metallic), uniform(0.2F)});
        const Parameter map{.texture = scene.add(ridges)};
        scene.shapes = {{coarse_ball(), scene.add(NormalMapMaterial{white, map, {}, 1.0F})}};
        const Image image = render(scene, 12, 256);
        EXPECT_NEAR(mean(image), 1, 0.01) << metallic;
        for (const Rgb pixel : image.pixels) EXPECT_GT(pixel.x, 0.85F) << metallic;
    }
}

TEST_P(ModelShading, ASlopeOfANormalMapFadesTowardsTheTerminator) {
    // The map leans 45° towards the sun, so α² is an eighth.
    const auto lit = [&](Rgb texel, float grey, double height) {
        SceneDescription scene = seen_from_above(1, 0.1);
        Mesh floor = sheet(0, 1);
        floor.smooth_terminator = true;
        const MaterialId matte = scene.add(PbrMaterial{
            .base_color = uniform(grey), .metallic = uniform(0), .specular = uniform(0)});
        scene.shapes = {{floor, scene.add(NormalMapMaterial{matte, {texel}, {}, 1.0F})}};
        scene.settings.max_depth = 2;
        scene.lights = {DirectionalLight{{-std::cos(height), 0, -std::sin(height)}, splat(pi)}};
        return brightness(scene, 1);
    };
    for (const float grey : {0.2F, 0.7F, 1.0F}) {
        for (const double height : {0.01, 0.1, 0.5, 1.5}) {
            const double hidden = (std::sqrt(1 + std::pow(std::tan(height), -2) / 8) - 1) / 2;
            const double clears = 1 / (1 + hidden);
            double left = 0;
            for (int bounce = 0; bounce < 1000; ++bounce) {
                left += clears * std::pow((1 - clears) * grey, bounce);
            }
            const double slope = grey * std::cos(height - pi / 4) * left;
            EXPECT_NEAR(lit({1, 0.5F, 1}, grey, height), slope, 2e-3 * slope) << height;
            const double flat = grey * std::sin(height);
            EXPECT_NEAR(lit({0.5F, 0.5F, 1}, grey, height), flat, 2e-3 * flat) << height;
        }
    }
}

TEST_P(ModelShading, ANormalMapGetsNoBrighterPastTheTerminatorOnEitherSide) {
    // The floor's own normals lean away from the sun, and its map leans back.
    for (const double side : {1.0, -1.0}) {
        SceneDescription scene = seen_from_above(1, 0.1);
        if (side < 0) scene.cameras[0].to_world = Transform::translate({0, 0, -1});
        Mesh floor = sheet(0, 1);
        floor.smooth_terminator = true;
        floor.normals.assign(4, {float(-side * std::sin(0.3)), 0, float(std::cos(0.3))});
        const MaterialId matte = scene.add(PbrMaterial{.specular = uniform(0)});
        const Parameter texel{{side > 0 ? 1.0F : 0.0F, 0.5F, 1}};
        scene.shapes = {{floor, scene.add(NormalMapMaterial{matte, texel, {}, 1.0F})}};
        scene.settings.max_depth = 2;
        std::vector<double> values;
        for (const double height : {0.1, 0.2, 0.29, 0.31, 0.4, 0.8}) {
            scene.lights = {DirectionalLight{{-std::cos(height), 0, -side * std::sin(height)}}};
            values.push_back(brightness(scene, 1));
        }
        EXPECT_TRUE(std::ranges::is_sorted(values)) << side;
        EXPECT_LT(values.front(), 0.05 * values.back()) << side;
    }
}

TEST_P(ModelShading, ACoarseBallHasTheShadowEdgeOfItsNormalsOnlyIfItAsks) {
    const auto darkest_share = [&](bool smooth) {
        SceneDescription scene = seen_from_above(3, 0.5);
        Mesh ball = coarse_ball();
        ball.smooth_terminator = smooth;
        scene.shapes = {{ball, scene.add(DiffuseMaterial{{}})}};
        scene.settings.max_depth = 2;
        const Vec3 sun = normalize(Vec3{1, 0.2F, 0.1F});
        scene.lights = {DirectionalLight{to_double(-sun), splat(pi)}};
        const Image image = render(scene, 32, 4);
        float least = 1;
        for (int i = 0; i < 32 * 32; ++i) {
            const int row = i / 32;
            const float x = (float(i % 32) - 15.5F) / 32, y = (15.5F - float(row)) / 32;
            const float cosine = dot(sun, {x, y, std::sqrt(1 - x * x - y * y)});
            if (cosine > 0.06F) least = std::min(least, image.pixels[i].x / cosine);
        }
        return least;
    };
    EXPECT_EQ(darkest_share(false), 0);
    EXPECT_GT(darkest_share(true), 0.7F);
}

TEST_P(ModelShading, TheWindingDecidesWhatIsCulledWhateverTheNormals) {
    SceneDescription scene = seen_from_above(1, 0.1);
    Mesh mesh = sheet(0, 1);
    mesh.faces_by_winding = true;
    scene.shapes = {{mesh, scene.add(CulledMaterial{scene.add(UnlitMaterial{uniform(0.5F)})})}};
    Mesh& shown = std::get<Mesh>(scene.shapes[0].geometry);
    shown.normals.assign(4, {1, 0, -0.1F});
    EXPECT_NEAR(brightness(scene, 1), 0.5, 1e-6);
    flip_mesh(shown);
    EXPECT_EQ(brightness(scene, 1), 0);
}

TEST_P(ModelShading, ASolidAbsorbsByBeersLaw) {
    SceneDescription scene = seen_from_above(3, 0.1);
    scene.sky = Sky{};
    PbrMaterial glass = clear_pane;
    glass.volume = {splat(0.5F), 0.8F};
    scene.shapes = {{make_cube(), scene.add(glass)}};
    EXPECT_NEAR(brightness(scene, 64), std::pow(0.5, 2 / 0.8), 0.003);
}

TEST_P(ModelShading, ALampMayShineFromItsBackToo) {
    SceneDescription scene = white_floor();
    scene.shapes.push_back({Disk{Transform::translate({0, 0, 1})}, 1, Parameter{}});
    EXPECT_EQ(brightness(scene, 4), 0);
    scene.shapes.back().emits_both_sides = true;
    EXPECT_NEAR(brightness(scene), 0.5, 0.005);
}

TEST_P(ModelShading, TexturesReadVertexAlphaAndSecondCoordinates) {
    SceneDescription scene = seen_from_above(1, 0.1);
    scene.bitmaps = {{2, 1, 1, std::vector<float>{0.25F, 0.5F}}};
    const TextureId second =
        scene.add(BitmapTexture{.filter = TextureFilter::Nearest, .second_uvs = true});
    Mesh mesh = sheet(0, 1);
    mesh.uvs.assign(4, {0.2F, 0.5F});
    mesh.second_uvs.assign(4, {0.7F, 0.5F});
    mesh.alphas.assign(4, 0.6F);
    mesh.tangents.resize(4);
    const Parameter faded{.texture = scene.add(VertexAlphaTexture{{.texture = second}})};
    scene.shapes = {{mesh, scene.add(UnlitMaterial{faded})}};
    EXPECT_NEAR(brightness(scene, 1), 0.3, 1e-6);
}

TEST_P(ModelShading, ANormalMapLeansAlongTheMeshsTangentsWhereverItIsPlaced) {
    for (const double mirror : {1.0, -1.0}) {
        for (const bool movable : {false, true}) {
            SceneDescription scene = seen_from_above(1, 0.1);
            Mesh mesh = sheet(0, 1);
            mesh.faces_by_winding = true;
            mesh.tangents.assign(4, {{0, 2, 0}, -1});  // so the bitangent is +x
            const NormalMapMaterial map{
                scene.add(DiffuseMaterial{{}}), {{0.6F, 0.7F, 0.9F}}, {}, 1.0F};
            scene.groups = {{{{mesh, scene.add(map)}}}};
            scene.instances = {
                {.to_world = Transform::scale({3 * mirror, 3, 3}), .movable = movable}};
            scene.settings.max_depth = 2;
            const Vec3d sun = normalize(Vec3d{1, 2, 3});
            scene.lights = {DirectionalLight{-sun, splat(pi)}};
            EXPECT_NEAR(brightness(scene, 1), dot(sun, normalize(Vec3d{0.4 * mirror, 0.2, 0.8})),
                        1e-4)
                << mirror << ' ' << movable;
        }
    }
}

}  // namespace
}  // namespace rekindle::test
