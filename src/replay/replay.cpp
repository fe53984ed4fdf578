#include "replay/replay.h"

#include "device/launch.h"
#include "replay/replay_kernels.h"

namespace rekindle {

void Replay::clear() {
    surfaces_.clear();
    lengths_.clear();
    coverage_.clear();
    covered_samples_ = 0;
}

template <class Walk>
const typename Walk::Sums* Replay::catch_up(Buffer<typename Walk::Sums>& sums,
                                            const FilmSamples& source, uint32_t followed) {
    if (sums.size() != source.film.pixels) {
        sums = {*device_, source.film.pixels, "the image's layers (lower `size`, or `crop`)"};
        sums.clear();
        followed = 0;
    }
    // One thread follows all of a pixel's samples, so even a tiny image needs several launches.
    constexpr uint32_t most_samples_in_a_launch = 256;
    const uint32_t step =
        min(max(paths_per_launch_ / source.film.pixels, 1U), most_samples_in_a_launch);
    const uint32_t last = min(source.most_samples, uint32_t{Walk::max_samples});
    const uint32_t warps = warps_for(sums.size());
    const uint32_t most_warps = warps_for(paths_per_launch_);
    for (uint32_t stop = followed; stop < last;) {
        stop += min(step, last - stop);
        for (uint32_t first = 0; first < warps; first += most_warps) {
            launch(*device_, ReplayKernel<Walk>{source, sums.data(), first * warp_size, stop},
                   min(most_warps, warps - first));
        }
    }
    return sums.data();
}

const SurfaceSums* Replay::surfaces(const FilmSamples& source) {
    return catch_up<SurfaceWalk>(surfaces_, source);
}

const CountSum* Replay::lengths(const FilmSamples& source) {
    return source.estimator.guide.is_on() ? catch_up<GuidedLengthWalk>(lengths_, source)
                                          : catch_up<PlainLengthWalk>(lengths_, source);
}

const CountSum* Replay::coverage(const FilmSamples& source) {
    return catch_up<CoverageWalk>(coverage_, source,
                                  std::exchange(covered_samples_, source.fewest_samples));
}

void Replay::set_coverage(std::span<const CountSum> sums) {
    if (coverage_.size() != sums.size()) {
        coverage_ = {*device_, sums.size(), "the image's alpha (lower `size`, or `crop`)"};
    }
    coverage_.upload(sums);
    covered_samples_ = 0;
}

}  // namespace rekindle
