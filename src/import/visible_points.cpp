#include "import/visible_points.h"

#include <algorithm>

#include "scene/extremes.h"

namespace rekindle {
namespace {

/// The nearest triangle along each ray of a grid.
class CoarseView {
public:
    explicit CoarseView(const CameraDescription& camera)
        : view_(camera.to_world), cell_(2 * std::tan(radians(camera.fov_degrees) / 2) / side) {}

    void add(const Shape& shape, Vec3d a, Vec3d b, Vec3d c) {
        a = a - view_.origin, b = b - view_.origin, c = c - view_.origin;
        const Box3d cells = cells_under({a, b, c});
        const Vec3d normal = cross(b - a, c - a);
        for (auto y = int(std::ceil(cells.low.y)); y <= cells.high.y; ++y) {
            for (auto x = int(std::ceil(cells.low.x)); x <= cells.high.x; ++x) {
                const Vec3d ray = view_.vector({(x - middle) * cell_, (y - middle) * cell_, 1});
                const double slope = dot(normal, ray);
                const double depth = dot(normal, a) / slope;
                const auto is_inside = [&](Vec3d from, Vec3d to) {
                    return dot(cross(from, to), ray) * slope >= 0;
                };
                auto& [nearest, point] = hits_[y * side + x];
                if (depth > 0 && depth < nearest && is_inside(a, b) && is_inside(b, c) &&
                    is_inside(c, a)) {
                    nearest = depth;
                    point = {&shape, view_.origin + ray * depth, normalize(normal), slope > 0};
                }
            }
        }
    }

    std::vector<VisiblePoint> points() const {
        std::vector<VisiblePoint> all;
        for (const auto& [depth, point] : hits_) {
            if (point.shape != nullptr) all.push_back(point);
        }
        return all;
    }

private:
    static constexpr int side = 24;
    static constexpr double middle = (side - 1) / 2.0;

    /// The columns and rows whose rays may meet a triangle.
    Box3d cells_under(std::initializer_list<Vec3d> corners) const {
        Box3d box;
        int behind = 0;
        for (const Vec3d corner : corners) {
            const double depth = dot(corner, view_.z);
            behind += int(!(depth > 0));
            if (depth > 0)
                box.extend(Vec3d{dot(corner, view_.x), dot(corner, view_.y), 0} *
                           (1 / (depth * cell_)));
        }
        if (behind > 0) return {{}, behind == 3 ? Vec3d{-1, -1, 0} : Vec3d{side - 1, side - 1, 0}};
        const auto low = [](double cell) { return std::clamp(cell + middle, 0.0, double{side}); };
        const auto high = [](double cell) { return std::min(cell + middle, side - 1.0); };
        return {{low(box.low.x), low(box.low.y), 0}, {high(box.high.x), high(box.high.y), 0}};
    }

    Transform view_;
    double cell_;
    std::vector<std::pair<double, VisiblePoint>> hits_{size_t{side} * side, {Box3d::far, {}}};
};

}  // namespace

std::vector<VisiblePoint> visible_points(const Layout& layout, const CameraDescription& camera) {
    constexpr size_t most_repeated_triangles = 20'000'000;
    if (camera.projection != Projection::Perspective) return {};
    CoarseView view(camera);
    const auto add = [&](const Shape& shape, const Instance* instance) {
        for_each_triangle(shape, instance,
                          [&](Vec3d a, Vec3d b, Vec3d c) { view.add(shape, a, b, c); });
    };
    size_t repeated = 0;
    for (const SharedGroup& group : layout.groups) {
        for (const PlacedShape& placed : group.shapes) {
            repeated += count_primitives(*placed.shape) * group.instances.size();
            if (repeated > most_repeated_triangles) return {};
            for (const Instance* instance : group.instances) add(*placed.shape, instance);
        }
    }
    for (const PlacedShape& placed : layout.shapes) add(*placed.shape, placed.instance);
    return view.points();
}

}  // namespace rekindle
