#include "report/compare/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "plot/escape.h"

namespace rekindle::compare {
namespace {

double utilization(const Measurement& one) { return one.run.totals.lanes().utilization(); }

/// Like for like if possible; else the best with regeneration against the best without; else the
/// fastest against the slowest.
Gain leading_pair(const Lineup& lineup) {
    for (const Gain& gain : gains(lineup)) {
        if (!gain.over->kind()->regenerates && gain.of->kind()->regenerates) return gain;
    }
    std::vector<const Measurement*> by_speed;
    by_speed.reserve(lineup.measurements.size());
    for (const Measurement& one : lineup.measurements) by_speed.push_back(&one);
    std::ranges::sort(by_speed, {}, &Measurement::ranked_seconds);
    const auto reborn = [](const Measurement* one) { return one->kind()->regenerates; };
    const auto with = std::ranges::find_if(by_speed, reborn);
    const auto without = std::ranges::find_if_not(by_speed, reborn);
    if (with != by_speed.end() && without != by_speed.end()) return {*with, *without, {}};
    return {by_speed.front(), by_speed.back(), {}};
}

std::string speed_clause(const Gain& gain) {
    const bool busier = utilization(*gain.of) >= utilization(*gain.over);
    if (gain.of->bill) {
        return fmt::format(
            "{} would render {:.2f}× as fast on an {}, by a model (on this CPU: {:.2f}×)",
            busier == (gain.ranked_ratio() >= 1) ? "and" : "yet", gain.ranked_ratio(), modelled_gpu,
            gain.ratio());
    }
    if (gain.low() <= 1 && gain.high() >= 1) {
        return fmt::format("{} their speeds differ by less than the timed runs do ({:.2f}×)",
                           busier ? "but" : "and", gain.ratio());
    }
    if (gain.ratio() > 1) {
        return fmt::format("{} renders {:.2f}× as fast", busier ? "and" : "yet", gain.ratio());
    }
    return fmt::format("{} is slower here, at {:.2f}× the speed", busier ? "but" : "and",
                       gain.ratio());
}

std::string loss_sentence(const Measurement& fixed) {
    if (fixed.against_unbiased.identical()) {
        return fmt::format("fixed-k stopped at K = {}, which lost no light.", fixed.run.max_depth);
    }
    return fmt::format(
        "fixed-k stopped at K = {}, which cut off {} of the paths and lost {} of "
        "the light.",
        fixed.run.max_depth,
        small_percent(double(fixed.run.totals.cut_off) / double(fixed.run.paths)),
        small_percent(fixed.light_lost()));
}

}  // namespace

std::string device_label(const DeviceInfo& device) {
    return device.name + (device.backend == Backend::Cpu ? ", not a GPU's times" : "");
}

std::string conditions(const Provenance& provenance, const RenderSettings& settings) {
    return fmt::format("{}, {} × {}, {} spp, {}", printable(provenance.scene), settings.crop.width,
                       settings.crop.height, settings.spp, device_label(provenance.device));
}

std::string clock_name(const Lineup& lineup) {
    return lineup.is_modelled() ? fmt::format("modelled {} time", modelled_gpu) : "time";
}

std::vector<Gain> gains(const Lineup& lineup) {
    std::vector<Gain> pairs = {
        {lineup.find("regen"), lineup.find("fixed-k"), "regeneration, in a wavefront"},
        {lineup.find("persistent"), lineup.find("megakernel"), "regeneration, in one kernel"},
        {lineup.find("regen"), lineup.find("wait-all"),
         "regeneration, with no light lost by either"},
        {lineup.find("compact"), lineup.find("wait-all"), "compaction"},
        {lineup.find("megakernel"), lineup.find("wait-all"), "fusing the kernels"},
        {lineup.find("persistent"), lineup.find("regen"), "fusing, and refilling during traversal"},
    };
    std::erase_if(pairs,
                  [](const Gain& gain) { return gain.of == nullptr || gain.over == nullptr; });
    return pairs;
}

std::string finding(const Lineup& lineup) {
    const Gain pair = leading_pair(lineup);
    const std::string subject =
        fmt::format("{}{} keeps {} of its lanes active",
                    pair.of->kind()->regenerates ? "By regenerating paths, " : "",
                    pair.of->kind()->name, percent(utilization(*pair.of)));
    if (pair.of == pair.over) {
        return fmt::format("{} and traces {} million paths a second.", subject,
                           digits(pair.of->run.paths_per_second() / 1e6));
    }
    return fmt::format("{}, against {}'s {}, {}.", subject, pair.over->kind()->name,
                       percent(utilization(*pair.over)), speed_clause(pair));
}

std::optional<bool> unbiased_identical(const Lineup& lineup) {
    int count = 0;
    bool identical = true;
    for (const Measurement& one : lineup.measurements) {
        if (one.kind()->cuts_off) continue;
        ++count;
        identical = identical && one.against_unbiased.identical();
    }
    return count > 1 ? std::optional(identical) : std::nullopt;
}

std::vector<std::string> further_findings(const Comparison& comparison) {
    const Lineup& lineup = comparison.own;
    std::vector<std::string> sentences;
    if (comparison.interrupted) {
        sentences.emplace_back("The comparison was interrupted, so parts are missing.");
    }
    if (lineup.is_modelled()) {
        const Measurement& best = lineup.fastest();
        sentences.push_back(fmt::format(
            "A CPU pays nothing for an idle lane, so its own times hide the gain. The model prices "
            "the warps' steps that were counted here, and by it the fastest is {}, with {} million "
            "paths a second.",
            best.kind()->name, digits(double(best.run.paths) / best.ranked_seconds() / 1e6)));
    } else if (lineup.measurements.size() > 1) {
        const RunReport& run = lineup.fastest().run;
        sentences.push_back(
            fmt::format("The fastest is {}, with {} million paths and {} million rays a second.",
                        run.scheduler->name, digits(run.paths_per_second() / 1e6),
                        digits(run.rays_per_second() / 1e6)));
    }
    constexpr double steady_spread = 0.1;
    const Measurement& shakiest =
        *std::ranges::max_element(lineup.measurements, {}, &Measurement::spread);
    if (shakiest.spread() > steady_spread && !lineup.is_modelled()) {
        sentences.push_back(fmt::format("Take the times with care: those of {} spread by {}.",
                                        shakiest.kind()->name, percent(shakiest.spread())));
    }
    if (const Measurement* fixed = lineup.cut_off()) sentences.push_back(loss_sentence(*fixed));
    if (const std::optional<bool> identical = unbiased_identical(lineup)) {
        sentences.emplace_back(
            *identical ? "The unbiased schedulers gave the same image, byte for byte."
                       : "The unbiased schedulers' images differ, which is a fault in Rekindle.");
    }
    return sentences;
}

}  // namespace rekindle::compare
