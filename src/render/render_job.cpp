#include "render/render_job.h"

#include "film/packed.h"

namespace rekindle {

RenderJob::RenderJob(const CompiledScene& scene, const RenderSettings& settings, const Team& team)
    : session_(scene, settings, team), darkroom_(session_) {
    load_coverage(nullptr, own_pixels());
}

void RenderJob::set_camera(const CameraDescription& camera) {
    session_.set_camera(camera);
    darkroom_.restart(session_);
    load_coverage(nullptr, own_pixels());
}

Checkpoint RenderJob::checkpoint() {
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

void RenderJob::resume(const Checkpoint& checkpoint) {
    session_.resume(checkpoint.film, checkpoint.position);
    darkroom_.restart(session_);
    load_coverage(&checkpoint.film, own_pixels());
}

FilmSums RenderJob::gather_film() {
    FilmSums sums = save_film(session_.film(), session_.team());
    if (!darkroom_.has_alpha()) return sums;
    std::vector<uint64_t> covered;
    for (const CountSum& pixel : darkroom_.coverage()) covered.push_back(pixel.total);
    session_.team().sum_at_root(covered);
    sums.coverage = pack(covered);
    return sums;
}

void RenderJob::take_whole_film(const FilmSums& sums) {
    if (session_.team().size() == 1 || !session_.team().is_root()) return;
    session_.take_whole_film(sums);
    load_coverage(&sums, {});
}

void RenderJob::load_coverage(const FilmSums* sums, PixelShare share) {
    if (!darkroom_.has_alpha()) return;
    const Tiles tiles = session_.film().tiles();
    std::vector<CountSum> coverage =
        sums != nullptr ? coverage_of(*sums) : std::vector<CountSum>(session_.film().view().pixels);
    for (uint32_t pixel = 0; pixel < coverage.size(); ++pixel) {
        if (share.has(tiles, pixel % tiles.width, pixel / tiles.width)) continue;
        coverage[pixel] = {0, max_samples};
    }
    darkroom_.set_coverage(coverage);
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
