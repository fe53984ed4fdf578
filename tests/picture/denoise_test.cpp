#include <random>

#include "film/lattice.h"
#include "film/open_image_denoise.h"
#include "picture/rendered_film.h"
#include "rekindle/measure.h"

namespace rekindle::test {
namespace {

using Denoise = DeviceTest;
RK_ON_EACH_DEVICE(Denoise);

std::vector<Denoiser> denoisers() {
    if (best_denoiser() == Denoiser::Stencil) return {Denoiser::Stencil};
    return {Denoiser::Stencil, best_denoiser()};
}

TEST(Lattice, GivesEachPixelToOneThreadWithItsTapsInTheTile) {
    std::mt19937 generator(1);
    for (int trial = 0; trial < 50; ++trial) {
        const Lattice lattice{1 + int(generator() % 300), 1 + int(generator() % 70),
                              1 << trial % 5};
        std::vector<int> visits(size_t(lattice.width) * lattice.height);
        for (uint32_t block = 0; block < lattice.grid().blocks; ++block) {
            for (Thread thread = 0; thread < lattice.grid().threads; ++thread) {
                const int cell = Lattice::cell_of(thread);
                const int pixel = lattice.pixel(block, cell);
                if (pixel < 0) continue;
                ++visits.at(pixel);
                const int x = pixel % lattice.width + 2 * lattice.spacing;
                const int y = pixel / lattice.width - lattice.spacing;
                ASSERT_EQ(lattice.pixel(block, cell + 2 - Lattice::side),
                          x < lattice.width && y >= 0 ? y * lattice.width + x : -1);
            }
        }
        ASSERT_EQ(std::ranges::count(visits, 1), visits.size());
    }
}

TEST_P(Denoise, CutsTheErrorFourfoldAndKeepsTheBrightness) {
    Options options = sized(360, 360, 256);
    options.crop = {60, 200, 64, 48};  // a wall, a block and its shadow
    options.seed = 1;
    const Image reference = TestScene(device(), cornell()).render(options).image;
    options.seed = 0;
    for (const uint32_t spp : {1, 16}) {
        options.spp = spp;
        RenderedFilm film(device(), cornell(), options);
        const ImageError raw = image_error(film.session.image(), reference);
        for (const Denoiser denoiser : denoisers()) {
            const ImageError error =
                image_error(film.post_processor.develop(Layer::Colour, denoiser), reference);
            EXPECT_LT(error.relative_mse, raw.relative_mse / 4) << spp;
            EXPECT_NEAR(error.mean_ratio(), 1, spp == 1 ? 0.15 : 0.04);
            EXPECT_TRUE(same_bytes(film.post_processor.develop(Layer::Noisy, denoiser),
                                   film.session.image()));
        }
    }
}

TEST_P(Denoise, LeavesALightsEdgeAsItIs) {
    RenderedFilm film(device(), card({{{"glow", "1000"}, {"albedo", "0"}}}), sized(33, 19, 16));
    const Image denoised = film.post_processor.develop(Layer::Colour, Denoiser::Stencil);
    EXPECT_LT(image_error(denoised, film.session.image()).relative_mse, 1e-9);
}

TEST_P(Denoise, DoesTheSameAtAnyBrightness) {
    const auto denoised = [&](const char* emission, Denoiser denoiser) {
        const ImportOptions light{{{"emission", emission}}};
        RenderedFilm film(device(), load_scene(source_path("scenes/furnace.xml"), light),
                          sized(24, 24, 4));
        Image image = film.post_processor.develop(Layer::Colour, denoiser);
        for (Rgb& pixel : image.pixels) pixel = pixel / std::stof(emission);
        return image;
    };
    for (const Denoiser denoiser : denoisers()) {
        const Image usual = denoised("1", denoiser);
        EXPECT_NEAR(mean(usual), 2, 0.05);
        for (const char* emission : {"1e-9", "1e12"}) {
            EXPECT_LT(image_error(denoised(emission, denoiser), usual).max, 1e-3) << emission;
        }
    }
}

TEST_P(Denoise, TakesTinyAndBlackImages) {
    for (const Denoiser denoiser : denoisers()) {
        RenderedFilm dot(device(), furnace(0), sized(1, 1, 1));
        EXPECT_NEAR(dot.post_processor.inspect(0, 0, denoiser).colour.x, 1, 0.1);
        RenderedFilm dark(device(), card({{{"sky", "0"}}}), sized(3, 40, 2));
        EXPECT_EQ(mean(dark.post_processor.develop(Layer::Colour, denoiser)), 0);
    }
}

}  // namespace
}  // namespace rekindle::test
