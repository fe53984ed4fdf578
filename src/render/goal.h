// Renders until a sample count, a noise or a time is reached.
#pragma once

#include <array>
#include <string_view>

#include "render/session.h"

namespace rekindle {

/// Why a render stopped.
enum class Ending : uint8_t {
    Samples,      ///< it has the samples that were asked for, or that cap it
    Noise,        ///< it reached the noise
    Time,         ///< its time ran out
    Black,        ///< no pixel is lit, so there is no noise to lower
    Firefly,      ///< only one pixel keeps it above the noise
    OutOfReach,   ///< the noise would take more samples than a film holds
    Interrupted,  ///< the user stopped it
};

inline constexpr std::array<std::string_view, 7> ending_names = {
    "samples", "noise", "time", "black", "firefly", "out-of-reach", "interrupted"};

struct Progress {
    std::optional<double> done;  ///< the share of the work, once that can be predicted
    std::optional<double> seconds_left;
    std::optional<double> noise;  ///< at the last check
};

/// What a render tells and asks whoever runs it. Any of the functions may be empty.
struct Supervisor {
    std::function<void(const Progress&)> show = {};
    std::function<bool()> interrupted = {};
    /// Called every `save_seconds` with no path in flight, in all the ranks of a team at once.
    std::function<void()> save = {};
    double save_seconds = 0;
};

/// The samples that would bring the noise down to `target`, if it falls as their square root.
double samples_for_noise(double noise, uint32_t samples, double target);

/// Why a render to a noise should stop now, if it should. It stops only at a check (see
/// `next_check`), and the answer depends on the film and the settings alone.
std::optional<Ending> noise_verdict(const RenderSession& session);

/// Goes on from the samples that the session has, until its settings say stop. All the ranks of a
/// team end with the same count and the same reason.
Ending render_to_goal(RenderSession& session, const Supervisor& supervisor = {});

}  // namespace rekindle
