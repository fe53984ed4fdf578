#include "picture/rendered_film.h"

namespace rekindle::test {
namespace {

using Layers = DeviceTest;
RK_ON_EACH_DEVICE(Layers);

Options boxed(int side, uint32_t spp) {
    Options options = sized(side, side, spp);
    options.filter = PixelFilter::Box;
    return options;
}

TEST_P(Layers, SurfacesAreInTheSceneFilesOwnUnitsAndSpace) {
    for (const auto& [unit, x] : {std::pair{"1", "0"}, {"1e-6", "0"}, {"1000", "5e6"}}) {
        RenderedFilm film(device(), card({{{"unit", unit}, {"x", x}}}), boxed(41, 8));
        const PixelValues centre = film.post_processor.inspect(20, 20);
        EXPECT_NEAR(centre.depth / std::stod(unit), 4, 0.005);
        EXPECT_LT(length(centre.normal - Vec3{0, 0.5F, sqrt(0.75F)}), 1e-5);
        EXPECT_EQ(centre.albedo, (Rgb{0.25F, 0.5F, 0.75F}));
        EXPECT_EQ(centre.samples, 8);
        EXPECT_EQ(centre.length, 2);

        const double aside = 10 / 20.5 * std::tan(20 * pi / 180);
        EXPECT_NEAR(film.post_processor.inspect(30, 20).depth / std::stod(unit),
                    4 * std::hypot(1, aside), 0.005);
        const PixelValues sky = film.post_processor.inspect(0, 0);
        EXPECT_TRUE(sky.depth == 0 && is_black(sky.albedo) && is_black(sky.normal));
        EXPECT_EQ(sky.length, 1);
        EXPECT_EQ(sky.alpha, 1);
    }
}

TEST_P(Layers, LengthsAddUpToTheRaysThatWereTraced) {
    RenderedFilm film(device(), cornell(), sized(16, 16, 8));
    const Totals totals = film.session.report().totals;
    EXPECT_EQ(mean(film.post_processor.develop(Layer::Length)) * 16 * 16 * 8,
              totals.rays() - totals.shadow_rays);
}

TEST_P(Layers, VarianceForetellsTheDifferenceOfTwoSeeds) {
    Options options = sized(48, 48, 8);
    options.roulette_depth = 1;
    RenderedFilm first(device(), furnace(0.5), options);
    options.seed = 1;
    const Image second = first.stage.render(options).image;
    const Image image = first.post_processor.develop(Layer::Colour);
    double squares = 0;
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        squares += square(luminance(image.pixels[i] - second.pixels[i])) / (2 * 48 * 48);
    }
    EXPECT_NEAR(mean(first.post_processor.develop(Layer::Variance)) / squares, 1, 0.2);
}

TEST_P(Layers, AlphaCountsTheVerySamplesOfTheColour) {
    TestScene stage(device(), card({{{"glow", "1"}, {"albedo", "0"}}}));
    Options options = sized(24, 20, 3 * max_replayed_samples);
    options.transparent = true;
    for (const bool adaptive : {false, true}) {
        RenderSettings settings = resolve_settings(stage.description, options);
        settings.adaptive = adaptive;
        if (!adaptive) settings.part = {1, 3};
        RenderSession session(stage.scene, settings);
        session.render(settings.spp);
        PostProcessor post_processor(session);
        const Image alpha = post_processor.alpha();
        EXPECT_TRUE(same_bytes(alpha, session.image()));
        EXPECT_TRUE(mean(alpha) > 0.3 && mean(alpha) < 0.7);

        // Alpha is divided out again, so the card is as white at its edge as within.
        for (const Rgba8 pixel : post_processor.picture({}).pixels) {
            ASSERT_EQ(pixel.r, pixel.a > 0 ? 255 : 0);
        }
    }
}

TEST_P(Layers, TheHolesOfAMaskAreTransparent) {
    Options options = sized(16, 16, 64);
    options.transparent = true;
    options.roulette_depth = 1;
    SceneDescription scene = card({{{"albedo", "0"}}});
    RenderedFilm solid(device(), scene, options);
    scene.shapes[0].material = scene.add(MaskMaterial{scene.shapes[0].material, uniform(0.25F)});
    RenderedFilm masked(device(), scene, options);
    EXPECT_EQ(mean(masked.session.image()), 0);
    EXPECT_NEAR(mean(masked.post_processor.alpha()) / mean(solid.post_processor.alpha()), 0.25,
                0.005);
}

TEST_P(Layers, APaneIsOpaqueAndEachMaskTakesItsShareOfWhatIsLeft) {
    Options options = sized(16, 16, 256);
    options.transparent = true;
    const auto alpha_within = [&](const std::vector<float>& radii, float opacity) {
        SceneDescription scene = card();
        const MaterialId pane = scene.add(ThinDielectricMaterial{});
        const MaterialId veil = scene.add(MaskMaterial{pane, uniform(opacity)});
        scene.shapes.clear();
        for (const float r : radii) {
            scene.shapes.push_back({Sphere{Transform::scale({r, r, r})}, veil});
        }
        return mean(RenderedFilm(device(), scene, options).post_processor.alpha());
    };
    EXPECT_EQ(alpha_within({2}, 1), 1);
    EXPECT_NEAR(alpha_within({2, 3, 4}, 0.25F), 1 - 0.75 * 0.75 * 0.75, 0.005);
}

TEST_P(Layers, ACulledBackHidesFromTheCameraButKeepsTheSkyOut) {
    SceneDescription scene = card();
    const Options options = sized(16, 16, 4);
    const Rgb lit = TestScene(device(), scene).render(options).image.at(8, 8);
    ASSERT_GT(lit.x, 0.1F);

    // A black shell around the card faces inwards, and the camera is outside it.
    const MaterialId black = scene.add(DiffuseMaterial{uniform(0)});
    const MaterialId culled = scene.add(CulledMaterial{scene.add(TwoSidedMaterial{black, black})});
    const Transform around = Transform::translate({0, 0, -4}) * Transform::scale({2, 2, 2});
    scene.shapes.push_back({Sphere{around, true}, culled});
    RenderedFilm outside(device(), scene, options);
    EXPECT_EQ(outside.post_processor.develop(Layer::Albedo).at(8, 8), (Rgb{0.25F, 0.5F, 0.75F}));

    // Turned outwards and around the camera too, it shows the card its back.
    scene.shapes.back().geometry = Sphere{Transform::scale({9, 9, 9}), false};
    EXPECT_EQ(TestScene(device(), scene).render(options).image.at(8, 8), splat(0));
}

TEST_P(Layers, HiddenLightsLeaveNoTrace) {
    Options options = sized(8, 8, 4);
    options.transparent = true;
    RenderedFilm film(device(), card({{{"glow", "1"}, {"hide", "true"}}}), options);
    EXPECT_EQ(mean(film.post_processor.alpha()), 0);
    EXPECT_EQ(mean(film.post_processor.develop(Layer::Depth)), 0);
}

TEST_P(Layers, StopAtAMirrorWhileTheGuideGoesOnAndBothPassHoles) {
    RenderedFilm film(device(), load_scene(source_path("tests/picture/mirror.xml"), {}),
                      boxed(1, 4));
    const PixelValues seen = film.post_processor.inspect(0, 0);
    EXPECT_NEAR(seen.depth, 2, 1e-3);
    EXPECT_NEAR(seen.albedo.y, 0.5, 1e-4);
    EXPECT_EQ(seen.normal.z, 1);

    const RenderSession& session = film.session;
    Replay replay(device(), 3);  // so the four samples take two launches
    SurfaceSums sums{};
    const FilmSamples samples{
        session.scene().view(), session.estimator(), session.film().view(), {}, {}, 1, 4};
    device().download(&sums, replay.surfaces(samples), sizeof(sums));
    EXPECT_LT(length(sums.cues.albedo / 4 - Rgb{0.1F, 0.4F, 0.2F}), 1e-4);
    EXPECT_NEAR(sums.cues.normal.z / 4, -1, 1e-6);
}

TEST_P(Layers, NoLaunchLeavesOneThreadThousandsOfSamples) {
    const RenderedFilm film(device(), cornell(), boxed(1, 2048));
    const RenderSession& session = film.session;
    const FilmSamples samples{
        session.scene().view(), session.estimator(), session.film().view(), {}, {}, 1, 2048};
    Replay replay(device());
    const auto before = device().usage().launches;
    replay.coverage(samples);
    device().wait();
    EXPECT_GE(device().usage().launches - before, 8);
}

TEST_P(Layers, ACropHasTheSameValues) {
    Options options = sized(20, 16, 4);
    RenderedFilm whole(device(), cornell(), options);
    options.crop = {5, 3, 7, 9};
    RenderedFilm part(device(), cornell(), options);
    for (const Layer layer : all_layers()) {
        EXPECT_EQ(part.post_processor.develop(layer).at(6, 2),
                  whole.post_processor.develop(layer).at(11, 5));
    }
}

TEST_P(Layers, DoNotDependOnWhatTheDarkroomSawBefore) {
    const Options options = sized(12, 10, max_replayed_samples + 6);
    RenderedFilm once(device(), cornell(), options);
    for (const int earlier_width : {12, 17}) {
        RenderedFilm earlier(device(), card(), sized(earlier_width, 10, 3));
        PostProcessor& post_processor = earlier.post_processor;
        const auto look_at_all = [&] {
            for (const Layer layer : all_layers()) {
                post_processor.paint({.layer = layer, .denoiser = Denoiser::Stencil});
            }
        };
        look_at_all();
        RenderSession session = once.stage.session(options);
        post_processor.restart(session);
        for (const uint32_t more : {3U, 2U, max_replayed_samples, 1U}) {
            session.render(more);
            look_at_all();
        }
        for (const Layer layer : all_layers()) {
            EXPECT_TRUE(same_bytes(post_processor.develop(layer, Denoiser::Stencil),
                                   once.post_processor.develop(layer, Denoiser::Stencil)));
        }
    }
}

TEST_P(Layers, AFilmAloneGivesAllThatNeedsNoScene) {
    RenderedFilm film(device(), cornell(), sized(12, 10, 4));
    PostProcessor alone(film.session.film());
    for (const Layer layer : all_layers()) {
        const Look look{.layer = layer, .auto_exposure = true};
        if (needs_scene(layer)) {
            EXPECT_THROW(alone.paint(look), OptionError);
        } else {
            EXPECT_EQ(alone.picture(look).pixels, film.post_processor.picture(look).pixels);
        }
    }
    EXPECT_THROW(alone.paint({.denoiser = Denoiser::Stencil}), OptionError);
    EXPECT_EQ(alone.inspect(3, 4).colour, film.session.image().at(3, 4));
    EXPECT_THROW(alone.inspect(12, 0), OptionError);
}

TEST_P(Layers, AFrameNeedsNoAllocationAndNoWait) {
    RenderedFilm film(device(), cornell(), sized(20, 20, 1));
    const Look look{.tone_map = ToneMap::Equalize, .denoiser = Denoiser::Stencil};
    film.post_processor.paint(look);
    film.session.render(1);
    device().reset_peak_bytes();
    const DeviceUsage before = device().usage();
    film.post_processor.paint(look);
    EXPECT_GT(device().usage().launches, before.launches);
    EXPECT_EQ(device().usage().peak_bytes, before.bytes);
    EXPECT_EQ(device().usage().host_waits, before.host_waits);
}

TEST_P(Layers, AreTheSameBytesAsOnOneCpuThread) {
    const auto cpu = open_device("cpu", 1);
    for (const char* name : {"layers", "dielectrics", "textures"}) {
        const auto scene = [&] {
            return load_scene(source_path(std::string("tests/scenes/") + name + ".xml"), {});
        };
        Options options = sized(53, 37, 5);
        options.transparent = true;
        RenderedFilm here(device(), scene(), options);
        RenderedFilm there(*cpu, scene(), options);
        EXPECT_TRUE(same_bytes(here.post_processor.alpha(), there.post_processor.alpha()));
        for (const Layer layer : all_layers()) {
            SCOPED_TRACE(std::string(name) + ", " + std::string(layer_names.at(size_t(layer))));
            EXPECT_TRUE(same_bytes(here.post_processor.develop(layer, Denoiser::Stencil),
                                   there.post_processor.develop(layer, Denoiser::Stencil)));
            for (const ToneMap map : {ToneMap::Srgb, ToneMap::Filmic, ToneMap::Equalize}) {
                const Look look{layer, map, 0.3F, true, Denoiser::Stencil};
                EXPECT_TRUE(here.post_processor.picture(look).pixels ==
                            there.post_processor.picture(look).pixels);
            }
        }
    }
}

}  // namespace
}  // namespace rekindle::test
