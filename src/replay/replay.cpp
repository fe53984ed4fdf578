#include "replay/replay.h"

#include "device/launch.h"
#include "replay/replay_kernels.h"

namespace rekindle {

void Replay::clear() {
    surfaces_.clear();
    lengths_.clear();
    coverage_.clear();
}

template <class Walk>
const typename Walk::Sums* Replay::catch_up(Buffer<typename Walk::Sums>& sums,
                                            const FilmSamples& source) {
    if (sums.size() != source.film.pixels) {
        sums = {*device_, source.film.pixels, "the image's layers (lower `size`, or `crop`)"};
        sums.clear();
    }
    const uint32_t step = max(paths_per_launch_ / source.film.pixels, 1U);
    const uint32_t last = min(source.most_samples, uint32_t{Walk::max_samples});
    for (uint32_t stop = 0; stop < last;) {
        stop += min(step, last - stop);
        launch(*device_, ReplayKernel<Walk>{source, sums.data(), stop}, warps_for(sums.size()));
    }
    return sums.data();
}

const SurfaceSums* Replay::surfaces(const FilmSamples& source) {
    return catch_up<SurfaceWalk>(surfaces_, source);
}

const CountSum* Replay::lengths(const FilmSamples& source) {
    return catch_up<LengthWalk>(lengths_, source);
}

const CountSum* Replay::coverage(const FilmSamples& source) {
    return catch_up<CoverageWalk>(coverage_, source);
}

void Replay::set_coverage(std::span<const CountSum> sums) {
    coverage_ = {*device_, sums, "the image's alpha (lower `size`, or `crop`)"};
}

}  // namespace rekindle
