#include "import/gltf/json.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "import/gltf/rules.h"
#include "import/limits.h"
#include "import/text.h"

namespace rekindle::gltf {
namespace {

using Json = nlohmann::json;

/// A parsed value takes many times the bytes of its text, so the values are counted first.
void check_size(const Place& place, std::string_view text) {
    uint64_t depth = 0;
    uint64_t objects = 0;
    uint64_t values = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '"') in_string = !in_string;
        if (in_string) {
            if (c == '\\') ++i;
            continue;
        }
        if (c == '{') limits::json_objects.check(++objects, place);
        if (c == '[' || c == '{') limits::nesting.check(++depth, place);
        if (c == '[' || c == ',') limits::json_values.check(++values, place);
        if ((c == ']' || c == '}') && depth > 0) --depth;
    }
}

Json parse(const Place& place, std::string_view text) {
    check_size(place, text);
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        // The message starts with a code, and may end with megabytes of a data URI.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read")).substr(cause.find(' ') + 1, 200);
        place.fail("the JSON is not valid: " + std::string(cause));
    }
}

bool is_text(const Json& value, std::string_view text) {
    return value.is_string() && Value(value).text() == text;
}

/// These checks come first, since they explain whatever else looks wrong.
void check_version_and_extensions(const Place& place, const Json& root) {
    if (!root.is_object() || !root.contains("asset")) {
        place.fail("this is not a glTF file, whose JSON has an \"asset\"");
    }
    const Json& asset = root["asset"];
    if (asset.contains("version") && asset["version"].is_string()) {
        const std::string_view version = Value(asset["version"]).text();
        if (version != "2" && !version.starts_with("2.")) {
            place.fail("this is glTF " + in_quotes(version) + "; Rekindle reads glTF 2.0");
        }
    }
    if (asset.contains("minVersion") && !is_text(asset["minVersion"], "2.0")) {
        place.fail("asset.minVersion: it asks for more than glTF 2.0");
    }
    if (!root.contains("extensionsRequired")) return;
    std::set<std::string> lacking;
    for (const Json& name : root["extensionsRequired"]) {
        if (!name.is_string()) place.fail("extensionsRequired: must be a list of names");
        if (!is_supported(Value(name).text())) lacking.emplace(Value(name).text());
    }
    if (lacking.contains("KHR_texture_basisu")) {
        place.fail(
            "it requires KHR_texture_basisu, whose KTX2 images need libktx, which this build of "
            "Rekindle lacks; build it with Khronos's KTX-Software, or export the model with PNG, "
            "JPEG or WebP");
    }
    if (!lacking.empty()) {
        place.fail("it requires " + comma_list(lacking) +
                   ", which Rekindle lacks; export it again without that");
    }
}

/// Holds values to their rules, and removes the properties that have none.
class Checker {
public:
    Checker(SceneBuilder& builder, const Json& root)
        : builder_(builder), place_{builder.scene.file}, root_(root) {}

    /// `step` leads to the value from the one that holds it, for messages.
    void check_part(Json& value, const Rule& rule, const std::string& step) {
        const bool was_lenient = lenient_;
        lenient_ |= rule.lenient;
        path_ += step;
        check(value, rule);
        path_.resize(path_.size() - step.size());
        lenient_ = was_lenient;
    }

private:
    void check(Json& value, const Rule& rule) {
        switch (rule.kind) {
            case Rule::Unchecked: break;
            case Rule::Object:
            case Rule::Map: check_object(value, rule); break;
            case Rule::List: check_list(value, rule); break;
            case Rule::Index:
            case Rule::Integer:
            case Rule::Number: check_number(value, rule); break;
            case Rule::Text: check_text(value, rule); break;
            case Rule::Flag:
                if (!value.is_boolean()) fail("must be true or false");
        }
    }

    [[noreturn]] void fail(const std::string& cause) const {
        place_.fail(path_.empty() ? cause : path_.substr(1) + ": " + cause);
    }

    void warn(const std::string& flaw) const {
        builder_.warn(place_, path_.substr(1) + ": " + flaw);
    }

    void check_object(Json& object, const Rule& rule) {
        if (!object.is_object()) fail("must be an object");
        for (auto entry = object.begin(); entry != object.end();) {
            const auto part = rule.kind == Rule::Map
                                  ? rule.parts.begin()
                                  : std::ranges::find(rule.parts, entry.key(), &Rule::name);
            const bool is_read = part != rule.parts.end() && !entry->is_null();
            if (is_read) check_part(*entry, *part, "." + entry.key());
            entry = is_read && !entry->is_null() ? std::next(entry) : object.erase(entry);
        }
        for (const Rule& part : rule.parts) {
            if (part.required && !object.contains(part.name)) {
                fail(in_quotes(part.name) + " is missing");
            }
        }
    }

    void check_list(Json& list, const Rule& rule) {
        if (!list.is_array()) fail("must be a list");
        // A colour with or without an alpha, where it should be otherwise.
        if (lenient_ && rule.low == rule.high && rule.low >= 3 &&
            list.size() + size_t(rule.low) == 7) {
            warn(fmt::format("it has {} numbers, where {} are needed", list.size(), rule.low));
            list.get_ref<Json::array_t&>().resize(size_t(rule.low), 1);
        }
        if (double(list.size()) < rule.low || double(list.size()) > rule.high) {
            fail(fmt::format("must have {}{} entries, not {}",
                             rule.low == rule.high ? "" : "at most ", rule.high, list.size()));
        }
        for (size_t i = 0; i < list.size(); ++i) {
            check_part(list[i], rule.parts[0], fmt::format("[{}]", i));
        }
    }

    void check_number(Json& value, const Rule& rule) {
        if (!value.is_number()) fail("must be a number");
        const double number = Value(value).number();
        if (rule.kind == Rule::Index && (number < 0 || number >= double(length_of(rule.list)))) {
            fail(fmt::format("the index {} is out of range, since the file has {} {}", number,
                             length_of(rule.list), rule.list.substr(rule.list.rfind('/') + 1)));
        }
        if (lenient_ && rule.kind == Rule::Number && (number < rule.low || number > rule.high)) {
            const double nearest = std::clamp(number, rule.low, rule.high);
            // Exporters write the largest float for an endless distance.
            if (nearest != largest_number)
                warn(fmt::format("{} is out of range, and counts as {}", number, nearest));
            value = nearest;
            return;
        }
        if (number < rule.low) fail(fmt::format("{} is below {}", number, rule.low));
        if (number > rule.high) fail(fmt::format("{} is above {}", number, rule.high));
        if (rule.kind != Rule::Number && number != std::floor(number)) {
            fail(fmt::format("{} is not a whole number", number));
        }
        if (rule.multiple_of > 1 && uint64_t(number) % rule.multiple_of != 0) {
            fail(fmt::format("{} is not a multiple of {}", number, rule.multiple_of));
        }
    }

    void check_text(Json& value, const Rule& rule) {
        if (!value.is_string()) fail("must be a string");
        const std::string_view text = Value(value).text();
        if (rule.name != "uri") limits::json_text_bytes.check(text_bytes_ += text.size(), place_);
        if (!rule.choices.empty() && std::ranges::count(rule.choices, text) == 0) {
            const std::string cause =
                in_quotes(text) + " is not one of " + comma_list(rule.choices);
            if (!lenient_ || rule.required) fail(cause);
            warn(cause + ", and was ignored");
            value = nullptr;
        }
    }

    /// The length of the list at a path such as "/meshes", which may not have been checked yet.
    size_t length_of(std::string_view list) {
        const auto [entry, is_new] = lengths_.try_emplace(list, 0);
        if (!is_new) return entry->second;
        const Json* value = &root_;
        for (const std::string_view name : split(list, "/")) {
            const auto found = value->find(name);
            if (found == value->end()) return 0;
            value = &*found;
        }
        return entry->second = value->size();
    }

    SceneBuilder& builder_;
    Place place_;
    const Json& root_;
    std::string path_;  ///< to the value that is being checked, such as ".nodes[3].mesh"
    bool lenient_ = false;
    uint64_t text_bytes_ = 0;
    std::map<std::string_view, size_t> lengths_;
};

/// Adds the objects on the way, but no entries of lists. Null if the pointer leads nowhere.
Json* follow_pointer(Json& root, std::string_view pointer) {
    const std::vector<std::string_view> steps = split(pointer, "/");
    if (steps.size() > limits::nesting.most) return nullptr;
    Json* value = &root;
    for (const std::string_view step : steps) {
        const std::optional<double> index = parse_number(step);
        if (value->is_array() && index && *index >= 0 && *index < double(value->size())) {
            value = &(*value)[size_t(*index)];
        } else if ((value->is_object() || value->is_null()) && !index) {
            value = &(*value)[std::string(step)];
        } else {
            return nullptr;
        }
    }
    return value;
}

}  // namespace

CheckedJson::CheckedJson(SceneBuilder& builder, std::string_view text)
    : builder_(builder), root_(std::make_unique<Json>(parse({builder.scene.file}, text))) {
    check_version_and_extensions({builder.scene.file}, *root_);
    Checker(builder_, *root_).check_part(*root_, file_rule(), "");
}

std::string CheckedJson::animation_name(int index) const {
    const Json& animation = root_->at("animations").at(size_t(index));
    const auto name = animation.find("name");
    return name != animation.end() && name->is_string() ? name->get<std::string>() : "";
}

void CheckedJson::check_animations() {
    Checker(builder_, *root_).check_part(root_->at("animations"), animations_rule(), ".animations");
}

void CheckedJson::change(std::span<const JsonChange> changes) {
    for (const auto& [pointer, numbers] : changes) {
        Json* value = follow_pointer(*root_, pointer);
        if (value == nullptr || numbers.empty()) {
            builder_.warn({builder_.scene.file}, "the animation of " + in_quotes(pointer) +
                                                     " was ignored, since there is no such value");
        } else if (pointer.ends_with("/visible")) {
            *value = numbers[0] != 0;
        } else {
            *value = numbers.size() > 1 || pointer.ends_with("/weights") ? Json(numbers)
                                                                         : Json(numbers[0]);
        }
    }
    Checker(builder_, *root_).check_part(*root_, file_rule(), "");
}

CheckedJson::~CheckedJson() = default;

std::string& CheckedJson::uri_storage(const char* list, int index) {
    return root_->at(list).at(size_t(index)).at("uri").get_ref<std::string&>();
}

}  // namespace rekindle::gltf
