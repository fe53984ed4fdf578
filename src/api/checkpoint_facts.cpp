#include <fmt/format.h>

#include "api/facts.h"
#include "output/checkpoint_file.h"
#include "plot/numbers.h"

namespace rekindle {
namespace {

Json checkpoint_facts(const std::filesystem::path& file) {
    const Checkpoint checkpoint = read_checkpoint(file);
    Json parts = Json::array();
    for (const auto& [part, samples] : checkpoint.shares) {
        parts.push_back({{"part", text_of(part)}, {"spp", samples}});
    }
    return {{"format", checkpoint_format},
            {"estimators", checkpoint.estimators},
            {"scene", checkpoint.scene_name},
            {"width", checkpoint.film.tiles.width},
            {"height", checkpoint.film.tiles.height},
            {"spp", checkpoint.position.passes},
            {"parts", parts},
            {"noise", checkpoint.noise ? Json(*checkpoint.noise) : Json()},
            {"hash", hash_of(checkpoint.identity)},
            {"identity", checkpoint.identity}};
}

std::string checkpoint_summary(const Json& facts) {
    const auto versions = facts["estimators"].get<std::vector<uint32_t>>();
    std::string text =
        summary_line("checkpoint", fmt::format("format {}, estimator {} (this build has up to {})",
                                               facts["format"].dump(), fmt::join(versions, " and "),
                                               estimator_version)) +
        summary_line("scene", facts["scene"]) +
        summary_line("film", facts["width"].dump() + "x" + facts["height"].dump()) +
        summary_line("samples", facts["spp"].dump() + " a pixel");
    for (const Json& part : facts["parts"]) {
        if (part["part"] == "1/1") continue;
        text += summary_line("part", part.value("part", "") + ", " + part["spp"].dump() + " spp");
    }
    text += summary_line(
        "noise", facts["noise"].is_null() ? "unknown" : plot::precise_percent(facts["noise"]));
    text += summary_line("hash", facts.value("hash", "") + ", of:");
    for (const auto& [name, value] : facts["identity"].items()) {
        text += summary_line("", name + ": " + value.get<std::string>());
    }
    return text;
}

}  // namespace

Facts describe_checkpoint(const std::filesystem::path& file) {
    const Json facts = checkpoint_facts(file);
    return make_facts(checkpoint_summary(facts), {{"checkpoint", facts}});
}

}  // namespace rekindle
