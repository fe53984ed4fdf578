#include "import/gltf/animation.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ranges>

#include "import/gltf/accessor.h"
#include "import/gltf/rules.h"
#include "import/limits.h"
#include "import/text.h"

namespace rekindle::gltf {
namespace {

using Numbers = std::vector<double>;

/// The sum of each list times its weight.
Numbers weighted_sum(std::initializer_list<std::pair<double, Numbers>> terms) {
    Numbers sum(terms.begin()->second.size());
    for (const auto& [weight, numbers] : terms) {
        for (size_t i = 0; i < sum.size(); ++i) sum[i] += weight * numbers[i];
    }
    return sum;
}

/// Between two quaternions at an even speed, the shorter way round.
Numbers turn_between(const Numbers& from, const Numbers& to, double share) {
    const double cosine = std::inner_product(from.begin(), from.end(), to.begin(), 0.0);
    const double angle = std::acos(std::min(std::abs(cosine), 1.0));
    const auto weight = [&](double part) {
        return angle < 1e-6 ? part : std::sin(part * angle) / std::sin(angle);
    };
    return weighted_sum({{weight(1 - share), from}, {std::copysign(weight(share), cosine), to}});
}

/// One of an animation's samplers: values at rising times, and how to go between them.
class KeyFrames {
public:
    KeyFrames(Document& document, Value sampler)
        : times_(document, sampler["input"].index(), "an animation's times", 1),
          values_(document, sampler["output"].index(), "an animation's values", 1, 4),
          interpolation_(sampler["interpolation"].text("LINEAR")),
          parts_(interpolation_ == "CUBICSPLINE" ? 3 : 1) {
        if (times_.size() == 0) times_.expect_size(1);
        elements_ = std::max<size_t>(values_.size() / (times_.size() * parts_), 1);
        values_.expect_size(elements_ * times_.size() * parts_);
    }

    size_t numbers_in_a_value() const { return elements_ * values_.components(); }
    double last_time() const { return time(times_.size() - 1); }

    /// The first value holds before its time, and the last one after.
    Numbers at(double seconds, bool is_rotation) const {
        // Times are stored as floats, and a key typed as 0.1 must be met.
        const double now = float(std::min(seconds, largest_number));
        const auto keys = std::views::iota(size_t{0}, times_.size());
        const auto next = size_t(
            std::ranges::partition_point(keys, [&](size_t key) { return time(key) <= now; }) -
            keys.begin());
        if (next == 0) return value(0);
        const size_t key = next - 1;
        if (next == times_.size() || interpolation_ == "STEP") return value(key);
        const double span = time(next) - time(key);
        const double t = (now - time(key)) / span;
        if (interpolation_ == "CUBICSPLINE") {
            const double eased = t * t * (3 - 2 * t);
            return weighted_sum({{1 - eased, value(key)},
                                 {eased, value(next)},
                                 {span * t * (1 - t) * (1 - t), stored(3 * key + 2)},
                                 {span * t * t * (t - 1), stored(3 * next)}});
        }
        if (is_rotation && numbers_in_a_value() == 4)
            return turn_between(value(key), value(next), t);
        return weighted_sum({{1 - t, value(key)}, {t, value(next)}});
    }

private:
    double time(size_t key) const { return times_.at(key)[0]; }
    Numbers value(size_t key) const { return stored(key * parts_ + parts_ / 2); }

    Numbers stored(size_t position) const {
        Numbers numbers;
        for (size_t i = 0; i < elements_; ++i) {
            const Accessor::Element element = values_.at(position * elements_ + i);
            numbers.insert(numbers.end(), element.begin(), element.begin() + values_.components());
        }
        return numbers;
    }

    Accessor times_, values_;
    std::string_view interpolation_;
    size_t parts_;         ///< a cubic key has a slope before its value, and one after
    size_t elements_ = 1;  ///< in each part: one for each morph target, or else one
};

/// Such as `0 ("Walk"), 1`.
std::string list_animations(Document& document) {
    constexpr int most_listed = 20;
    const int count = document.root()["animations"].size();
    std::vector<std::string> entries;
    for (int i = 0; i < std::min(count, most_listed); ++i) {
        const std::string name = document.json().animation_name(i);
        entries.push_back(std::to_string(i) + (name.empty() ? "" : " (" + in_quotes(name) + ")"));
    }
    if (count > most_listed) entries.push_back(fmt::format("and {} more", count - most_listed));
    return count == 0 ? "none" : comma_list(entries);
}

/// A name comes before a number.
int find_animation(Document& document, const std::string& wanted) {
    const int count = document.root()["animations"].size();
    for (int i = 0; i < count; ++i) {
        if (!wanted.empty() && document.json().animation_name(i) == wanted) return i;
    }
    for (int i = 0; i < count; ++i) {
        if (wanted == std::to_string(i)) return i;
    }
    throw OptionError(fmt::format("`animation`: {} has no animation {}; it has {}",
                                  document.place().file.string(), in_quotes(wanted),
                                  list_animations(document)));
}

/// The JSON pointer of the value that a channel moves, if it may move.
std::optional<std::string> pointer_of(const Document& document, Value target) {
    const std::string_view path = target["path"].text();
    if (target["node"] && is_one_of(path, {"translation", "rotation", "scale", "weights"})) {
        if (path != "weights" && document.get("nodes", target["node"].index())["matrix"]) {
            document.warn("the animations of nodes that have a matrix were ignored");
        }
        return fmt::format("/nodes/{}/{}", target["node"].index(), path);
    }
    const std::string_view pointer = target.extension("KHR_animation_pointer")["pointer"].text();
    for (const char* start :
         {"/nodes/", "/meshes/", "/materials/", "/cameras/", "/extensions/KHR_lights_punctual/"}) {
        if (pointer.starts_with(start)) return std::string(pointer);
    }
    document.warn("the animation of " + in_quotes(pointer.empty() ? path : pointer) +
                  " was ignored");
    return std::nullopt;
}

}  // namespace

void apply_animation(Document& document, const ImportOptions& options) {
    const bool has_any = document.root()["animations"].size() > 0;
    if (!options.animation && !(options.seconds && has_any)) {
        if (options.seconds) document.warn("it has no animation for `at` to choose a pose of");
        if (has_any) {
            document.warn("animations were ignored; `animation` and `at` choose a pose of " +
                          list_animations(document));
        }
        return;
    }
    const int index = options.animation ? find_animation(document, *options.animation) : 0;
    document.json().check_animations();
    const Value animation = document.get("animations", index);
    const double seconds = options.seconds.value_or(0);

    std::vector<JsonChange> changes;
    uint64_t numbers = 0;
    double end = 0;
    for (const Value channel : animation["channels"].entries()) {
        const Value sampler = animation["samplers"][channel["sampler"].integer()];
        if (!sampler) document.fail("animations", index, "a channel's sampler is out of range");
        const std::optional<std::string> pointer = pointer_of(document, channel["target"]);
        if (!pointer) continue;
        const KeyFrames keys(document, sampler);
        limits::json_values.check(numbers += keys.numbers_in_a_value(), document.place());
        document.check_proportion(numbers, "animated values");
        end = std::max(end, keys.last_time());
        changes.push_back({*pointer, keys.at(seconds, pointer->ends_with("/rotation"))});
    }
    if (seconds > end * (1 + 1e-6)) {
        document.warn(fmt::format("the animation ends at {:.4g} s, so `at` {} gives its last pose",
                                  end, seconds));
    }
    document.change(changes);
}

}  // namespace rekindle::gltf
