#include "render/resumable_render.h"

#include "film/packed.h"

namespace rekindle {

ResumableRender::ResumableRender(const CompiledScene& scene, const RenderSettings& settings,
                                 const Team& team)
    : session_(scene, settings, team), post_processor_(session_) {
    load_coverage(nullptr, own_pixels());
}

void ResumableRender::restart() {
    session_.restart();
    forget_layers();
}

void ResumableRender::set_camera(const CameraDescription& camera) {
    session_.set_camera(camera);
    forget_layers();
}

void ResumableRender::reuse(const CompiledScene& scene, const RenderSettings& settings) {
    session_.reuse(scene, settings);
    forget_layers();
}

void ResumableRender::forget_layers() {
    post_processor_.restart(session_);
    load_coverage(nullptr, own_pixels());
}

Checkpoint ResumableRender::checkpoint() {
    const RenderSettings& settings = session_.settings();
    Checkpoint checkpoint;
    checkpoint.seed = settings.seed;
    checkpoint.shares = {{settings.part, session_.samples()}};
    checkpoint.goal_spp = settings.capped && !settings.noise ? settings.spp : 0;
    checkpoint.goal_noise = settings.noise;
    checkpoint.noise = session_.noise().level;
    checkpoint.position = session_.position();
    checkpoint.film = gather_film();
    return checkpoint;
}

void ResumableRender::resume(const Checkpoint& checkpoint) {
    session_.resume(checkpoint.film, checkpoint.position);
    post_processor_.restart(session_);
    load_coverage(&checkpoint.film, own_pixels());
}

FilmSums ResumableRender::gather_film() {
    FilmSums sums = save_film(session_.film(), session_.team());
    if (!post_processor_.has_alpha()) return sums;
    std::vector<uint64_t> covered;
    for (const CountSum& pixel : post_processor_.coverage()) covered.push_back(pixel.total);
    session_.team().sum_at_root(covered);
    sums.coverage = pack(covered);
    return sums;
}

void ResumableRender::take_whole_film(const FilmSums& sums) {
    if (session_.team().size() == 1 || !session_.team().is_root()) return;
    session_.take_whole_film(sums);
    load_coverage(&sums, {});
}

void ResumableRender::load_coverage(const FilmSums* sums, PixelShare share) {
    if (!post_processor_.has_alpha()) return;
    const Tiles tiles = session_.film().tiles();
    std::vector<CountSum> coverage =
        sums != nullptr ? coverage_of(*sums) : std::vector<CountSum>(session_.film().view().pixels);
    const std::vector<bool>& empty = session_.settings().empty_tiles;
    for (uint32_t y = 0; y < tiles.height; ++y) {
        for (uint32_t x = 0; x < tiles.width; ++x) {
            if (share.has(tiles, x, y) && (empty.empty() || !empty[tiles.of(x, y)])) continue;
            coverage[y * tiles.width + x] = {0, max_samples};  // so that it follows no more
        }
    }
    post_processor_.set_coverage(coverage);
}

std::vector<CountSum> coverage_of(const FilmSums& sums) {
    std::vector<uint64_t> covered(sums.pixels());
    add_packed(sums.coverage, covered);
    std::vector<CountSum> coverage(covered.size());
    for (uint32_t pixel = 0; pixel < coverage.size(); ++pixel) {
        const uint32_t tile = sums.tiles.of(pixel % sums.tiles.width, pixel / sums.tiles.width);
        coverage[pixel] = {uint32_t(covered[pixel]), sums.tile_samples[tile]};
    }
    return coverage;
}

}  // namespace rekindle
