// What a comparison found, in plain text. Every word follows from the measurements.
#pragma once

#include "plot/numbers.h"
#include "render/comparison.h"
#include "report/report.h"

namespace rekindle::compare {

using plot::digits, plot::percent, plot::small_percent;

/// The device's name, with a warning if it is not a GPU.
std::string device_label(const DeviceInfo& device);
/// The scene, the size, the samples and the device.
std::string conditions(const Provenance& provenance, const RenderSettings& settings);

/// What the schedulers are ranked by, for an axis.
std::string clock_name(const Lineup& lineup);

/// One scheduler's speed over another's.
struct Gain {
    const Measurement* of;
    const Measurement* over;
    std::string_view cause;

    double ratio() const { return over->run.seconds / of->run.seconds; }
    double ranked_ratio() const { return over->ranked_seconds() / of->ranked_seconds(); }
    /// From the least and the most favourable pair of timed runs.
    double low() const { return over->seconds.front() / of->seconds.back(); }
    double high() const { return over->seconds.back() / of->seconds.front(); }
};

/// The pairs that differ in one thing, as far as both ran. Regeneration's come first.
std::vector<Gain> gains(const Lineup& lineup);

/// The one sentence that leads the report.
std::string finding(const Lineup& lineup);

/// Whether all but `fixed-k` gave the same bytes. It is absent unless two of them ran.
std::optional<bool> unbiased_identical(const Lineup& lineup);

/// Sentences on the fastest scheduler, the light that was lost, and the images' bytes.
std::vector<std::string> further_findings(const Comparison& comparison);

}  // namespace rekindle::compare
