// The learned guide of one view. docs/guide.md explains it.
#pragma once

#include <functional>

#include "guide/census.h"
#include "guide/pilot.h"
#include "guide/plan.h"
#include "guide/probe.h"

namespace rekindle {

/// Whether the guide is likely to pay for its pilot, in an image of this many pixels.
bool is_large_enough_to_guide(uint64_t pixels);
/// The same for a view. Under an open sky, or between dark walls, little light is indirect and
/// paths end by themselves.
bool is_enclosed_enough_to_guide(const ViewShape& shape, uint64_t pixels, bool has_sky);

class Guide {
public:
    /// For a whole image of this size, and scenes that need these features.
    Guide(Device& device, Features features, uint32_t width, uint32_t height);

    bool fits(Features features, uint32_t width, uint32_t height) const;

    /// Forgets all that it has learned. The image's `estimator` gives the camera, the seed, the
    /// depth limit, and the segment from which the learned roulette is played.
    void begin(const SceneView& scene, const Estimator& estimator, const ViewShape& shape);

    /// Learns the tables of this sample, unless it has them. It asks `go_on` before each launch,
    /// and returns false if that said no. The next call then goes on from there.
    bool learn(uint32_t sample, const std::function<bool()>& go_on);

    /// With the stages that it has learned, up to this sample's. It is off before the first.
    GuideView view(uint32_t sample) const;
    uint32_t cell_count() const { return uint32_t(layout_.parents.size()); }
    uint32_t pilot_paths() const { return paths_; }

    /// The newest cell for a matte surface there, if there is one.
    std::optional<GuideCell> cell_at(Vec3 position, Vec3 normal) const;

private:
    GuideView view_from(uint32_t stage) const;
    PilotTask task_for(uint32_t stage) const;
    void take_census();
    void fit_tables(uint32_t stage);
    void end_round(const PilotRound& round);

    Device* device_;
    Features features_;
    GuidePlan plan_;
    Pilot pilot_;
    Census census_;
    Buffer<float> census_light_;
    Buffer<uint32_t> slots_, parents_;
    Buffer<ReturnSums> sums_;
    Buffer<GuideCell> cells_;
    Buffer<float> tile_worth_;

    SceneView scene_{};
    Estimator estimator_{};
    float boxes_per_unit_ = 0;
    float inverse_brightness_ = 1;
    CellLayout layout_;
    uint32_t paths_ = 0;   ///< that the pilot has traced
    uint32_t rounds_ = 0;  ///< that have ended
    uint32_t stages_ = 0;  ///< likewise
};

}  // namespace rekindle
