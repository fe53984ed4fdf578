#include "import/polygon.h"

#include <algorithm>

namespace rekindle {
namespace {

using Triangle = std::array<uint32_t, 3>;

/// Ear clipping, in the plane across the polygon's mean normal.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3d> corners) : corners_(corners) {
        const auto count = uint32_t(corners.size());
        for (uint32_t i = 0; i < count; ++i) {
            next_.push_back((i + 1) % count);
            normal_ = normal_ + cross(corners[i] - corners[0], corners[next_[i]] - corners[0]);
        }
        for (uint32_t i = 0; i < count; ++i) {
            if (turn(i, next_[i], next_[next_[i]]) < 0) dents_.push_back(next_[i]);
        }
    }

    std::vector<Triangle> clip() {
        std::vector<Triangle> triangles;
        uint32_t first = 0;
        size_t misses = 0;
        for (size_t left = corners_.size(); left >= 3;) {
            const Triangle triangle{first, next_[first], next_[next_[first]]};
            // A polygon that crosses itself runs out of ears. What is left becomes a fan.
            if (misses == left) dents_.clear();
            if (dents_.empty() || is_ear(triangle)) {
                triangles.push_back(triangle);
                next_[first] = triangle[2];
                --left;
                misses = 0;
            } else {
                first = next_[first];
                ++misses;
            }
        }
        return triangles;
    }

private:
    /// Positive where the path through three corners turns the same way as the polygon.
    double turn(uint32_t a, uint32_t b, uint32_t c) const {
        return dot(cross(corners_[b] - corners_[a], corners_[c] - corners_[a]), normal_);
    }

    /// If any corner lies in the triangle then a dent does, so the others need no test.
    bool is_ear(const Triangle& t) const {
        const auto is_inside = [&](uint32_t dent) {
            const auto coincides = [&](uint32_t i) { return corners_[i] == corners_[dent]; };
            return turn(t[0], t[1], dent) >= 0 && turn(t[1], t[2], dent) >= 0 &&
                   turn(t[2], t[0], dent) >= 0 && std::ranges::none_of(t, coincides);
        };
        return turn(t[0], t[1], t[2]) > 0 && std::ranges::none_of(dents_, is_inside);
    }

    std::span<const Vec3d> corners_;
    Vec3d normal_;
    std::vector<uint32_t> next_;   ///< the ring of corners that are left
    std::vector<uint32_t> dents_;  ///< corners that turn against the polygon
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const Vec3d> corners) {
    return EarClipper(corners).clip();
}

}  // namespace rekindle
