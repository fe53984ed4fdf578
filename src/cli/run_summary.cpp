#include "cli/run_summary.h"

#include <fmt/core.h>

#include "cli/terminal.h"

namespace rekindle {
namespace {

void explain_biases(const RunReport& run, const RenderSettings& settings) {
    if (run.rejected_samples > 0) {
        warn(fmt::format("{} samples were negative, not finite or above 1.8e19, and count as black",
                         run.rejected_samples));
    }
    if (settings.clamp) {
        note(
            fmt::format("--clamp {} makes the image biased: too dark where samples were brighter, "
                        "which the noise does not count",
                        *settings.clamp));
    }
    if (run.scheduler == SchedulerKind::FixedK && run.paths > 0) {
        const std::string source =
            run.pilot_albedo ? fmt::format(" for a measured albedo of {:.3f}", *run.pilot_albedo)
                             : "";
        note(fmt::format("fixed-k took K = {}{}, and cut off {} paths ({:.2f}%)", run.max_depth,
                         source, run.totals.cut_off,
                         100.0 * double(run.totals.cut_off) / double(run.paths)));
    }
}

/// Why a render to a noise stopped short of it.
std::string obstacle(const RunReport& run, double target, Ending ending) {
    if (run.noise.unlit_share == 1) {
        return fmt::format(
            "the image is black after {} samples a pixel; check the lights and the "
            "camera",
            run.spp);
    }
    if (ending == Ending::Firefly) {
        return fmt::format(
            "a lone firefly holds it up, and without that pixel it is {}; --clamp "
            "removes fireflies",
            percent(run.noise.without_worst));
    }
    std::string text = ending == Ending::Time         ? "--time ran out"
                       : ending == Ending::OutOfReach ? "it is out of reach"
                                                      : "the samples reached their cap";
    if (run.noise.level) {
        text += fmt::format(", and it would take about {:.0f} samples a pixel",
                            samples_for_noise(*run.noise.level, run.spp, target));
    }
    if (ending == Ending::OutOfReach) text += fmt::format(" where a film holds {}", max_samples);
    return text;
}

void explain_ending(const RunReport& run, const RenderSettings& settings, Ending ending) {
    if (ending == Ending::Interrupted) {
        note(fmt::format("interrupted: saved {}{} samples a pixel", run.spp,
                         settings.capped ? fmt::format(" of {}", settings.spp) : ""));
    } else if (settings.noise && !(run.noise.level && *run.noise.level <= *settings.noise)) {
        warn(fmt::format("a noise of {} was not reached: {}", percent(*settings.noise),
                         obstacle(run, *settings.noise, ending)));
    }
}

std::string noise_text(const Noise& noise) {
    if (noise.unlit_share == 1) return "no pixel is lit";
    if (!noise.level) return "too few samples to tell the noise";
    const std::string unlit =
        noise.unlit_share >= 0.005 ? fmt::format(" ({:.0f}% unlit)", 100 * noise.unlit_share) : "";
    return "noise " + percent(*noise.level) + unlit;
}

}  // namespace

void summarize(const RunReport& run, const RenderSettings& settings, Ending ending,
               const std::string& device_name) {
    explain_biases(run, settings);
    explain_ending(run, settings, ending);
    const double overall = 100 * run.totals.lanes().utilization();
    const double steady = 100 * run.totals.steady.utilization();
    const std::string before_drain =
        steady > overall + 1 ? fmt::format(" ({:.1f}% before the final drain)", steady) : "";
    note(fmt::format("{}, {}: {} spp{} in {:.2f} s, {}, {}paths/s, lane utilization {:.1f}%{}",
                     device_name, name_of(run.scheduler), run.spp,
                     settings.adaptive ? " on average" : "", run.seconds, noise_text(run.noise),
                     with_prefix(run.paths_per_second()), overall, before_drain));
}

}  // namespace rekindle
