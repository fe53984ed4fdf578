// Renders until a sample count, a noise or a time is reached.
#pragma once

#include "render/session.h"

namespace rekindle {

/// What a render tells and asks whoever runs it. Any of the functions may be empty.
struct GoalCallbacks {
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
Ending render_to_goal(RenderSession& session, const GoalCallbacks& callbacks = {});

}  // namespace rekindle
