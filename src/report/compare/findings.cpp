#include "report/compare/findings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rekindle::compare {
namespace {

using enum SchedulerKind;

std::string with_digits(double value, int count) {
    if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value);
    const int decimals = count - 1 - int(std::floor(std::log10(std::abs(value))));
    return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

bool regenerates(SchedulerKind kind) { return kind == Regen || kind == Persistent; }
double utilization(const Measurement& one) { return one.run.totals.lanes().utilization(); }

/// Like for like if possible; else the best with regeneration against the best without; else the
/// fastest against the slowest.
Gain leading_pair(const Lineup& lineup) {
    for (const Gain& gain : gains(lineup)) {
        if (!regenerates(gain.over->kind()) && regenerates(gain.of->kind())) return gain;
    }
    std::vector<const Measurement*> by_speed;
    by_speed.reserve(lineup.measurements.size());
    for (const Measurement& one : lineup.measurements) by_speed.push_back(&one);
    std::ranges::sort(by_speed, {}, [](const Measurement* one) { return one->run.seconds; });
    const auto reborn = [](const Measurement* one) { return regenerates(one->kind()); };
    const auto with = std::ranges::find_if(by_speed, reborn);
    const auto without = std::ranges::find_if_not(by_speed, reborn);
    if (with != by_speed.end() && without != by_speed.end()) return {*with, *without, {}};
    return {by_speed.front(), by_speed.back(), {}};
}

std::string speed_clause(const Gain& gain) {
    const bool busier = utilization(*gain.of) >= utilization(*gain.over);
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

std::string digits(double value) { return with_digits(value, 3); }
std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }
std::string small_percent(double share) { return with_digits(100 * share, 2) + "%"; }

std::string device_label(const DeviceInfo& device) {
    return device.name + (device.backend == Backend::Cpu ? ", not a GPU's times" : "");
}

std::string conditions(const Provenance& provenance, const RenderSettings& settings) {
    return fmt::format("{}, {} × {}, {} spp, {}", provenance.scene, settings.crop.width,
                       settings.crop.height, settings.spp, device_label(provenance.device));
}

std::vector<Gain> gains(const Lineup& lineup) {
    std::vector<Gain> pairs = {
        {lineup.find(Regen), lineup.find(FixedK), "regeneration, in a wavefront"},
        {lineup.find(Persistent), lineup.find(Megakernel), "regeneration, in one kernel"},
        {lineup.find(Regen), lineup.find(WaitAll), "regeneration, with no light lost by either"},
        {lineup.find(Compact), lineup.find(WaitAll), "compaction"},
        {lineup.find(Megakernel), lineup.find(WaitAll), "fusing the kernels"},
        {lineup.find(Persistent), lineup.find(Regen), "fusing, and refilling during traversal"},
    };
    std::erase_if(pairs,
                  [](const Gain& gain) { return gain.of == nullptr || gain.over == nullptr; });
    return pairs;
}

std::string finding(const Lineup& lineup) {
    const Gain pair = leading_pair(lineup);
    const std::string subject =
        fmt::format("{}{} keeps {} of its lanes active",
                    regenerates(pair.of->kind()) ? "By regenerating paths, " : "",
                    name_of(pair.of->kind()), percent(utilization(*pair.of)));
    if (pair.of == pair.over) {
        return fmt::format("{} and traces {} million paths a second.", subject,
                           digits(pair.of->run.paths_per_second() / 1e6));
    }
    return fmt::format("{}, against {}'s {}, {}.", subject, name_of(pair.over->kind()),
                       percent(utilization(*pair.over)), speed_clause(pair));
}

std::optional<bool> unbiased_identical(const Lineup& lineup) {
    int count = 0;
    bool identical = true;
    for (const Measurement& one : lineup.measurements) {
        if (one.kind() == FixedK) continue;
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
    if (lineup.measurements.size() > 1) {
        const RunReport& run = lineup.fastest().run;
        sentences.push_back(
            fmt::format("The fastest is {}, with {} million paths and {} million rays a second.",
                        name_of(run.scheduler), digits(run.paths_per_second() / 1e6),
                        digits(run.rays_per_second() / 1e6)));
    }
    constexpr double steady_spread = 0.1;
    const Measurement& shakiest =
        *std::ranges::max_element(lineup.measurements, {}, &Measurement::spread);
    if (shakiest.spread() > steady_spread) {
        sentences.push_back(fmt::format("Take the times with care: those of {} spread by {}.",
                                        name_of(shakiest.kind()), percent(shakiest.spread())));
    }
    if (const Measurement* fixed = lineup.find(FixedK)) sentences.push_back(loss_sentence(*fixed));
    if (const std::optional<bool> identical = unbiased_identical(lineup)) {
        sentences.emplace_back(
            *identical ? "The unbiased schedulers gave the same image, byte for byte."
                       : "The unbiased schedulers' images differ, which is a fault in Rekindle.");
    }
    return sentences;
}

}  // namespace rekindle::compare
