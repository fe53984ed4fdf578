#include "import/polygon.h"

#include <algorithm>
#include <queue>

namespace rekindle {
namespace {

using Triangle = std::array<uint32_t, 3>;

struct Point {
    double x = 0, y = 0;

    friend bool operator==(const Point&, const Point&) = default;
};

/// Positive where the path through three points turns anticlockwise.
double turn(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The corners as they are seen along the polygon's mean normal, so that they run anticlockwise.
std::vector<Point> flatten(std::span<const Vec3d> corners) {
    Vec3d normal;
    for (size_t i = 2; i < corners.size(); ++i) {
        normal = normal + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    }
    normal = normalize(normal);
    const Vec3d x = cross(normal, std::abs(normal.x) < 0.5 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0});
    const Vec3d y = cross(normal, x);
    std::vector<Point> points;
    points.reserve(corners.size());
    for (const Vec3d corner : corners) {
        points.push_back({dot(corner - corners[0], x), dot(corner - corners[0], y)});
    }
    return points;
}

/// Cuts off ears: corners whose triangle with their two neighbours holds no other corner.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3d> corners) : points_(flatten(corners)) {
        const auto count = uint32_t(corners.size());
        ring_.reserve(count);
        for (uint32_t i = 0; i < count; ++i) {
            const Link link = ring_.emplace_back(Link{(i + count - 1) % count, (i + 1) % count});
            if (turn(points_[link.previous], points_[i], points_[link.next]) < 0) {
                reflex_corners_.push_back(points_[i]);
            }
        }
        std::ranges::sort(reflex_corners_, {}, &Point::x);
    }

    std::vector<Triangle> clip() {
        if (!reflex_corners_.empty()) clip_ears();
        // What is left is convex, or crosses itself and so ran out of ears.
        for (uint32_t i = ring_[first_].next; ring_[i].next != first_; i = ring_[i].next) {
            triangles_.push_back({first_, i, ring_[i].next});
        }
        return std::move(triangles_);
    }

private:
    struct Link {
        uint32_t previous, next;
    };

    /// A cut can change only whether its two neighbours are ears, so only they are tested again.
    /// They go to the back of the queue, which spreads the cuts and keeps the triangles small.
    void clip_ears() {
        std::queue<Triangle> candidates;
        for (uint32_t i = 0; i < ring_.size(); ++i) candidates.push(triangle_at(i));
        for (; !candidates.empty() && triangles_.size() + 3 < ring_.size(); candidates.pop()) {
            const auto [a, b, c] = candidates.front();
            if (ring_[a].next != b || ring_[b].next != c || !is_ear(a, b, c)) continue;
            triangles_.push_back({a, b, c});
            ring_[a].next = c;
            ring_[c].previous = a;
            ring_[b] = {b, b};
            first_ = a;
            candidates.push(triangle_at(a));
            candidates.push(triangle_at(c));
        }
    }

    Triangle triangle_at(uint32_t i) const { return {ring_[i].previous, i, ring_[i].next}; }

    /// If any corner lies in the triangle then a reflex one does, so only those are tested.
    bool is_ear(uint32_t before, uint32_t tip, uint32_t after) const {
        const Point a = points_[before];
        const Point b = points_[tip];
        const Point c = points_[after];
        if (!(turn(a, b, c) > 0)) return false;
        const auto [left, right] = std::minmax({a.x, b.x, c.x});
        const double bottom = std::min({a.y, b.y, c.y});
        const double top = std::max({a.y, b.y, c.y});
        const auto is_inside = [&](Point p) {
            return p.y >= bottom && p.y <= top && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 &&
                   turn(c, a, p) >= 0 && p != a && p != b && p != c;
        };
        return std::none_of(std::ranges::lower_bound(reflex_corners_, left, {}, &Point::x),
                            std::ranges::upper_bound(reflex_corners_, right, {}, &Point::x),
                            is_inside);
    }

    std::vector<Point> points_;
    std::vector<Link> ring_;             ///< the corners that are left
    uint32_t first_ = 0;                 ///< one of them
    std::vector<Point> reflex_corners_;  ///< those that turn against the polygon, sorted by x
    std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const Vec3d> corners) {
    return EarClipper(corners).clip();
}

}  // namespace rekindle
