#include "import/pbrt/statement.h"

#include <algorithm>
#include <climits>

#include "import/limits.h"

namespace rekindle::pbrt {
namespace {

void read_value(Tokens& tokens, Argument& argument) {
    if (tokens.at_string()) {
        argument.words.push_back(tokens.string());
    } else if (argument.type == "bool") {
        argument.words.emplace_back(tokens.word());
    } else {
        argument.numbers.push_back(tokens.number());
    }
    if (!argument.words.empty() && !argument.numbers.empty()) {
        tokens.place().fail(in_quotes(argument.name) +
                            " mixes numbers and strings; is a ] missing?");
    }
}

Argument read_argument(Tokens& tokens) {
    const std::string declaration = tokens.string();
    const std::vector<std::string_view> parts = split(declaration);
    if (parts.size() != 2 ||
        !is_one_of(parts[0], {"integer", "float", "point2", "vector2", "point3", "vector3", "point",
                              "vector", "normal3", "normal", "bool", "string", "texture", "rgb",
                              "color", "xyz", "spectrum", "blackbody"})) {
        tokens.place().fail(in_quotes(declaration) +
                            " is not a type and a name, such as \"float radius\"");
    }
    Argument argument{std::string(parts[0]), std::string(parts[1])};
    if (tokens.take('[')) {
        while (!tokens.take(']')) read_value(tokens, argument);
    } else {
        read_value(tokens, argument);
    }
    return argument;
}

}  // namespace

std::vector<Argument> read_arguments(Tokens& tokens) {
    std::vector<Argument> arguments;
    while (tokens.at_string()) {
        arguments.push_back(read_argument(tokens));
        if (arguments.size() > limits::arguments.most) limits::arguments.fail(tokens.place());
    }
    return arguments;
}

const Argument* Statement::find(std::string_view key) const {
    for (const Statement* holder = this; holder != nullptr; holder = holder->defaults) {
        const auto found = std::ranges::find(holder->arguments, key, &Argument::name);
        if (found == holder->arguments.end()) continue;
        found->used = true;
        return &*found;
    }
    return nullptr;
}

std::span<const double> Statement::numbers(std::string_view key, size_t group) const {
    const Argument* argument = find(key);
    if (argument == nullptr) return {};
    if (!argument->words.empty()) fail(key, "must be numbers");
    if (argument->numbers.size() % group != 0) {
        fail(key, "must have a multiple of " + std::to_string(group) + " numbers");
    }
    return argument->numbers;
}

std::span<const double> Statement::exactly(std::string_view key, size_t count) const {
    const std::span<const double> values = numbers(key, 1);
    if (has(key) && values.size() != count) {
        fail(key,
             count == 1 ? "must be one number" : "must be " + std::to_string(count) + " numbers");
    }
    return values;
}

double Statement::number(std::string_view key, double fallback) const {
    return has(key) ? exactly(key, 1)[0] : fallback;
}

double Statement::positive(std::string_view key, double fallback) const {
    const double value = number(key, fallback);
    if (!(float(value) > 0)) fail(key, "must be above zero");
    return value;
}

double Statement::non_negative(std::string_view key, double fallback) const {
    const double value = number(key, fallback);
    if (value < 0) fail(key, "must not be negative");
    return value;
}

int Statement::integer(std::string_view key, int least, int fallback) const {
    const double value = number(key, fallback);
    if (value != std::floor(value) || value < least || value >= INT_MAX) {
        fail(key, "must be a whole number from " + std::to_string(least) + " to 2147483646");
    }
    return int(value);
}

Vec3d Statement::point(std::string_view key, Vec3d fallback) const {
    const std::span<const double> values = exactly(key, 3);
    return values.empty() ? fallback : Vec3d{values[0], values[1], values[2]};
}

std::string Statement::text(std::string_view key, std::string_view fallback) const {
    const Argument* argument = find(key);
    if (argument == nullptr) return std::string(fallback);
    if (argument->words.size() != 1) fail(key, "must be one string");
    return argument->words[0];
}

bool Statement::flag(std::string_view key, bool fallback) const {
    const std::string value = text(key, fallback ? "true" : "false");
    if (!is_one_of(value, {"true", "false"})) fail(key, "must be true or false");
    return value == "true";
}

void Statement::ignore(Words keys) const {
    for (const std::string_view key : keys) find(key);
}

void Statement::ignore_rest() const {
    for (const Argument& argument : arguments) argument.used = true;
}

void Statement::warn_of_unused(SceneBuilder& builder) const {
    for (const Argument& argument : arguments) {
        if (argument.used) continue;
        builder.warn(place, description() + " ignores its " + in_quotes(argument.name));
    }
}

void Statement::fail(std::string_view key, const std::string& cause) const {
    place.fail(description() + ": " + in_quotes(key) + " " + cause);
}

void Statement::fail_unsupported(const std::string& supported) const {
    place.fail(description() + " is not supported; Rekindle has " + supported);
}

}  // namespace rekindle::pbrt
