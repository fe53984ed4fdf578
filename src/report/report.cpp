#include "report/report.h"

#include <nlohmann/json.hpp>

#include "options/option_row.h"
#include "plot/escape.h"
#include "rekindle/version.h"

namespace rekindle {
namespace {

Json settings_json(const RenderSettings& settings) {
    const Crop& crop = settings.crop;
    Json json{{"width", settings.size.width},
              {"height", settings.size.height},
              {"crop", {crop.x, crop.y, crop.width, crop.height}}};
    const RenderRequest request = settings.as_request();
    for (const OptionRow& row : option_rows()) {
        if (row.report_key.empty()) continue;
        Json& entry = json[row.report_key];
        std::visit(
            [&]<class T>(const T& value) {
                if constexpr (!std::is_same_v<T, std::monostate>) entry = value;
            },
            row.report(request));
    }
    for (const char* depth : {"max_depth", "roulette_depth"}) {
        if (json[depth] == no_limit) json[depth] = nullptr;
    }
    return json;
}

}  // namespace

Json report_json(const Provenance& provenance, const RenderSettings& settings) {
    return {
        {"schema", 1},
        {"version", version()},
        {"build", build_description()},
        {"command", provenance.command},
        {"device",
         {{"backend", provenance.device.backend == Backend::Cuda ? "cuda" : "cpu"},
          {"name", provenance.device.name},
          {"processors", provenance.device.processors}}},
        {"scene",
         {{"name", provenance.scene},
          {"primitives", provenance.primitives},
          {"load_seconds", provenance.load_seconds},
          {"build_seconds", provenance.build_seconds},
          {"warnings", provenance.warnings}}},
        {"settings", settings_json(settings)},
        {"runs", Json::array()},
    };
}

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(nullptr); }

Json lanes_json(const LaneCounts& lanes) {
    return {{"launched", lanes.launched},
            {"in_busy_warps", lanes.in_busy_warps},
            {"active", lanes.active}};
}

Json look_json(const Look& look) {
    const bool denoised = look.denoiser != Denoiser::None;
    return {{"tonemap", tone_map_names.at(size_t(look.tone_map))},
            {"exposure", look.auto_exposure ? Json("auto") : Json(look.exposure)},
            {"denoiser", denoised ? Json(denoiser_names.at(size_t(look.denoiser))) : Json()}};
}

Json run_json(const RunReport& run) {
    Json json = {
        {"scheduler", run.scheduler->name},
        {"seconds", run.seconds},
        {"spp", run.spp},
        {"paths", run.paths},
        {"rays", run.totals.rays()},
        {"shadow_rays", run.totals.shadow_rays},
        {"paths_per_second", run.paths_per_second()},
        {"rays_per_second", run.rays_per_second()},
        {"noise", or_null(run.noise.level)},
        {"noise_is_lower_bound", run.noise.is_lower_bound},
        {"unlit_share", run.noise.unlit_share},
        {"noise_seconds", run.noise_seconds},
        {"resumed_spp", run.resumed_spp},
        {"rank_paths", run.rank_paths.empty() ? std::vector{run.paths} : run.rank_paths},
        {"warp_width", run.warp_width},
        {"lanes", lanes_json(run.totals.lanes())},
        {"drain_lanes", lanes_json(run.totals.drain)},

        {"cut_off_paths", run.totals.cut_off},
        {"rejected_samples", run.rejected_samples},
        {"pool", run.pool},
        {"launches", run.usage.launches},
        {"host_waits", run.usage.host_waits},
        {"peak_device_bytes", run.usage.peak_bytes},
    };
    json["guide"] = run.guide ? Json{{"cells", run.guide->cells},
                                     {"pilot_paths", run.guide->pilot_paths},
                                     {"seconds", run.guide->seconds}}
                              : Json();
    if (run.scheduler->cuts_off) json["fixed_k"] = run.max_depth;
    if (run.pilot_albedo) json["pilot_albedo"] = *run.pilot_albedo;
    return json;
}

std::string to_text(const Json& json) {
    return printable_json(json.dump(2, ' ', false, Json::error_handler_t::replace)) + "\n";
}

}  // namespace rekindle
