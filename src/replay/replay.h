// Follows a film's samples again, for what the path kernels do not keep: the surfaces that each
// pixel sees, the lengths of its paths, and its alpha. So a render pays only for what is asked of
// it, and a checkpoint holds only the alpha, for `merge`.
#pragma once

#include "device/buffer.h"
#include "film/layer_view.h"
#include "rekindle/path_options.h"
#include "transport/path.h"

namespace rekindle {

/// Surfaces and lengths are means over at most this many of a pixel's first samples.
inline constexpr uint32_t max_replayed_samples = 64;

/// The samples that a film holds.
struct FilmSamples {
    SceneView scene;
    Estimator estimator;
    FilmView film;
    Pixel film_corner;
    SamplePart part;
    float world_units;      ///< the length, in the scene file's units, of a unit of scene space
    uint32_t most_samples;  ///< of any pixel
    uint32_t fewest_samples = 0;
};

/// Each call follows only the samples that have come since the last one. A pixel takes its samples
/// in order, so the sums depend neither on the device nor on when they were asked for.
class Replay {
public:
    /// Launches are kept short, since a GPU that drives a display ends those that take seconds.
    explicit Replay(Device& device) : Replay(device, device.info().processors << 17) {}
    Replay(Device& device, uint32_t paths_per_launch)
        : device_(&device), paths_per_launch_(paths_per_launch) {}

    /// Call it when the film starts again.
    void clear();

    const SurfaceSums* surfaces(const FilmSamples& source);
    /// How many segments the paths had.
    const CountSum* lengths(const FilmSamples& source);
    /// Samples that did not see the hidden sky, out of all, so that alpha fits the colour.
    const CountSum* coverage(const FilmSamples& source);
    /// As the last call left it. It is empty before the first.
    const Buffer<CountSum>& coverage() const { return coverage_; }
    /// Takes up from sums that were saved.
    void set_coverage(std::span<const CountSum> sums);

private:
    /// Every pixel is known to have `followed` samples already.
    template <class Walk>
    const typename Walk::Sums* catch_up(Buffer<typename Walk::Sums>& sums,
                                        const FilmSamples& source, uint32_t followed = 0);

    Device* device_;
    uint32_t paths_per_launch_;
    Buffer<SurfaceSums> surfaces_;
    Buffer<CountSum> lengths_, coverage_;
    uint32_t covered_samples_ = 0;  ///< that every pixel of `coverage_` has
};

}  // namespace rekindle
