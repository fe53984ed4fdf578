#pragma once

#include "rekindle/renderer.h"
#include "viewer/status.h"

namespace rekindle::viewer {

/// One scheduler's side of the view. It has a session at the full size, smaller ones for previews,
/// and a tiny traced one for the plots, since tracing would slow the image and falsify its speed.
class RaceSide {
public:
    /// The options must have a size. `seconds_per_path` is a first guess, for the size of the first
    /// preview. The renderer and the scene must outlive it.
    RaceSide(Renderer& renderer, const Scene& scene, const Options& options,
             double seconds_per_path, bool racing);

    void set_camera(const CameraDescription& camera);

    /// The first round after a change: the largest picture that takes no longer than `seconds`, and
    /// up to `most` samples if it takes far less.
    void preview(double seconds, uint32_t most);
    /// A later round: a sharper preview, or else about `seconds` more samples, up to `most` in all.
    /// If the monitor throws, call `set_camera` before anything else.
    void refine(double seconds, uint32_t most, const Monitor& monitor);

    bool sharp() const { return shrink_ == 1; }
    /// What the last round rendered.
    Session& session() { return canvases_.at(shrink_).session; }
    const Options& options() const { return options_; }
    double seconds() const { return seconds_; }
    double seconds_per_path() const { return seconds_per_path_; }

    /// What a GPU would have taken, for the sharp picture of a race on a CPU.
    std::optional<double> modelled_seconds() const;
    /// The time that a race shares out: the modelled one if there is any.
    double race_seconds() const { return modelled_seconds().value_or(seconds_); }
    /// The share that `fixed-k` loses, in a race.
    double light_lost() const { return handicap_ ? handicap_->light_lost : 0; }

    /// The noise of the sharp picture. With the lost light, it joins `noise_history`.
    Noise measure_noise();
    const std::vector<plot::Point>& noise_history() const { return noise_history_; }
    /// Paths a second, in the rounds since the last call.
    double take_speed();

    /// Traces fresh paths of this view for `recorded_steps` steps or more.
    TracedRun record_lanes(const Survey& survey);

private:
    struct Canvas {
        Session session;
        bool stale = false;  ///< its camera is an earlier one
    };

    /// What makes a race fair, from a small render of the view.
    struct Handicap {
        std::optional<double> gpu_seconds_per_path;
        double light_lost = 0;
    };

    Options shrunk(int shrink) const;
    Handicap find_handicap() const;
    double seconds_per_sample(int shrink) const;
    void render(int shrink, uint32_t count, const Monitor& monitor);

    Renderer* renderer_;
    const Scene* scene_;
    Options options_;
    std::map<int, Canvas> canvases_;  ///< by how many times smaller than the image they are
    std::optional<Session> traced_;
    bool racing_;
    std::optional<Handicap> handicap_;
    double paths_ = 0;  ///< of the shown picture
    int shrink_ = 0;
    double seconds_ = 0;  ///< that the shown picture took
    double seconds_per_path_;
    double first_learning_seconds_ = 0;  ///< that the guide takes before a view's first sample
    double recent_paths_ = 0;
    double recent_seconds_ = 0;
    std::vector<plot::Point> noise_history_;
};

}  // namespace rekindle::viewer
