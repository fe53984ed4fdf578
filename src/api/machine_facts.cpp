#include "api/facts.h"
#include "rekindle/error.h"
#include "rekindle/files.h"

namespace rekindle {
namespace {

/// The viewer and MPI are programs of their own, which a build may lack.
bool has_program(const char* name) { return exists(installation_folder() / "bin" / name); }

Json machine_facts() {
    constexpr int most_gpus = 16;
    Json devices = Json::array();
    const auto add = [&](const std::string& id) {
        const DeviceInfo info = open_device(id)->info();
        devices.push_back({{"id", id}, {"name", info.name}, {"processors", info.processors}});
    };
    add("cpu");
    Json why_no_gpu;
    for (int ordinal = 0; ordinal < most_gpus; ++ordinal) {
        try {
            add(fmt::format("cuda:{}", ordinal));
        } catch (const DeviceError& error) {
            if (ordinal == 0) why_no_gpu = error.what();
        }
    }
    const bool cuda = std::string_view(build_description()).find("no CUDA") == std::string::npos;
    return {{"build", build_description()},
            {"features",
             {{"cuda", cuda},
              {"viewer", has_program("rekindle-view")},
              {"mpi", has_program("rekindle-mpi")}}},
            {"devices", devices},
            {"why_no_gpu", devices.size() > 1 ? Json() : why_no_gpu}};
}

std::string machine_summary(const Json& facts) {
    std::string text = summary_line("version", version()) + summary_line("build", facts["build"]);
    for (const auto& [name, present] : facts["features"].items()) {
        text += summary_line("with " + name, present ? "yes" : "no");
    }
    for (const Json& device : facts["devices"]) {
        text += summary_line("device", device.value("id", "") + ", " + device.value("name", ""));
    }
    if (!facts["why_no_gpu"].is_null()) text += summary_line("no GPU", facts["why_no_gpu"]);
    return text;
}

}  // namespace

Facts describe_machine() {
    const Json facts = machine_facts();
    return make_facts(machine_summary(facts), facts);
}

}  // namespace rekindle
