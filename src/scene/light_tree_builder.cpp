#include "scene/light_tree_builder.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace rekindle {
namespace {

/// Beneath this level, clusters are simply halved.
constexpr uint32_t last_costed_level = 48;

/// Where some lights are, which ways they face, and their power.
struct LightExtent {
    Bounds box;
    Bounds axes;
    double power = 0;

    void extend(const LightExtent& other) {
        box.extend(other.box);
        axes.extend(other.axes);
        power += other.power;
    }

    /// How much of the light one estimate for them all may misjudge. Lights that face all ways
    /// fill four times the solid angle of those that face one way.
    double cost() const {
        return power * dot(box.size(), box.size()) *
               min(1 + 0.75 * dot(axes.size(), axes.size()), 4.0);
    }
};

LightExtent extent_of(const NearLight& light) {
    return {light.box, {light.axis, light.axis}, light.power};
}

/// The integral over all directions of a cluster's intensity, if that is 1 within the spread and
/// fades as a cosine beyond it.
double lit_solid_angle(double spread) {
    constexpr double right_angle = std::numbers::pi / 2;
    const double start = std::max(spread, 0.0);
    const double end = std::clamp(spread + right_angle, 0.01, 2 * right_angle);
    const auto fading = [&](double angle) {
        return angle * std::sin(spread) / 2 - std::cos(2 * angle - spread) / 4;
    };
    return 4 * right_angle * (1 - std::cos(start) + fading(end) - fading(start));
}

LightCluster cluster_of(std::span<const NearLight> lights, double total_power) {
    LightExtent extent;
    for (const NearLight& light : lights) extent.extend(extent_of(light));
    const Vec3 middle = extent.axes.centre();
    const Vec3 axis = length(middle) > 1e-3F ? normalize(middle) : Vec3{0, 0, 1};
    float spread = 0.01F - pi / 2;  // the narrowest that is told apart
    for (const NearLight& light : lights) {
        const float off_axis = atan2(length(cross(axis, light.axis)), dot(axis, light.axis));
        spread = max(spread, min(off_axis + light.spread, NearLight::all_round));
        if (spread == NearLight::all_round) break;
    }
    const bool all_round = spread == NearLight::all_round;
    return {.centre = extent.box.centre(),
            .intensity = float(extent.power / total_power / lit_solid_angle(spread)),
            .half_size = extent.box.size() * 0.5F,
            .cos_spread = std::cos(spread),
            .axis = axis,
            .sin_spread = all_round ? 0 : std::sin(spread)};
}

/// Equal slices of a cluster, by one coordinate of its lights' positions or of their axes.
class LightSlices {
public:
    static constexpr int coordinates = 6;
    static constexpr int count = 8;

    LightSlices(std::span<const NearLight> lights, int coordinate) : coordinate_(coordinate) {
        for (const NearLight& light : lights) {
            low_ = min(value_of(light), low_);
            high_ = max(value_of(light), high_);
        }
    }

    /// Whether the lights differ in it. Then the first slice and the last both have some.
    bool separate() const { return high_ > low_; }

    int of(const NearLight& light) const {
        return min(int((value_of(light) - low_) / (high_ - low_) * count), count - 1);
    }

private:
    float value_of(const NearLight& light) const {
        return coordinate_ < 3 ? light.box.centre()[coordinate_] : light.axis[coordinate_ - 3];
    }

    int coordinate_;
    float low_ = infinity;
    float high_ = -infinity;
};

struct LightCut {
    LightSlices slices;
    int first_slices;  ///< how many go to the first cluster
    double cost;
};

std::optional<LightCut> cheapest_cut(std::span<const NearLight> lights) {
    std::optional<LightCut> best;
    for (int coordinate = 0; coordinate < LightSlices::coordinates; ++coordinate) {
        const LightSlices slices(lights, coordinate);
        if (!slices.separate()) continue;
        std::array<LightExtent, LightSlices::count> within;
        for (const NearLight& light : lights) within.at(slices.of(light)).extend(extent_of(light));
        std::array from = within;
        for (int slice = LightSlices::count - 2; slice > 0; --slice) {
            from.at(slice).extend(from.at(slice + 1));
        }
        LightExtent before;
        for (int slice = 1; slice < LightSlices::count; ++slice) {
            before.extend(within.at(slice - 1));
            const double cost = before.cost() + from.at(slice).cost();
            if (!best || cost < best->cost) best = {slices, slice, cost};
        }
    }
    return best;
}

/// Puts the first cluster's lights before the second's, and returns their number.
uint32_t split_lights(std::span<NearLight> lights, uint32_t level) {
    const auto half = uint32_t(lights.size() / 2);
    if (lights.size() == 2 || level > last_costed_level) return half;
    const std::optional<LightCut> cut = cheapest_cut(lights);
    if (!cut || !(cut->cost > 0)) return half;
    const auto second = std::ranges::partition(
        lights, [&](const NearLight& light) { return cut->slices.of(light) < cut->first_slices; });
    return uint32_t(lights.size() - second.size());
}

}  // namespace

LightTree build_light_tree(std::vector<NearLight> lights) {
    double total_power = 0;
    for (const NearLight& light : lights) total_power += light.power;

    struct Task {
        std::span<NearLight> lights;
        uint32_t node;
        uint32_t level;
    };
    LightTree tree;
    tree.nodes.resize(lights.size() - 1);
    std::vector<Task> tasks{{lights, 0, 0}};
    while (!tasks.empty()) {
        const Task task = tasks.back();
        tasks.pop_back();
        const uint32_t first_count = split_lights(task.lights, task.level);
        const std::span first = task.lights.first(first_count);
        const std::span second = task.lights.subspan(first_count);
        tree.nodes[task.node] = {cluster_of(first, total_power), cluster_of(second, total_power),
                                 first_count};
        if (first.size() > 1) tasks.push_back({first, task.node + 1, task.level + 1});
        if (second.size() > 1) tasks.push_back({second, task.node + first_count, task.level + 1});
    }
    tree.lights.reserve(lights.size());
    for (const NearLight& light : lights) tree.lights.push_back(light.index);
    return tree;
}

}  // namespace rekindle
