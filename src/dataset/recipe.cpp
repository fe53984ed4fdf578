#include "dataset/recipe.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "rekindle/error.h"

namespace rekindle {
namespace {

constexpr uint32_t default_cameras = 24;
constexpr ImageSize default_view_size{512, 512};
constexpr double default_fov_degrees = 40;
constexpr double ring_degrees = 20;

void check_dataset_request(const DatasetRequest& request) {
    RenderRequest render = request.render;
    for (const char* name : {"crop", "camera", "look_at", "view_width", "checkpoint", "resume",
                             "checkpoint_every", "part", "views", "turntable"}) {
        if (option_texts(render, name).empty()) continue;
        throw OptionError(fmt::format(
            "a data set takes no `{}`: it places its own cameras, renders whole images, and goes "
            "on by skipping what is finished",
            name));
    }
    const std::vector<std::string> formats = std::exchange(render.views.formats, {});
    check_request(render);
    if (!formats.empty()) set_option(render, "format", fmt::to_string(fmt::join(formats, ",")));

    const auto refuse_if = [](bool wrong, const char* message) {
        if (wrong) throw OptionError(message);
    };
    const DatasetOptions& dataset = render.dataset;
    refuse_if(request.assets.empty(), "name at least one asset");
    refuse_if(request.folder.empty(), "the name of the data set's folder is empty");
    refuse_if(render.options.own_camera.has_value(), "a data set places its own cameras");
    refuse_if(dataset.splits && dataset.cameras, "give `cameras` or `splits`, not both");
    refuse_if(dataset.splits && !formats.empty() && std::ranges::count(formats, ".png") == 0,
              "`splits` lists its images as PNG files, so `format` must include png");
    refuse_if(request.team->size() > 1 && !request.take_number, "a team needs `take_number`");
}

/// Of the options that a row of the table says nothing about, these change the files too.
Identity identity_of(RenderRequest request) {
    using Group = OptionGroup;
    request.dataset.shard = {};
    request.load.sky_map.reset();
    const bool cuts_off = request.options.scheduler_kind().cuts_off;
    Identity identity;
    for (const OptionInfo* option : option_table()) {
        const Group group = option->group;
        const bool counts = option->in_identity || group == Group::Stopping ||
                            group == Group::Finishing || group == Group::Dataset ||
                            (group == Group::Scheduling && cuts_off);
        if (!counts) continue;
        for (const std::string& text : option_texts(request, option->name)) {
            identity[option->name] += text + "\n";
        }
    }
    return identity;
}

/// Looks at the origin, with +y up. `height` is the sine of its elevation.
Transform pose_on_sphere(double distance, double turns, double height) {
    const double sine = std::sin(2 * std::numbers::pi * turns);
    const double cosine = std::cos(2 * std::numbers::pi * turns);
    const double across = std::sqrt(1 - height * height);
    const Vec3d right{cosine, 0, -sine};
    const Vec3d back{across * sine, height, across * cosine};
    return {right, cross(back, right), back, back * distance};
}

}  // namespace

Recipe::Recipe(const DatasetRequest& request)
    : options_(request.render.options),
      load_(request.render.load),
      dataset_(request.render.dataset),
      formats_(request.render.views.formats),
      skies_(request.skies) {
    check_dataset_request(request);
    if (load_.sky_map) skies_.push_back(*load_.sky_map);
    std::ranges::sort(skies_, {}, [](const auto& sky) { return std::pair(sky.filename(), sky); });
    for (const std::filesystem::path& sky : skies_) {
        if (!std::filesystem::is_regular_file(sky)) throw InputError(sky, "there is no such sky");
    }
    load_.normalize = options_.transparent = true;

    const auto [width, height] = *(options_.size = options_.size.value_or(default_view_size));
    const double degrees = options_.fov_degrees.value_or(default_fov_degrees);
    const double focal = width / 2.0 / std::tan(radians(degrees / 2));
    lens_ = {width, height, focal, focal, width / 2.0, height / 2.0};
    const double half_angle = std::atan(std::min(width, height) / 2.0 / focal);
    distance_ = dataset_.distance.value_or(std::numbers::sqrt3 / 2 / std::sin(half_angle));
    options_.own_camera = CameraDescription{.focus_distance = distance_};
    check_options({}, options_);
    identity_ = identity_of({.load = load_, .options = options_, .dataset = dataset_});
    // The count decides where the cameras stand, but its default is the same as 24.
    identity_["cameras"] = std::to_string(view_count());
}

size_t Recipe::view_count() const {
    const std::optional<Splits>& splits = dataset_.splits;
    return splits ? splits->train + splits->val + splits->test
                  : dataset_.cameras.value_or(default_cameras);
}

double Recipe::draw(const std::string& folder, const std::string& purpose) const {
    const std::string hash =
        hash_of({{"asset", folder}, {"for", purpose}, {"seed", std::to_string(options_.seed)}});
    // That hash leaves similar names with similar high bits.
    uint64_t bits = std::stoull(hash, nullptr, 16);
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
    return double(bits >> 11) * 0x1p-53;
}

LoadOptions Recipe::load_options(const std::string& folder) const {
    LoadOptions load = load_;
    if (!skies_.empty()) {
        load.sky_map = skies_[size_t(draw(folder, "sky") * double(skies_.size()))];
    }
    if (dataset_.spin_sky) load.sky_degrees += 360 * draw(folder, "spin");
    return load;
}

/// A spiral by the golden angle gives each camera an equal area, and the seed shifts it.
std::vector<Transform> Recipe::poses(const std::string& folder, const std::string& split,
                                     uint32_t count) const {
    const double first_turn = draw(folder, split + " turn");
    const double offset = draw(folder, split + " height");
    std::vector<Transform> poses;
    for (uint32_t i = 0; i < count; ++i) {
        const double share = (i + offset) / count;
        double turns = i * (2 - std::numbers::phi);
        double height = dataset_.layout == CameraLayout::Upper ? 1 - share : 1 - 2 * share;
        if (dataset_.layout == CameraLayout::Ring) {
            turns = double(i) / count;
            height = std::sin(radians(ring_degrees));
        }
        poses.push_back(pose_on_sphere(distance_, first_turn + turns, height));
    }
    return poses;
}

std::vector<PlannedView> Recipe::views(const std::string& folder) const {
    std::vector<PlannedView> views;
    const auto add = [&](const std::string& split, size_t count) {
        size_t index = 0;
        for (const Transform& pose : poses(folder, split, uint32_t(count))) {
            const std::string name =
                split.empty() ? numbered_view(index) : fmt::format("{}/r_{}", split, index);
            views.push_back(plan_view({name, ".png", pose, lens_}, formats_, options_.layers));
            ++index;
        }
    };
    if (const std::optional<Splits>& splits = dataset_.splits) {
        add(split_names[0], splits->train);
        add(split_names[1], splits->val);
        add(split_names[2], splits->test);
    } else {
        add("", view_count());
    }
    return views;
}

}  // namespace rekindle
