#include "render/outline.h"

#include <algorithm>
#include <deque>

#include "film/tiles.h"

namespace rekindle {
namespace {

using Corners = std::array<Vec3, 2>;

Corners box_of_slot(const BvhNode& node, int slot) {
    const auto corner = [&](const auto& planes) {
        const auto plane = [&](int axis) {
            return float(planes[axis][slot / 4] >> 8 * (slot % 4) & 0xff);
        };
        return node.origin + Vec3{plane(0), plane(1), plane(2)} * node.cell();
    };
    return {corner(node.low), corner(node.high)};
}

/// Where something lies in the image, in pixels.
struct Footprint {
    double left = infinity, right = -infinity, top = infinity, bottom = -infinity;
};

/// There is none if a part of the box lies beside or behind the camera.
std::optional<Footprint> footprint_of(const Corners& box, const Camera& camera) {
    const Vec3d x = to_double(camera.axes.x);
    const Vec3d y = to_double(camera.axes.y);
    const Vec3d z = to_double(camera.axes.z);
    Footprint seen;
    for (int i = 0; i < 8; ++i) {
        const Vec3 corner{box[i & 1].x, box[i >> 1 & 1].y, box[i >> 2].z};
        const Vec3d offset = to_double(corner) - to_double(camera.position);
        // Cramer's rule gives its coordinates along the axes, each times their determinant.
        const double depth = dot(offset, cross(x, y));
        if (!(depth / dot(z, cross(x, y)) > 0.01 * length(offset))) return {};
        const double column =
            (dot(offset, cross(y, z)) / depth - camera.top_left.x) / camera.pixel_size.x;
        const double row =
            (dot(offset, cross(z, x)) / depth - camera.top_left.y) / camera.pixel_size.y;
        seen = {min(seen.left, column), max(seen.right, column), min(seen.top, row),
                max(seen.bottom, row)};
    }
    return seen;
}

}  // namespace

Outline::Outline(const CompiledScene& scene)
    : space_(scene.space()), in_medium_(scene.camera_medium() != vacuum) {
    std::deque<BvhNode> waiting;
    const auto download = [&](uint32_t first, uint32_t count) {
        std::array<BvhNode, 8> nodes{};
        scene.device().download(nodes.data(), scene.view().bvh.nodes + first,
                                count * sizeof(BvhNode));
        waiting.insert(waiting.end(), nodes.begin(), nodes.begin() + count);
    };
    download(0, 1);
    for (int downloads_left = 72; !waiting.empty(); waiting.pop_front()) {
        const BvhNode node = waiting.front();
        const uint32_t inner = node.contents & 0xff;
        const bool opens = inner != 0 && downloads_left-- > 0;
        if (opens) download(node.first_child, popcount(inner));
        const uint32_t kept = node.contents >> 8 | (opens ? 0 : inner);
        for (int slot = 0; slot < 8; ++slot) {
            if ((kept >> slot & 1) != 0) boxes_.push_back(box_of_slot(node, slot));
        }
    }
}

std::vector<bool> Outline::empty_tiles(const RenderSettings& settings) const {
    const Camera camera =
        space_.camera(settings.camera, settings.size.width, settings.size.height, settings.filter);
    if (!settings.transparent || in_medium_ || camera.projection != Projection::Perspective ||
        camera.aperture_radius > 0) {
        return {};
    }
    const Crop& crop = settings.crop;
    const Tiles tiles{uint32_t(crop.width), uint32_t(crop.height)};
    // A Gaussian reaches the farthest, to four times its width. Half a pixel is for rounding.
    const double reach = max(4.0 * camera.filter.width, 0.5) + 0.5;
    const auto tiles_under = [&](double low, double high, uint32_t count) {
        const auto tile = [&](double place) {
            return uint32_t(clamp(place / Tiles::side, 0.0, double(count)));
        };
        return std::pair(tile(low - reach), tile(high + reach + Tiles::side));
    };

    std::vector<bool> empty(tiles.count(), true);
    for (const Corners& box : boxes_) {
        const std::optional<Footprint> seen = footprint_of(box, camera);
        if (!seen) return {};
        const auto [left, right] =
            tiles_under(seen->left - crop.x, seen->right - crop.x, tiles.across());
        const auto [top, bottom] =
            tiles_under(seen->top - crop.y, seen->bottom - crop.y, tiles.down());
        for (uint32_t row = top; row < bottom; ++row) {
            std::fill_n(empty.begin() + (row * tiles.across() + left), right - left, false);
        }
    }
    return empty;
}

}  // namespace rekindle
