#include "import/gltf/outline.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "import/gltf/rules.h"
#include "import/limits.h"
#include "import/text.h"

namespace rekindle::gltf {
namespace {

using Json = nlohmann::json;

/// A parsed value takes up to a thousand times the bytes of its text, so they are counted first.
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

/// These come first, since they explain whatever else looks wrong.
void check_version_and_extensions(const Place& place, const Json& root) {
    if (!root.is_object() || !root.contains("asset")) {
        place.fail("this is not a glTF file, whose JSON has an \"asset\"");
    }
    const Json& asset = root["asset"];
    if (asset.contains("version") && asset["version"].is_string()) {
        const std::string version = asset["version"];
        if (version != "2" && !version.starts_with("2.")) {
            place.fail("this is glTF " + in_quotes(version) + "; Rekindle reads glTF 2.0");
        }
    }
    if (asset.contains("minVersion") && asset["minVersion"] != "2.0") {
        place.fail("asset.minVersion: it asks for more than glTF 2.0");
    }
    std::set<std::string> lacking;
    for (const Json& name : root.value("extensionsRequired", Json::array())) {
        if (!name.is_string()) place.fail("extensionsRequired: must be a list of names");
        if (!is_supported(name.get<std::string>())) lacking.insert(name);
    }
    if (!lacking.empty()) {
        place.fail("it requires " + comma_list(lacking) +
                   ", which Rekindle lacks; export it again without that");
    }
}

/// Holds values to their rules, and removes the properties that have none.
class Checker {
public:
    Checker(const Place& place, const Json& root) : place_(place), root_(root) {}

    void check(Json& value, const Rule& rule) {
        switch (rule.kind) {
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

private:
    [[noreturn]] void fail(const std::string& cause) const {
        place_.fail(path_.empty() ? cause : path_.substr(1) + ": " + cause);
    }

    void check_part(Json& value, const Rule& rule, const std::string& step) {
        path_ += step;
        check(value, rule);
        path_.resize(path_.size() - step.size());
    }

    void check_object(Json& object, const Rule& rule) {
        if (!object.is_object()) fail("must be an object");
        for (auto entry = object.begin(); entry != object.end();) {
            const auto part = rule.kind == Rule::Map
                                  ? rule.parts.begin()
                                  : std::ranges::find(rule.parts, entry.key(), &Rule::name);
            if (part == rule.parts.end() || entry->is_null()) {
                entry = object.erase(entry);
            } else {
                check_part(*entry, *part, "." + entry.key());
                ++entry;
            }
        }
        for (const Rule& part : rule.parts) {
            if (part.required && !object.contains(part.name)) {
                fail(in_quotes(part.name) + " is missing");
            }
        }
    }

    void check_list(Json& list, const Rule& rule) {
        if (!list.is_array()) fail("must be a list");
        if (double(list.size()) < rule.low || double(list.size()) > rule.high) {
            fail(fmt::format("must have {}{} entries, not {}",
                             rule.low == rule.high ? "" : "at most ", rule.high, list.size()));
        }
        for (size_t i = 0; i < list.size(); ++i) {
            check_part(list[i], rule.parts[0], fmt::format("[{}]", i));
        }
    }

    /// JSON does not tell 1 from 1.0, but tinygltf does, so the number is given its proper type.
    void check_number(Json& value, const Rule& rule) {
        if (!value.is_number()) fail("must be a number");
        const double number = value;
        if (rule.kind == Rule::Index && (number < 0 || number >= double(length_of(rule.list)))) {
            fail(fmt::format("the index {} is out of range, since the file has {} {}", number,
                             length_of(rule.list), rule.list.substr(rule.list.rfind('/') + 1)));
        }
        if (number < rule.low) fail(fmt::format("{} is below {}", number, rule.low));
        if (number > rule.high) fail(fmt::format("{} is above {}", number, rule.high));
        if (rule.kind != Rule::Number && number != std::floor(number)) {
            fail(fmt::format("{} is not a whole number", number));
        }
        value = rule.kind == Rule::Number ? Json(number) : Json(uint64_t(number));
    }

    void check_text(const Json& value, const Rule& rule) const {
        if (!value.is_string()) fail("must be a string");
        const auto& text = value.get_ref<const std::string&>();
        if (!rule.choices.empty() && std::ranges::count(rule.choices, text) == 0) {
            fail(in_quotes(text) + " is not one of " + comma_list(rule.choices));
        }
    }

    size_t length_of(std::string_view list) {
        const auto [entry, is_new] = lengths_.try_emplace(list, 0);
        if (is_new) {
            const Json::json_pointer pointer{std::string(list)};
            if (root_.contains(pointer)) entry->second = root_[pointer].size();
        }
        return entry->second;
    }

    const Place& place_;
    const Json& root_;
    std::string path_;
    std::map<std::string_view, size_t> lengths_;
};

std::vector<Source> take_sources(Json& root, const char* name) {
    std::vector<Source> sources;
    for (Json& entry : root[name]) {
        Source& source = sources.emplace_back();
        if (entry.contains("uri")) source.uri = std::move(entry["uri"].get_ref<std::string&>());
        source.view = entry.value("bufferView", -1);
        source.length = entry.value("byteLength", uint64_t(0));
    }
    root.erase(name);
    return sources;
}

}  // namespace

Outline read_outline(const Place& place, std::string_view text) {
    Json root = parse(place, text);
    check_version_and_extensions(place, root);
    Checker(place, root).check(root, file_rule());
    Outline outline{.json = {},
                    .buffers = take_sources(root, "buffers"),
                    .images = take_sources(root, "images"),
                    .animated = !root["animations"].empty()};
    root.erase("animations");
    outline.json = root.dump();
    return outline;
}

}  // namespace rekindle::gltf
