// The three kinds of run that measure one scheduler. Tracing and profiling slow the kernels, so
// each has runs of its own. All of them restart the session.
#pragma once

#include "render/comparison.h"

namespace rekindle {

/// A short warm-up, then `repeats` whole renders. The last one's image stays in the session.
Measurement time_runs(RenderSession& session, uint32_t repeats, const Monitor& monitor);

/// Adds `traces` to what `time_runs` measured.
void trace_runs(RenderSession& session, Measurement& measured, const Monitor& monitor);

/// Adds the profile of a run with a quarter of the traced run's samples.
void profile_run(RenderSession& session, Device& device, Measurement& measured,
                 const Monitor& monitor);

/// Renders once more, and measures the image each time that its samples have doubled.
std::vector<CurvePoint> error_curve(RenderSession& session, const std::optional<Image>& reference,
                                    const Monitor& monitor);

/// Renders all the samples once, and returns what `Measurement::ranked_seconds` would.
double ranked_run(RenderSession& session, const Monitor& monitor);

}  // namespace rekindle
