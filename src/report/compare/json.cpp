#include "report/compare/json.h"

#include <nlohmann/json.hpp>

namespace rekindle::compare {
namespace {

Json measurement_json(const Measurement& one) {
    Json json = run_json(one.run);
    json["timed_seconds"] = one.seconds;
    json["steady_lanes"] = lanes_json(one.run.totals.steady);
    json["light_lost"] = one.light_lost();
    json["identical_to_unbiased"] = one.against_unbiased.identical();
    if (one.traces.spp > 0) {
        json["traced_spp"] = one.traces.spp;
        json["traversal_lanes"] = lanes_json(one.traces.totals.traversal);
    }
    if (one.bill) {
        json["model"] = {{"gpu", modelled_gpu}, {"seconds", one.ranked_seconds()}};
        for (const auto& [name, count, nanoseconds] : one.bill->costs)
            json["model"]["costs"][std::string(name)] = {{"per_path", count},
                                                         {"nanoseconds", nanoseconds}};
    }
    return json;
}

Json profile_json(const Measurement& one) {
    Json kernels = Json::object();
    for (const auto& [kernel, time] : one.profile.kernels) {
        kernels[kernel] = {{"launches", time.launches}, {"seconds", time.seconds}};
    }
    return {{"paths", one.profiled_paths}, {"kernels", kernels}};
}

Json curve_json(const Measurement& one) {
    Json list = Json::array();
    for (const CurvePoint& point : one.curve) {
        list.push_back({{"spp", point.spp},
                        {"seconds", point.seconds},
                        {"noise", or_null(point.noise)},
                        {"true_error", or_null(point.true_error)}});
    }
    return list;
}

Json gains_json(const Lineup& lineup) {
    Json list = Json::array();
    for (const Gain& gain : gains(lineup)) {
        list.push_back({{"of", gain.of->kind()->name},
                        {"over", gain.over->kind()->name},
                        {"cause", gain.cause},
                        {"ratio", gain.ratio()},
                        {"low", gain.low()},
                        {"high", gain.high()}});
        if (lineup.is_modelled()) list.back()["modelled_ratio"] = gain.ranked_ratio();
    }
    return list;
}

Json equal_time_json(const EqualTime& equal) {
    if (equal.images.empty()) return nullptr;
    Json images = Json::array();
    for (const EqualTimeImage& one : equal.images) {
        images.push_back({{"scheduler", one.scheduler->name},
                          {"spp", one.spp},
                          {"seconds", one.seconds},
                          {"error", error_json(one.error)}});
    }
    return {{"seconds", equal.seconds}, {"reference_spp", equal.reference_spp}, {"images", images}};
}

Json sweep_json(const std::vector<Lineup>& sweep) {
    Json list = Json::array();
    for (const Lineup& lineup : sweep) {
        Json runs = Json::array();
        for (const Measurement& one : lineup.measurements) runs.push_back(measurement_json(one));
        list.push_back(
            {{"scale", lineup.albedo_scale}, {"albedo", lineup.survey.albedo}, {"runs", runs}});
    }
    return list;
}

Json track_name(const char* level, int track, std::string_view name) {
    return {{"ph", "M"}, {"name", level}, {"pid", 1}, {"tid", track}, {"args", {{"name", name}}}};
}

}  // namespace

Json error_json(const ImageError& error) {
    return {{"identical", error.identical()},
            {"differing_pixels", error.differing_pixels},
            {"not_finite_pixels", error.not_finite_pixels},
            {"max", error.max},
            {"rmse", error.rmse},
            {"relative_mse", error.relative_mse},
            {"mean_ratio", error.mean_ratio()}};
}

std::string report_text(const Provenance& provenance, const Comparison& comparison) {
    const Lineup& own = comparison.own;
    Json report = report_json(provenance, comparison.settings);
    for (const Measurement& one : own.measurements) {
        report["runs"].push_back(measurement_json(one));
        report["runs"].back()["profile"] = profile_json(one);
        report["runs"].back()["error_curve"] = curve_json(one);
    }
    const std::optional<bool> identical = unbiased_identical(own);
    report["finding"] = finding(own);
    report["interrupted"] = comparison.interrupted;
    report["unbiased_identical"] = identical ? Json(*identical) : Json(nullptr);
    report["gains"] = gains_json(own);
    report["survey"] = {{"albedo", own.survey.albedo},
                        {"hit_share", own.survey.hit_share},
                        {"lengths", own.survey.lengths}};
    report["equal_time"] = equal_time_json(comparison.equal_time);
    report["clock"] = own.is_modelled() ? "modelled" : "measured";
    report["k_sweep"] = Json::array();
    for (const auto& [k, seconds, lost] : comparison.k_sweep)
        report["k_sweep"].push_back({{"k", k}, {"seconds", seconds}, {"light_lost", lost}});
    report["albedo_sweep"] = sweep_json(comparison.sweep);
    return rekindle::to_text(report);
}

std::string timeline_text(const Provenance& provenance, const Comparison& comparison) {
    Json events = Json::array();
    events.push_back(track_name("process_name", 0, conditions(provenance, comparison.settings)));
    int track = 1;
    for (const Measurement& one : comparison.own.measurements) {
        events.push_back(track_name("thread_name", ++track, one.kind()->name));
        // The format counts microseconds. A nanosecond's gap keeps rounding from making overlaps.
        double now = 0;
        for (const auto& [kernel, seconds] : one.profile.timeline) {
            const double nanoseconds = std::ceil(seconds * 1e9);
            events.push_back({{"ph", "X"},
                              {"name", kernel},
                              {"pid", 1},
                              {"tid", track},
                              {"ts", now / 1e3},
                              {"dur", nanoseconds / 1e3}});
            now += nanoseconds + 1;
        }
    }
    const Json timeline = {{"traceEvents", events}};
    return timeline.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace rekindle::compare
