#include "import/mitsuba/plugin.h"

#include <algorithm>

namespace rekindle::mitsuba {

Plugin::Plugin(Element& element) : element_(&element) {
    if (element.tag != "scene" && !element.has("type")) {
        element.fail("<" + element.tag + "> needs a type");
    }
    element.opened = true;
}

std::string Plugin::description() const {
    const std::string kind = "the " + element_->tag;
    return type().empty() ? kind : kind + " " + in_quotes(type());
}

Element* Plugin::find(std::string_view name) const {
    Element* match = nullptr;
    for (Element* child : element_->children) {
        if (child->get("name") != name) continue;
        if (match != nullptr) child->fail(in_quotes(name) + " is given twice");
        match = child;
    }
    return match;
}

bool Plugin::has(std::string_view name) const { return find(name) != nullptr; }

Element* Plugin::take(std::string_view name) const {
    Element* property = find(name);
    if (property == nullptr) return nullptr;
    property->used = true;
    return &property->resolved();
}

std::vector<Element*> Plugin::take_all(std::string_view tag) const {
    std::vector<Element*> plugins;
    for (Element* child : element_->children) {
        if (child->resolved().tag != tag) continue;
        child->used = true;
        plugins.push_back(&child->resolved());
    }
    return plugins;
}

Element* Plugin::take_one(std::string_view tag) const {
    const std::vector<Element*> plugins = take_all(tag);
    if (plugins.size() > 1) {
        element_->fail(description() + " can have only one <" + std::string(tag) + ">");
    }
    return plugins.empty() ? nullptr : plugins[0];
}

void Plugin::ignore(Words names) const {
    for (const std::string_view name : names) take(name);
}

std::vector<std::string> Plugin::ignore_rest() const {
    std::vector<std::string> names;
    for (Element* child : element_->children) {
        if (child->used || !child->has("name")) continue;
        child->used = true;
        names.push_back(in_quotes(child->get("name")));
    }
    return names;
}

const Element* Plugin::take_as(std::string_view name, Words tags) const {
    const Element* property = take(name);
    if (property != nullptr && !is_one_of(property->tag, tags)) {
        fail(name, "must be <" + std::string(*tags.begin()) + ">, not <" + property->tag + ">");
    }
    return property;
}

std::optional<double> Plugin::number(std::string_view name) const {
    const Element* property = take_as(name, {"float", "integer"});
    return property == nullptr ? std::nullopt : std::optional(property->number("value"));
}

std::optional<double> Plugin::positive(std::string_view name) const {
    const auto value = number(name);
    if (value && float(*value) <= 0) fail(name, "must be above zero");
    return value;
}

std::optional<double> Plugin::non_negative(std::string_view name) const {
    const auto value = number(name);
    if (value && *value < 0) fail(name, "must not be negative");
    return value;
}

std::optional<int> Plugin::integer(std::string_view name, int least) const {
    const auto value = number(name);
    if (!value) return std::nullopt;
    if (*value != std::floor(*value) || *value < least ||
        *value > std::numeric_limits<int>::max()) {
        fail(name, "must be a whole number from " + std::to_string(least) + " to 2^31 - 1");
    }
    return int(*value);
}

std::optional<bool> Plugin::flag(std::string_view name) const {
    const Element* property = take_as(name, {"boolean"});
    if (property == nullptr) return std::nullopt;
    const std::string value = lower_case(trim(property->get("value")));
    if (value != "true" && value != "false") fail(name, "must be true or false");
    return value == "true";
}

std::optional<std::string_view> Plugin::text(std::string_view name) const {
    const Element* property = take_as(name, {"string"});
    return property == nullptr ? std::nullopt : std::optional(trim(property->get("value")));
}

size_t Plugin::choice(std::string_view name, Words choices) const {
    const std::string_view value = text(name).value_or(*choices.begin());
    const auto* match = std::ranges::find(choices, lower_case(value));
    if (match == choices.end()) {
        fail(name, "is " + in_quotes(value) + " but must be one of " + comma_list(choices));
    }
    return size_t(match - choices.begin());
}

std::optional<Vec3d> Plugin::vector(std::string_view name) const {
    const Element* property = take_as(name, {"point", "vector"});
    return property == nullptr ? std::nullopt : std::optional(read_vector(*property, 0));
}

void Plugin::fail(std::string_view name, const std::string& cause) const {
    const Element* property = find(name);
    (property != nullptr ? property : element_)
        ->fail(in_quotes(name) + " of " + description() + " " + cause);
}

void Plugin::allow_only_one(std::string_view first, std::string_view second) const {
    if (has(first) && has(second)) fail(second, "cannot be given beside " + in_quotes(first));
}

void Plugin::fail_unsupported(std::string_view supported) const {
    element_->fail(description() + " is not supported; Rekindle has " + std::string(supported));
}

Vec3d read_vector(const Element& element, double fallback) {
    if (!element.has("value")) {
        const auto axis = [&](const char* name) {
            return element.has(name) ? element.number(name) : fallback;
        };
        return {axis("x"), axis("y"), axis("z")};
    }
    if (element.has("x") || element.has("y") || element.has("z")) {
        element.fail("<" + element.tag + "> takes either a value or x, y and z");
    }
    const std::vector<double> values = element.numbers("value");
    if (values.size() == 1) return {values[0], values[0], values[0]};
    if (values.size() != 3) {
        element.fail(in_quotes(element.get("value")) + " must be one number or three");
    }
    return {values[0], values[1], values[2]};
}

void warn_of_unused(Document& document, SceneBuilder& builder) {
    for (Element& element : document.elements) {
        if (!element.opened) continue;
        for (const Element* child : element.children) {
            if (child->used) continue;
            const std::string what =
                child->has("name") ? in_quotes(child->get("name")) : "<" + child->tag + ">";
            builder.warn(child->place(), what + " in " + Plugin(element).description() +
                                             " is not supported and was ignored");
        }
    }
}

}  // namespace rekindle::mitsuba
