#include "guide/guide.h"

#include "device/launch.h"
#include "guide/fit_kernels.h"
#include "guide/tile_worth.h"

namespace rekindle {
namespace {

constexpr const char* purpose = "the guide (turn `guide` off)";

/// How many boxes of the finest grid span the view's typical length.
constexpr float finest_boxes = 16;

/// The mean of the values that a film would take.
double mean_light(const std::vector<float>& lights) {
    double total = 0;
    for (const float light : lights) total += is_summable(light) ? light : 0;
    return total / double(lights.size());
}

}  // namespace

bool is_large_enough_to_guide(uint64_t pixels) { return pixels >= 250'000; }

bool is_enclosed_enough_to_guide(const ViewShape& shape, uint64_t pixels, bool has_sky) {
    // A large image learns more for the same share of its time. With no sky, the rays that leave
    // are wasted, and the guide learns to send fewer of them.
    const double needed = (pixels >= 500'000 ? 0.3 : 0.5) + (has_sky ? 0.15 : 0);
    const double paleness = std::min(shape.albedo / 0.25, 1.0);
    return shape.hit_share * shape.enclosure * paleness >= needed;
}

Guide::Guide(Device& device, Features features, uint32_t width, uint32_t height)
    : device_(&device),
      features_(features),
      plan_(width, height),
      pilot_(device, features, plan_.rounds.back().end),
      census_(device, plan_.census_paths),
      census_light_(device, plan_.census_paths, purpose),
      slots_(device, plan_.slots, purpose),
      parents_(device, plan_.cells, purpose),
      sums_(device, plan_.tiles.count + plan_.cells * sums_per_cell, purpose),
      cells_(device, size_t{guide_stages} * plan_.cells, purpose),
      tile_worth_(device, size_t{guide_stages} * plan_.tiles.count, purpose) {
    resident_warps<FitTablesKernel>(device);  // loads the kernel, which is no part of a render
}

bool Guide::fits(Features features, uint32_t width, uint32_t height) const {
    return features == features_ && width == plan_.width && height == plan_.height;
}

void Guide::begin(const SceneView& scene, const Estimator& estimator, const ViewShape& shape) {
    scene_ = scene;
    estimator_ = estimator;
    boxes_per_unit_ = shape.extent > 0 ? finest_boxes / shape.extent : 1;
    inverse_brightness_ = 1;
    layout_ = {};
    paths_ = rounds_ = stages_ = 0;
}

/// As the pilot sees it. Its roulette is milder than the image's, so that dim places are learned.
GuideView Guide::view_from(uint32_t stage) const {
    return {.grid = {slots_.data(), plan_.slots - 1, boxes_per_unit_},
            .cells = cells_.data() + size_t{stage} * plan_.cells,
            .cell_count = plan_.cells,
            .last_stage = 0,
            .tiles = plan_.tiles,
            .tile_worth = nullptr,
            .even_worth = 2,
            .inverse_brightness = inverse_brightness_,
            .least_survival = 0.6F,
            .least_shadow_survival = 1,
            .roulette_depth = 1};
}

GuideView Guide::view(uint32_t sample) const {
    if (stages_ == 0) return {};
    GuideView guide = view_from(0);
    guide.last_stage = min(stage_of_sample(sample), stages_ - 1);
    guide.tile_worth = tile_worth_.data();
    guide.least_survival = 0.1F;
    guide.least_shadow_survival = cell_count() > 0 ? guide.least_survival : 1;
    guide.roulette_depth = estimator_.roulette_depth;
    return guide;
}

PilotTask Guide::task_for(uint32_t stage) const {
    Estimator pilot = estimator_;
    pilot.seed = mix(estimator_.seed) ^ 0x70696c6fU;
    pilot.sampler = SamplerKind::Independent;
    pilot.guide = view_from(stage);
    return {.scene = scene_,
            .estimator = pilot,
            .queue = {},
            .counters = {},
            .width = plan_.width,
            .height = plan_.height,
            .first_path = paths_,
            .lessons = nullptr,
            .sums = sums_.data(),
            .parents = parents_.data(),
            .census = {},
            .census_light = nullptr};
}

void Guide::take_census() {
    slots_.clear();
    PilotTask task = task_for(0);
    task.census = census_.begin();
    task.census_light = census_light_.data();
    while (task.first_path < plan_.census_paths) {
        const uint32_t paths = min(plan_.census_paths - task.first_path, pilot_.paths_per_launch());
        pilot_.run(task, paths);
        task.first_path += paths;
    }
    sums_.clear();
    paths_ = plan_.census_paths;

    // With no light to learn from, there are no cells, and roulette goes by throughput alone.
    const double brightness = mean_light(census_light_.download());
    if (!(brightness > 1e-30)) return;
    inverse_brightness_ = float(1 / brightness);
    layout_ = census_.choose_cells(plan_.cells, plan_.slots);
    slots_.upload(layout_.slots);
    parents_.upload(layout_.parents);
    fit_tables(0);
}

void Guide::fit_tables(uint32_t stage) {
    launch(*device_,
           FitTablesKernel{sums_.data() + plan_.tiles.count, parents_.data(),
                           cells_.data() + size_t{stage} * plan_.cells},
           cell_count());
}

void Guide::end_round(const PilotRound& round) {
    fit_tables(round.stage);
    if (round.ends_stage) {
        const std::vector<float> worth = tile_worth(sums_.download(plan_.tiles.count));
        device_->upload(tile_worth_.data() + round.stage * worth.size(), worth.data(),
                        worth.size() * sizeof(float));
        ++stages_;
    }
    const uint32_t used = plan_.tiles.count + cell_count() * sums_per_cell;
    launch(*device_, FadeSumsKernel{sums_.data(), used, round.ends_stage ? 1 : 0.6F},
           warps_for(used));
    ++rounds_;
}

bool Guide::learn(uint32_t sample, const std::function<bool()>& go_on) {
    if (paths_ == 0) take_census();
    while (stages_ <= min(stage_of_sample(sample), guide_stages - 1)) {
        const PilotRound& round = plan_.rounds[rounds_];
        while (paths_ < round.end && cell_count() > 0) {
            if (!go_on()) return false;
            const uint32_t paths = min(round.end - paths_, pilot_.paths_per_launch());
            pilot_.run(task_for(max(stages_, 1U) - 1), paths);
            paths_ += paths;
        }
        end_round(round);
    }
    return true;
}

std::optional<GuideCell> Guide::cell_at(Vec3 position, Vec3 normal) const {
    if (stages_ == 0 || cell_count() == 0) return {};
    const GuideGrid grid{layout_.slots.data(), plan_.slots - 1, boxes_per_unit_};
    const uint32_t cell = grid.find(grid.point(position, direction_class(normal)));
    if (cell == no_cell) return {};
    return cells_.read(size_t{stages_ - 1} * plan_.cells + cell);
}

}  // namespace rekindle
