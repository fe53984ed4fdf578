#include "scene/scene_space.h"

#include <algorithm>

#include "scene/extremes.h"

namespace rekindle {
namespace {

/// Half the image's width, in the plane one unit in front of a perspective camera.
double half_width(const CameraDescription& camera, double aspect) {
    const double half = std::tan(radians(camera.fov_degrees) / 2);
    switch (camera.fov_axis) {
        case FovAxis::X: return half;
        case FovAxis::Y: return half * aspect;
        case FovAxis::Diagonal: return half * aspect / std::hypot(aspect, 1.0);
        case FovAxis::Smaller: return half * std::max(aspect, 1.0);
        case FovAxis::Larger: return half * std::min(aspect, 1.0);
    }
    return half;
}

template <class Shapes>
SceneSpace fit_to(const Shapes& shapes) {
    size_t count = 0;
    for_each_extreme(shapes, [&](Vec3d /*point*/) { ++count; });
    if (count == 0) return {};

    const size_t stride = count / 4096 + 1;
    std::vector<Vec3d> some;
    size_t to_skip = 0;
    for_each_extreme(shapes, [&](Vec3d point) {
        if (to_skip-- > 0) return;
        some.push_back(point);
        to_skip = stride - 1;
    });
    const auto median = [&](double Vec3d::* axis) {
        const auto middle = some.begin() + std::ssize(some) / 2;
        std::ranges::nth_element(some, middle, {}, axis);
        return (*middle).*axis;
    };
    SceneSpace space{{.centre = {median(&Vec3d::x), median(&Vec3d::y), median(&Vec3d::z)}}};

    double reach = 0;
    for_each_extreme(shapes, [&](Vec3d point) {
        const Vec3d offset = point - space.centre;
        reach = std::max({reach, std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)});
    });
    // Squared areas must stay normal floats, and details are far smaller than the whole.
    constexpr int reach_exponent = 6;
    const double scale =
        std::isnormal(reach) ? std::ldexp(1.0, reach_exponent - std::ilogb(reach)) : 1;
    if (std::isfinite(scale)) space.scale = scale;
    return space;
}

}  // namespace

double widening(const CameraDescription& camera, int width, int height) {
    if (!camera.aspect_ratio) return 1;
    const double own = *camera.aspect_ratio;
    const double aspect = double(width) / height;
    // Rounding a size to whole pixels does not count.
    if (std::abs(own * height - width) <= 0.5 * std::max(own, 1.0)) return 1;
    const bool orthographic = camera.projection == Projection::Orthographic;
    const double across = orthographic ? 1 : half_width(camera, own) / half_width(camera, aspect);
    const double factor = across * std::max(aspect / own, 1.0);
    return factor > 1 + 1e-9 ? factor : 1;
}

SceneSpace SceneSpace::fit(const Layout& scene) { return fit_to(scene); }
SceneSpace SceneSpace::fit(std::span<const PlacedShape> group) { return fit_to(group); }

Camera SceneSpace::camera(const CameraDescription& camera, int width, int height,
                          const FilterDescription& filter) const {
    const double aspect = double(width) / height;
    const Transform& to_world = camera.to_world;
    const double depth_scale = length(to_world.z);
    const bool orthographic = camera.projection == Projection::Orthographic;
    const double across = orthographic ? scale : 1 / depth_scale;
    const double half_x =
        (orthographic ? 1 : half_width(camera, aspect)) * widening(camera, width, height);
    const double half_y = half_x / aspect;
    // As in Mitsuba, an orthographic camera's scale moves its near plane but keeps its range.
    const double near_clip = camera.near_clip * (orthographic ? depth_scale : 1);
    const double far_clip = camera.far_clip + (near_clip - camera.near_clip);
    const float default_width = filter.kind == PixelFilter::Gaussian ? 0.5F : 1.0F;
    return {
        .projection = camera.projection,
        .position = point(to_world.origin),
        .axes = {to_float(to_world.x * across), to_float(to_world.y * across),
                 to_float(normalize(to_world.z))},
        .top_left = {float(half_x * (1 - 2 * camera.shift.x)),
                     float(half_y * (1 - 2 * camera.shift.y))},
        .pixel_size = {float(-2 * half_x / width), float(-2 * half_y / height)},
        .aperture_radius = float(camera.aperture_radius * scale),
        .focus_distance = float(camera.focus_distance * scale),
        .near_clip = float(near_clip * scale),
        .far_clip = float(far_clip * scale),
        .filter = {filter.kind, filter.width.value_or(default_width)},
    };
}

Frame orientation(const Transform& transform) {
    const Vec3d z = normalize(transform.z);
    const Vec3d y = normalize(cross(z, transform.x));
    return {to_float(cross(y, z)), to_float(transform.determinant() < 0 ? -y : y), to_float(z)};
}

}  // namespace rekindle
