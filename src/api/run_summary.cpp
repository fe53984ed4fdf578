#include "api/run_summary.h"

#include <fmt/core.h>

#include "plot/numbers.h"
#include "render/checkpoint.h"

namespace rekindle {
namespace {

void explain_biases(const RunReport& run, const RenderSettings& settings, Messages& messages) {
    if (run.rejected_samples > 0) {
        messages.warn(
            fmt::format("{} samples were negative, not finite or above 1.8e19, and count as black",
                        run.rejected_samples));
    }
    if (std::isfinite(settings.clamp)) {
        messages.note(
            fmt::format("`clamp` {} makes the image biased: too dark where samples were brighter, "
                        "which the noise does not count",
                        settings.clamp));
    }
    if (run.scheduler->cuts_off && run.paths > 0) {
        const std::string source =
            run.pilot_albedo ? fmt::format(" for a measured albedo of {:.3f}", *run.pilot_albedo)
                             : "";
        messages.note(fmt::format("fixed-k took K = {}{}, and cut off {} paths ({:.2f}%)",
                                  run.max_depth, source, run.totals.cut_off,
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
            "a lone firefly holds it up, and without that pixel it is {}; `clamp` "
            "removes fireflies",
            plot::precise_percent(run.noise.without_worst));
    }
    std::string text = ending == Ending::Time         ? "`time` ran out"
                       : ending == Ending::OutOfReach ? "it is out of reach"
                                                      : "the samples reached their cap";
    if (run.noise.level) {
        text += fmt::format(", and it would take about {:.0f} samples a pixel",
                            samples_for_noise(*run.noise.level, run.spp, target));
    }
    if (ending == Ending::OutOfReach) text += fmt::format(" where a film holds {}", max_samples);
    return text;
}

std::string noise_text(const Noise& noise) {
    if (noise.unlit_share == 1) return "no pixel is lit";
    if (!noise.level) return "too few samples to tell the noise";
    const std::string unlit =
        noise.unlit_share >= 0.005 ? fmt::format(" ({:.0f}% unlit)", 100 * noise.unlit_share) : "";
    return "noise " + plot::bounded_percent(*noise.level, noise.is_lower_bound) + unlit;
}

}  // namespace

void warn_of_unused(const Options& options, Messages& messages) {
    if (!options.scheduler_kind().cuts_off) {
        if (options.fixed_k || options.bias) {
            messages.warn("`fixed_k` and `bias` apply only to `scheduler` fixed-k");
        }
    } else if (options.bias && options.given_k()) {
        messages.warn("`bias` has no effect, since `fixed_k` or `max_depth` sets K");
    }
    if (options.part != SamplePart{} && !options.checkpoint) {
        messages.warn("a part can be merged only from its `checkpoint` FILE");
    }
}

void explain_run(const RunReport& run, const RenderSettings& settings, Ending ending,
                 Messages& messages) {
    if (settings.part.share_of(settings.spp) == 0) {
        messages.note(
            fmt::format("part {} has none of the {} samples, which go to the parts in pairs",
                        text_of(settings.part), settings.spp));
    }
    explain_biases(run, settings, messages);
    if (!settings.noise && !settings.transparent && run.noise.level &&
        run.noise.unlit_share > 0.99) {
        messages.note(
            "almost no light reaches the camera; it may be shut in, so try `camera` auto, or add a "
            "light");
    }
    if (ending == Ending::Interrupted || !settings.noise) return;
    if (run.noise.level && *run.noise.level <= *settings.noise) {
        if (!run.noise.is_lower_bound) return;
        messages.warn(fmt::format(
            "a noise of {} may not have been reached: rare, bright paths cause much of it, and "
            "more may yet be found; compare two seeds, or let `clamp` remove them",
            plot::precise_percent(*settings.noise)));
        return;
    }
    messages.warn(fmt::format("a noise of {} was not reached: {}",
                              plot::precise_percent(*settings.noise),
                              obstacle(run, *settings.noise, ending)));
}

std::string run_summary(const RunReport& run, const RenderSettings& settings,
                        std::optional<Ending> ending, const std::string& label) {
    std::string text;
    if (ending == Ending::Interrupted) {
        const uint32_t goal = settings.part.share_of(settings.spp);
        text = fmt::format("interrupted: saved {}{} samples a pixel\n", run.spp,
                           settings.capped ? fmt::format(" of {}", goal) : "");
    }
    const std::string part = settings.part.count > 1 ? ", part " + text_of(settings.part) : "";
    const double overall = 100 * run.totals.lanes().utilization();
    const double steady = 100 * run.totals.steady.utilization();
    const std::string before_drain =
        steady > overall + 1 ? fmt::format(" ({:.1f}% before the final drain)", steady) : "";
    const std::string lanes =
        run.warp_width > 1 ? fmt::format(", lane utilization {:.1f}%{}", overall, before_drain)
                           : "";
    return text + fmt::format("{}{}, {}{}: {} spp{} in {:.2f} s, {}, {}paths/s{}", label, part,
                              run.scheduler->name, run.guide ? ", guided" : "", run.spp,
                              settings.adaptive ? " on average" : "", run.seconds,
                              noise_text(run.noise), plot::with_prefix(run.paths_per_second()),
                              lanes);
}

}  // namespace rekindle
