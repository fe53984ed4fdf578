#include "import/gltf/cameras_and_lights.h"

#include <fmt/core.h>

#include <numbers>

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

constexpr double longer_side = 1280;                 // of the default image, in pixels
constexpr double default_cone_angle = 0.7853981634;  // 45°

double degrees(double angle) { return angle * (180 / std::numbers::pi); }

/// glTF's cameras and lights point along −z and ours along +z. A node's scale does not apply.
std::optional<Transform> aim(const Document& document, int node, const Transform& to_world) {
    Transform aimed = Transform::look_at({}, -to_world.z, to_world.y);
    if (!is_finite(aimed)) {
        document.warn(
            fmt::format("nodes[{}]: its scale is zero, so its camera or light has no direction and "
                        "was left out",
                        node));
        return std::nullopt;
    }
    aimed.origin = to_world.origin;
    return aimed;
}

void set_aspect_ratio(SceneSettings& settings, double ratio) {
    const auto side = [](double share) {
        return std::max(1, int(std::lround(longer_side * std::min(share, 1.0))));
    };
    settings.width = side(ratio);
    settings.height = side(1 / ratio);
}

void add_camera(const Document& document, int index, const Transform& to_world) {
    const Value node = document.get("nodes", index);
    const int camera_index = node["camera"].index();
    const Value source = document.get("cameras", camera_index);
    const auto warn = [&](const char* flaw) {
        document.warn(fmt::format("cameras[{}]: {}", camera_index, flaw));
    };
    const std::optional<Transform> aimed = aim(document, index, to_world);
    if (!aimed) return;
    const Value name = node["name"].text().empty() ? source["name"] : node["name"];
    CameraDescription camera{.name = std::string(name.text()), .to_world = *aimed};
    double ratio = 0;
    if (source["type"].text() == "perspective") {
        const Value lens = source["perspective"];
        camera.fov_degrees = degrees(lens["yfov"].number());
        if (camera.fov_degrees < 1e-6 || camera.fov_degrees >= 180) {
            return warn("it was left out, since yfov must be within 0 and π");
        }
        camera.fov_axis = FovAxis::Y;
        camera.near_clip = lens["znear"].number();
        if (const double zfar = lens["zfar"].number(0); zfar > 0) camera.far_clip = zfar;
        ratio = lens["aspectRatio"].number(0);
    } else {
        const Value box = source["orthographic"];
        const double half_width = std::abs(box["xmag"].number());
        const double half_height = std::abs(box["ymag"].number());
        if (std::min(half_width, half_height) < 1 / largest_number) {
            return warn("it was left out, since xmag and ymag must not be zero");
        }
        camera.projection = Projection::Orthographic;
        camera.to_world = camera.to_world * Transform::scale({half_width, half_width, 1});
        camera.near_clip = box["znear"].number();
        camera.far_clip = box["zfar"].number();
        ratio = half_width / half_height;
    }
    if (camera.far_clip <= camera.near_clip) {
        warn("zfar was ignored, since it must be beyond znear");
        camera.far_clip = std::numeric_limits<double>::infinity();
    }
    if (ratio > 0) camera.aspect_ratio = std::clamp(ratio, 1 / longer_side, longer_side);

    SceneDescription& scene = document.scene();
    if (scene.cameras.empty() && ratio > 0) set_aspect_ratio(scene.settings, ratio);
    scene.cameras.push_back(std::move(camera));
}

void add_light(const Document& document, int node, int index, const Transform& to_world) {
    const Value source = document.lights()[index];
    const double intensity = source["intensity"].number(1);
    const auto channel = [&](int i) {
        return float(std::min(source["color"][i].number(1) * intensity, largest_number));
    };
    const Rgb strength{channel(0), channel(1), channel(2)};
    if (is_black(strength)) return;
    std::vector<LightDescription>& lights = document.scene().lights;
    if (source["type"].text() == "directional") {
        if (const auto aimed = aim(document, node, to_world)) {
            lights.emplace_back(DirectionalLight{aimed->z, strength});
        }
        return;
    }
    if (source["range"].number(0) > 0) {
        document.warn("the range of lights was ignored, so they reach any distance");
    }
    if (source["type"].text() == "point") {
        lights.emplace_back(PointLight{to_world.origin, strength});
        return;
    }
    const double outer = source["spot"]["outerConeAngle"].number(default_cone_angle);
    const double inner = std::min(source["spot"]["innerConeAngle"].number(0), outer);
    if (outer == 0) return document.warn("spot lights whose outerConeAngle is 0 were left out");
    const std::optional<Transform> aimed = aim(document, node, to_world);
    if (!aimed) return;
    if (inner < outer)
        document.warn("spot lights fade linearly with the angle, not by glTF's curve");
    lights.emplace_back(SpotLight{*aimed, {strength}, degrees(outer), degrees(inner)});
}

}  // namespace

void add_cameras_and_lights(const Document& document, const Hierarchy& hierarchy) {
    for (const int index : hierarchy.shown) {
        const Value node = document.get("nodes", index);
        const Transform& to_world = hierarchy.to_world[index];
        if (node["camera"]) add_camera(document, index, to_world);
        if (hierarchy.hidden[index]) continue;
        if (const Value light = node.extension("KHR_lights_punctual")["light"]) {
            add_light(document, index, light.index(), to_world);
        }
    }
}

}  // namespace rekindle::gltf
