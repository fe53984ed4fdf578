#include <fmt/format.h>

#include "api/facts.h"
#include "api/renderer_state.h"
#include "scene/framing.h"

namespace rekindle {
namespace {

/// Adding zero turns −0 into 0.
Json triple(Vec3d v) { return {v.x + 0.0, v.y + 0.0, v.z + 0.0}; }

template <typename Value>
Json value_or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json(nullptr);
}

struct Counts {
    uint64_t shapes = 0, triangles = 0, spheres = 0, disks = 0, cylinders = 0, emitters = 0;

    void add(const std::vector<Shape>& list, uint64_t times) {
        for (const Shape& shape : list) {
            const auto& geometry = shape.geometry;
            shapes += times;
            if (shape.radiance) emitters += times;
            if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
                triangles += times * mesh->triangles.size();
            }
            if (std::holds_alternative<Sphere>(geometry)) spheres += times;
            if (std::holds_alternative<Disk>(geometry)) disks += times;
            if (std::holds_alternative<Cylinder>(geometry)) cylinders += times;
        }
    }
};

/// Each instance counts.
Counts count_shapes(const SceneDescription& scene) {
    std::vector<uint64_t> uses(scene.groups.size());
    for (const Instance& instance : scene.instances) ++uses[instance.group];
    Counts counts;
    counts.add(scene.shapes, 1);
    for (size_t i = 0; i < uses.size(); ++i) counts.add(scene.groups[i].shapes, uses[i]);
    return counts;
}

Json cameras_json(const SceneDescription& scene) {
    constexpr std::array axis_names{"width", "height", "diagonal", "smaller side", "larger side"};
    Json cameras = Json::array();
    for (const CameraDescription& camera : scene.cameras) {
        const bool perspective = camera.projection == Projection::Perspective;
        Json json{{"name", camera.name},
                  {"projection", perspective ? "perspective" : "orthographic"},
                  {"position", triple(camera.to_world.origin)},
                  {"direction", triple(normalize(camera.to_world.z))},
                  {"up", triple(normalize(camera.to_world.y))}};
        if (perspective) {
            json["fov_degrees"] = camera.fov_degrees;
            json["fov_across"] = axis_names.at(size_t(camera.fov_axis));
        } else {
            json["width"] = 2 * length(camera.to_world.x);
        }
        cameras.push_back(json);
    }
    return cameras;
}

Json lights_json(const SceneDescription& scene, uint64_t emitters) {
    const auto count = [&]<typename Light>(const Light& /*kind*/) {
        return std::ranges::count_if(scene.lights, [](const LightDescription& light) {
            return std::holds_alternative<Light>(light);
        });
    };
    return {{"area", emitters},
            {"point", count(PointLight{})},
            {"spot", count(SpotLight{})},
            {"directional", count(DirectionalLight{})},
            {"sky", scene.sky ? Json(scene.sky->map ? "map" : "constant") : Json(nullptr)}};
}

std::string point_text(const Json& point) {
    return fmt::format("({:.8g})", fmt::join(point.get<std::vector<double>>(), ", "));
}

std::string bytes_text(double bytes) {
    constexpr double kibi = 1024;
    if (bytes < kibi * kibi) return fmt::format("{:.1f} KiB", bytes / kibi);
    if (bytes < kibi * kibi * kibi) return fmt::format("{:.1f} MiB", bytes / kibi / kibi);
    return fmt::format("{:.2f} GiB", bytes / kibi / kibi / kibi);
}

std::string camera_text(const Json& camera) {
    const std::string name = camera["name"].dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::vector<double> direction = camera["direction"];
    const std::string view =
        camera.contains("width")
            ? fmt::format("orthographic, {:.6g} wide", camera.value("width", 0.0))
            : fmt::format("{:.4g} degrees across the {}", camera.value("fov_degrees", 0.0),
                          camera.value("fov_across", ""));
    return fmt::format("{}at {}, looking along ({:.3f}), {}", name == "\"\"" ? "" : name + " ",
                       point_text(camera["position"]), fmt::join(direction, ", "), view);
}

/// Such as "2 area, 1 spot": the entries that are neither zero nor null.
std::string list_text(const Json& entries, const char* otherwise) {
    std::vector<std::string> parts;
    for (const auto& [key, value] : entries.items()) {
        if (value.is_string()) parts.push_back(key + " (" + value.get<std::string>() + ")");
        if (value.is_number() && value != 0) parts.push_back(value.dump() + " " + key);
    }
    return parts.empty() ? otherwise : fmt::to_string(fmt::join(parts, ", "));
}

Json scene_facts(const SceneDescription& scene) {
    const std::unique_ptr<Device> device = open_device("cpu");
    const CompiledScene compiled(*device, scene);
    const Counts counts = count_shapes(scene);
    const Extent extent = extent_of(scene);
    std::vector<std::string> files(scene.files.begin(), scene.files.end());
    std::vector<std::string> warnings = scene.warnings;
    std::ranges::copy(warnings_of(compiled, scene), std::back_inserter(warnings));
    return {{"files", files},
            {"counts",
             {{"shapes", counts.shapes},
              {"triangles", counts.triangles},
              {"spheres", counts.spheres},
              {"disks", counts.disks},
              {"cylinders", counts.cylinders},
              {"instances", scene.instances.size()},
              {"images", scene.bitmaps.size()}}},
            {"bounds",
             {{"low", triple(extent.centre - extent.size * 0.5)},
              {"high", triple(extent.centre + extent.size * 0.5)}}},
            {"cameras", cameras_json(scene)},
            {"lights", lights_json(scene, counts.emitters)},
            {"settings",
             {{"width", value_or_null(scene.settings.width)},
              {"height", value_or_null(scene.settings.height)},
              {"spp", value_or_null(scene.settings.spp)},
              {"max_depth", value_or_null(scene.settings.max_depth)}}},
            {"primitives", compiled.primitive_count()},
            {"device_bytes", device->usage().bytes},
            {"warnings", warnings}};
}

std::string scene_summary(const Json& facts) {
    std::string text =
        summary_line("scene", facts["files"].empty() ? "in memory" : facts["files"][0]);
    text += summary_line("files", std::to_string(facts["files"].size()));
    for (const auto& [name, count] : facts["counts"].items()) {
        if (count != 0 || name == "triangles") text += summary_line(name, count.dump());
    }
    text += summary_line("bounds", point_text(facts["bounds"]["low"]) + " to " +
                                       point_text(facts["bounds"]["high"]));
    for (size_t i = 0; i < facts["cameras"].size(); ++i) {
        text += summary_line(fmt::format("camera {}", i), camera_text(facts["cameras"][i]));
    }
    text += summary_line("lights", list_text(facts["lights"], "none"));
    for (const auto& [name, value] : facts["settings"].items()) {
        if (!value.is_null()) text += summary_line(name, value.dump());
    }
    text += summary_line(
        "memory", fmt::format("{} on the device, for {} stored primitives; the film "
                              "and the paths come on top",
                              bytes_text(facts["device_bytes"]), facts["primitives"].dump()));
    for (const Json& warning : facts["warnings"]) text += summary_line("warning", warning);
    if (facts["warnings"].empty()) text += summary_line("warnings", "none");
    return text;
}

}  // namespace

Facts describe_scene(const Scene& scene) {
    const Json facts = scene_facts(scene.description());
    return make_facts(scene_summary(facts), {{"scene", facts}});
}

}  // namespace rekindle
