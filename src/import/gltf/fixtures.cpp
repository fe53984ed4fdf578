#include "import/gltf/fixtures.h"

#include <numbers>

#include "import/gltf/rules.h"

namespace rekindle::gltf {
namespace {

constexpr double longer_side = 1280;

double degrees(double angle) { return angle * (180 / std::numbers::pi); }

/// glTF's cameras and lights point along −z and ours along +z. A node's scale does not apply.
Transform aim(const Document& document, int node, const Transform& to_world) {
    Transform aimed = Transform::look_at({}, -to_world.z, to_world.y);
    if (!is_finite(aimed)) {
        document.fail("nodes", node, "its scale is zero, so its camera or light has no direction");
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
    const tinygltf::Node& node = document.model().nodes[index];
    const tinygltf::Camera& source = document.model().cameras[node.camera];
    const auto fail = [&](const char* cause) { document.fail("cameras", node.camera, cause); };
    CameraDescription camera{.name = node.name.empty() ? source.name : node.name,
                             .to_world = aim(document, index, to_world)};
    double ratio = 0;
    if (source.type == "perspective") {
        const tinygltf::PerspectiveCamera& lens = source.perspective;
        camera.fov_degrees = degrees(lens.yfov);
        if (camera.fov_degrees < 1e-6 || camera.fov_degrees >= 180)
            fail("yfov must be within 0 and π");
        camera.fov_axis = FovAxis::Y;
        camera.near_clip = lens.znear;
        if (lens.zfar > 0) camera.far_clip = lens.zfar;
        ratio = lens.aspectRatio;
    } else {
        const tinygltf::OrthographicCamera& box = source.orthographic;
        if (box.xmag == 0 || box.ymag == 0) fail("xmag and ymag must not be zero");
        const double half_width = std::abs(box.xmag);
        camera.projection = Projection::Orthographic;
        camera.to_world = camera.to_world * Transform::scale({half_width, half_width, 1});
        camera.near_clip = box.znear;
        camera.far_clip = box.zfar;
        ratio = std::abs(box.xmag / box.ymag);
    }
    if (camera.far_clip <= camera.near_clip) fail("zfar must be beyond znear");

    SceneDescription& scene = document.scene();
    if (scene.cameras.empty() && ratio > 0) set_aspect_ratio(scene.settings, ratio);
    scene.cameras.push_back(std::move(camera));
}

void add_light(const Document& document, int node, int index, const Transform& to_world) {
    const tinygltf::Light& source = document.model().lights[index];
    const auto channel = [&](int i) {
        const double share = source.color.empty() ? 1 : source.color[i];
        return float(std::min(share * source.intensity, largest_number));
    };
    const Rgb strength{channel(0), channel(1), channel(2)};
    if (is_black(strength)) return;
    std::vector<LightDescription>& lights = document.scene().lights;
    if (source.type == "directional") {
        lights.emplace_back(DirectionalLight{aim(document, node, to_world).z, strength});
        return;
    }
    if (source.range > 0)
        document.warn("the range of lights was ignored, so they reach any distance");
    if (source.type == "point") {
        lights.emplace_back(PointLight{to_world.origin, strength});
        return;
    }
    const double outer = source.spot.outerConeAngle;
    const double inner = std::min(source.spot.innerConeAngle, outer);
    if (outer == 0) document.fail("lights", index, "outerConeAngle must be above 0");
    if (inner < outer)
        document.warn("spot lights fade linearly with the angle, not by glTF's curve");
    lights.emplace_back(
        SpotLight{aim(document, node, to_world), {strength}, degrees(outer), degrees(inner)});
}

}  // namespace

void add_cameras_and_lights(const Document& document, const Hierarchy& hierarchy) {
    for (const int index : hierarchy.shown) {
        const tinygltf::Node& node = document.model().nodes[index];
        const Transform& to_world = hierarchy.to_world[index];
        if (node.camera >= 0) add_camera(document, index, to_world);
        const double light =
            number_or(extension(node.extensions, "KHR_lights_punctual"), "light", -1);
        if (light >= 0) add_light(document, index, int(light), to_world);
    }
}

}  // namespace rekindle::gltf
