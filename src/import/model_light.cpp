#include "import/model_light.h"

#include <algorithm>
#include <numbers>

#include "import/visible_points.h"
#include "scene/framing.h"

namespace rekindle {
namespace {

/// A piece of a lamp, small enough to count as a point.
struct LampPiece {
    Vec3d position;
    Vec3d area;  ///< along its normal; zero for a point light
    double strength = 0;
    bool both_sides = false;
};

/// The share of an emitter that glows, since emission maps are mostly black.
double glowing_share(const SceneDescription& scene, const Shape& shape) {
    if (!shape.radiance) return 0;
    if (!shape.radiance->texture) return 1;
    const auto* texture = std::get_if<BitmapTexture>(&scene.textures[*shape.radiance->texture]);
    if (texture == nullptr) return 1;
    const Bitmap& bitmap = scene.bitmaps[texture->bitmap];
    const auto share = [&]<typename Value>(const std::vector<Value>& values) {
        constexpr double faint = std::is_integral_v<Value> ? 25 : 0.01;
        constexpr size_t samples = 1024;
        const size_t pixels = values.size() / bitmap.channels;
        size_t glowing = 0;
        for (size_t i = 0; i < samples; ++i) {
            const Value* pixel = &values[i * 2654435761 % pixels * bitmap.channels];
            glowing += size_t(*std::max_element(pixel, pixel + bitmap.channels) > faint);
        }
        return double(glowing) / samples;
    };
    return std::visit(share, bitmap.values);
}

struct Lamps {
    std::vector<LampPiece> pieces;
    double share_of_area = 0;
};

Lamps find_lamps(const SceneDescription& scene, const Layout& layout) {
    size_t count = 0;
    for (const PlacedShape& placed : layout.shapes) {
        if (placed.shape->radiance) count += count_primitives(*placed.shape);
    }
    const size_t stride = count / 4096 + 1;
    Lamps lamps;
    double total_area = 0;
    size_t number = 0;
    for (const PlacedShape& placed : layout.shapes) {
        const Shape& shape = *placed.shape;
        const double share = glowing_share(scene, shape);
        for_each_triangle(shape, placed.instance, [&](Vec3d a, Vec3d b, Vec3d c) {
            const Vec3d area = cross(b - a, c - a) * 0.5;
            total_area += length(area);
            lamps.share_of_area += share * length(area);
            if (share == 0 || number++ % stride != 0) return;
            lamps.pieces.push_back({(a + b + c) * (1.0 / 3), area,
                                    share * double(stride) * max_component(shape.radiance->factor),
                                    shape.emits_both_sides});
        });
    }
    // Shapes that instances share never emit, and are taken to be most of the scene.
    lamps.share_of_area = layout.groups.empty() ? lamps.share_of_area / total_area : 0;
    return lamps;
}

/// The radiance of a white surface with this unit normal.
double radiance_at(Vec3d position, Vec3d normal, std::span<const LampPiece> lamps) {
    double irradiance = 0;
    for (const LampPiece& lamp : lamps) {
        const Vec3d offset = lamp.position - position;
        const Vec3d direction = normalize(offset);
        const double facing = -dot(lamp.area, direction);
        const double seen = lamp.area == Vec3d{} ? 1 : lamp.both_sides ? std::abs(facing) : facing;
        const double cosine = dot(normal, direction);
        if (!(seen > 0 && cosine > 1e-3)) continue;
        irradiance += lamp.strength * seen * cosine / (dot(offset, offset) + length(lamp.area));
    }
    return irradiance / std::numbers::pi;
}

}  // namespace

bool has_only_dim_emitters(const SceneDescription& scene) {
    const auto are_dim = [](const std::vector<Shape>& shapes) {
        return std::ranges::all_of(shapes, [](const Shape& shape) {
            return !shape.radiance || max_component(shape.radiance->factor) <= 1;
        });
    };
    return scene.cameras.empty() && scene.lights.empty() && are_dim(scene.shapes) &&
           std::ranges::all_of(scene.groups, are_dim, &ShapeGroup::shapes);
}

bool lamps_leave_it_dark(const SceneDescription& scene) {
    // A file with a camera and lights of its own was lit on purpose.
    const bool has_camera = !scene.cameras.empty();
    if (scene.sky || (has_camera && !scene.lights.empty())) return false;
    const Layout layout(scene);
    Lamps lamps = find_lamps(scene, layout);
    if (!(lamps.share_of_area < (has_camera ? 0.02 : 0.1)) || scene.lights.size() > 4096)
        return false;
    for (const LightDescription& light : scene.lights) {
        const auto* point = std::get_if<PointLight>(&light);
        if (point == nullptr) return false;
        lamps.pieces.push_back({point->position, {}, max_component(point->intensity)});
    }

    constexpr double black = 0.01;
    double reached = 0;
    double bright = 0;
    const std::vector<VisiblePoint> points =
        visible_points(layout, has_camera ? scene.cameras[0] : framing_camera(scene));
    for (const VisiblePoint& point : points) {
        // The front counts too, for a room that is lit within and seen from outside.
        const double radiance = std::max(
            radiance_at(point.position, point.front, lamps.pieces),
            point.shows_back ? radiance_at(point.position, -point.front, lamps.pieces) : 0);
        const double glow = glowing_share(scene, *point.shape);
        reached += radiance > 0 ? 1 : glow;
        bright += radiance > black ? 1 : glow;
    }
    const auto count = double(points.size());
    if (!scene.lights.empty()) return bright < 0.01 * count;
    return bright < 0.1 * count || (!has_camera && reached < 0.5 * count);
}

}  // namespace rekindle
