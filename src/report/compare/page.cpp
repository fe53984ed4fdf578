#include "report/compare/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "output/image_file.h"
#include "plot/escape.h"
#include "plot/svg.h"
#include "rekindle/version.h"
#include "report/compare/pictures.h"
#include "report/compare/plots.h"
#include "report/compare/tables.h"
#include "report/html.h"

namespace rekindle::compare {
namespace {

constexpr int largest_picture = 640;

using html::element, html::grid, html::section;

std::string picture(const Image& image, std::string_view name, const std::string& caption) {
    return fmt::format(
        R"(<figure><img src="{0}" alt="{1}"/><figcaption><strong>{1}</strong> {2}</figcaption></figure>)",
        data_url(image), escape_markup(name), escape_markup(caption));
}

class PageWriter {
public:
    PageWriter(const Provenance& provenance, const Comparison& comparison)
        : provenance_(provenance),
          comparison_(comparison),
          own_(comparison.own),
          conditions_(conditions(provenance, comparison.settings)),
          steps_(opening_steps(own_, comparison.settings)) {}

    Page write() {
        const std::string sections = summary() + threads() + two_levels() + lane_maps() +
                                     like_for_like() + lost_light() + choice_of_k() + equal_time() +
                                     error_curves() + costs() + albedos() + origin();
        page_.html = html::page(
            {"Thread utilization: " + provenance_.scene, "Thread utilization of " + conditions_,
             finding(own_), further_findings(comparison_)},
            sections);
        return std::move(page_);
    }

private:
    /// Keeps the plot as a file too, which must say by itself where it comes from.
    std::string figure(const std::string& name, Plot plot) {
        const std::string html = "<figure>" + to_svg(plot) + "</figure>\n";
        plot.subtitle = conditions_;
        page_.files["plots/" + name + ".svg"] = to_svg(plot);
        return html;
    }

    std::string summary() {
        std::string html;
        const bool wavefront = own_.find("fixed-k") != nullptr && own_.find("regen") != nullptr;
        const Measurement* naive = own_.find(wavefront ? "fixed-k" : "megakernel");
        const Measurement* reborn = own_.find(wavefront ? "regen" : "persistent");
        if (naive != nullptr && reborn != nullptr) {
            const Plot left = plot::headline_plot(*naive, steps_, "Naive termination");
            const Plot right = plot::headline_plot(*reborn, steps_, "Regeneration");
            page_.files["plots/active-idle.svg"] = side_by_side_svg(left, right, conditions_);
            html = grid("two", fmt::format("<figure>{}</figure><figure>{}</figure>", to_svg(left),
                                           to_svg(right)));
        }
        const size_t repeats = own_.fastest().seconds.size();
        const std::string timing =
            repeats == 1
                ? "Each scheduler was timed once."
                : fmt::format("Times are medians of {} runs, and the spread is their range.",
                              repeats);
        return section("At a glance",
                       timing +
                           " Active is the share of launched lanes that carried a path, per path "
                           "step. Steady is that share while samples remained, and drain after the "
                           "last was claimed. BVH step is the share per step of traversal.",
                       html + to_html(summary_table(own_)));
    }

    std::string threads() {
        std::string figures;
        for (const Measurement& one : own_.measurements) {
            const std::string name = fmt::format("threads-{}", one.kind()->name);
            figures += figure(name + "-opening", plot::opening_plot(one, steps_));
            figures += figure(name, plot::whole_run_plot(one));
        }
        return section(
            "Threads over time",
            "An idle lane in a busy warp waits for its neighbours; an empty warp costs little more "
            "than its launch; white is not launched. The dashed line is where a wavefront's final "
            "drain begins. The warps of megakernel and persistent do not step together, so step n "
            "sums each warp's own n-th step, and under persistent a step is one round of "
            "refilling.",
            grid("two", figures));
    }

    std::string two_levels() {
        return section(
            "Lanes idle at two levels",
            "A lane idles between paths, and also while the longest ray of its warp finishes. "
            "regen "
            "refills lanes between path steps, so it mends only the first. persistent refills them "
            "during traversal, which shows in the share of lanes that are active per BVH step.",
            grid("two", figure("utilization", utilization_plot(own_)) +
                            figure("paths-per-second", paths_per_second_plot(own_))));
    }

    std::string lane_maps() {
        std::string figures;
        for (const Measurement& one : own_.measurements) {
            figures +=
                figure(fmt::format("lanes-{}", one.kind()->name), plot::lane_map_plot(one, steps_));
        }
        return section(
            "Paths die and are reborn",
            "The 32 lanes of the first warp. A dark cell is a path's first segment. Under "
            "compact and persistent, paths move from lane to lane.",
            grid("three", figures));
    }

    std::string like_for_like() const {
        const Table table = gain_table(own_);
        if (table.rows.empty()) return "";
        return section(
            "Gains, like for like",
            "These pairs keep the gain from regeneration apart from the gain from fusing "
            "kernels. Below 1×, the first of the pair is the slower.",
            to_html(table));
    }

    std::string lost_light() {
        const Image& unbiased = comparison_.unbiased_image;
        page_.files["images/unbiased.png"] = encode_png(unbiased);
        const std::string samples = fmt::format("at {} spp", comparison_.settings.spp);
        std::string pictures = picture(shrunk(unbiased, largest_picture), "unbiased", samples);
        if (const Measurement* fixed = own_.cut_off()) {
            const Image& cut = comparison_.fixed_k_image;
            const ImageError& error = fixed->against_unbiased;
            // A power of ten that brings the mean difference near a tenth of white.
            const double missing = std::abs(error.reference_luminance - error.mean_luminance);
            const double gain =
                std::pow(10, std::clamp(std::round(-std::log10(missing) - 1.3), 0.0, 3.0));
            const Image difference = difference_image(cut, unbiased, float(gain));
            page_.files["images/fixed-k.png"] = encode_png(cut);
            page_.files["images/difference.png"] = encode_png(difference);
            pictures +=
                picture(shrunk(cut, largest_picture), "fixed-k", samples + ", from the same seed");
            pictures += picture(
                shrunk(difference, largest_picture), "difference",
                fmt::format("× {}: {} of the light", gain, small_percent(fixed->light_lost())));
        }
        return section(
            "Path lengths, and what a fixed K loses",
            "Roulette makes path lengths nearly geometric, so any K leaves a tail. The "
            "law takes one "
            "mean albedo for the whole scene. With equal samples and one seed, the "
            "images differ by "
            "exactly the light of the segments past K.",
            grid("two", figure("path-lengths",
                               plot::path_length_plot(own_.survey, depths_of(comparison_))) +
                            pictures));
    }

    std::string choice_of_k() {
        if (comparison_.k_sweep.empty()) return "";
        return section(
            "Choosing K",
            "Every point has the same samples. Each further step of fixed-k takes time and brings "
            "back some of the light. Regeneration loses none, so it beats every K to its right in "
            "both respects, and those to its left give a darker image.",
            grid("two", figure("k-sweep", k_sweep_plot(comparison_))));
    }

    std::string equal_time() {
        const EqualTime& equal = comparison_.equal_time;
        if (equal.images.empty()) return "";
        std::string pictures;
        for (const EqualTimeImage& one : equal.images) {
            const std::string_view name = one.scheduler->name;
            page_.files[fmt::format("images/equal-time-{}.png", name)] = encode_png(one.image);
            pictures +=
                picture(middle_of(one.image, 340, 220), name,
                        fmt::format("{} spp in {} s{}, error {}", one.spp, digits(one.seconds),
                                    own_.is_modelled() ? " on this CPU" : "",
                                    digits(one.error.relative_mse)));
        }
        return section(
            "Images at equal time",
            fmt::format(
                "Each scheduler has the whole samples that it renders in a {} of about {} s. These "
                "are the middles of the images. The error is the whole image's relative MSE "
                "against {} spp from another seed, whose own noise it includes.",
                clock_name(own_), digits(equal.seconds), equal.reference_spp),
            grid("three", pictures));
    }

    std::string error_curves() {
        return section(
            "Error against time",
            "Each scheduler renders one image, which is measured whenever its samples have "
            "doubled. "
            "An unbiased curve goes on falling; that of fixed-k flattens once the noise is below "
            "its "
            "bias. With a reference image the error is the true one, and includes the reference's "
            "own "
            "noise. Without it, it is the reported noise and the lost light, added in quadrature.",
            grid("two", figure("error-against-time", error_curves_plot(own_))));
    }

    std::string costs() {
        return section(
            "Where the time and the memory go",
            "Stages are timed in a shorter run that waits for every launch, so they add up "
            "only roughly to the timed runs. timeline.json shows that run in Perfetto.",
            grid("two", figure("stages", stages_plot(own_)) +
                            figure("rays-per-second", rays_per_second_plot(own_))) +
                to_html(cost_table(own_)));
    }

    std::string albedos() {
        const std::vector<Lineup>& sweep = comparison_.sweep;
        if (sweep.empty()) return "";
        std::string curves = figure("albedo-throughput", throughput_by_albedo_plot(sweep));
        curves += figure("albedo-utilization", utilization_by_albedo_plot(sweep));
        curves += figure("albedo-bias", bias_by_albedo_plot(sweep));
        std::string openings;
        for (const Lineup& lineup : sweep) {
            for (const Measurement& one : lineup.measurements) {
                if (!is_traced_in_sweeps(*one.kind())) continue;
                Plot plot = plot::opening_plot(one, opening_steps(lineup, comparison_.settings));
                plot.title = fmt::format("Albedo {:.2f}, {}", lineup.survey.albedo, plot.title);
                openings += figure(
                    fmt::format("albedo-x{}-{}", lineup.albedo_scale, one.kind()->name), plot);
            }
        }
        return section(
            "From dark materials to bright",
            "Brighter materials make longer paths, so throughput is in rays here. Unless "
            "K was given, fixed-k chooses it anew for each albedo.",
            grid("three", curves) + grid("two", openings) + to_html(sweep_table(sweep)));
    }

    std::string origin() const {
        const auto entry = [](std::string_view term, const std::string& text) {
            return element("dt", term) + element("dd", text);
        };
        std::string list =
            element("dt", "Command") + "<dd>" + element("code", provenance_.command) + "</dd>" +
            entry("Device", device_label(provenance_.device)) +
            entry("Build", fmt::format("rekindle {} ({})", version(), build_description())) +
            entry("Scene",
                  fmt::format("{}, {} primitives", provenance_.scene, provenance_.primitives));
        for (const std::string& warning : provenance_.warnings) list += entry("Warning", warning);
        return section(
            "Reproduce it",
            "Beside this page lie report.json, CSV files, and the plots and whole images.",
            "<dl>" + list + "</dl>");
    }

    const Provenance& provenance_;
    const Comparison& comparison_;
    const Lineup& own_;
    std::string conditions_;
    uint32_t steps_;
    Page page_;
};

}  // namespace

Page make_page(const Provenance& provenance, const Comparison& comparison) {
    return PageWriter(provenance, comparison).write();
}

}  // namespace rekindle::compare
