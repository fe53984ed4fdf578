// The types of options: how a value is read from what people type, within what limits, and how it
// is written again. Reading throws an `OptionError` that says what the type takes.
#pragma once

#include <fmt/format.h>

#include <functional>

#include "rekindle/option_table.h"

namespace rekindle {

template <class T>
struct ValueType {
    std::string placeholder;  ///< for the help
    std::function<T(std::string_view)> parse;
    /// Numbers get the fewest digits that read back as the same value.
    std::function<std::string(const T&)> text;
};

/// Throws "'text' is not ...".
[[noreturn]] void refuse_value(std::string_view text, std::string_view expected);

/// The position of `text` among the names.
size_t parse_name(std::string_view text, std::span<const std::string_view> names);

namespace value {

template <class T>
std::string plain_text(const T& value) {
    return fmt::format("{}", value);
}

template <class T = uint32_t>
ValueType<T> whole(const std::string& placeholder, int64_t low, int64_t high) {
    return {placeholder, [=](std::string_view text) { return T(parse_integer(text, low, high)); },
            plain_text<T>};
}

/// For an enum whose values are the positions of their names.
template <class Enum>
ValueType<Enum> one_of(std::span<const std::string_view> names) {
    return {fmt::to_string(fmt::join(names, "|")),
            [=](std::string_view text) { return Enum(parse_name(text, names)); },
            [=](const Enum& value) { return std::string(names[size_t(value) % names.size()]); }};
}

/// A string that must be one of these.
ValueType<std::string> name_among(const std::vector<std::string_view>& names);
ValueType<std::string> any_text(const std::string& placeholder);
ValueType<std::filesystem::path> file();
ValueType<bool> on_or_off();

/// A whole number up to `max_finite_depth`, or `unlimited` for `no_limit`.
ValueType<uint32_t> depth(const std::string& placeholder, int64_t low, const char* unlimited);
ValueType<double> positive(const std::string& placeholder);
ValueType<double> not_negative(const std::string& placeholder);
ValueType<double> degrees();
ValueType<double> degrees_of_view();
/// A factor of light, which may be 0.
ValueType<double> strength();
/// "2%" or "0.02", strictly between 0 and 1.
ValueType<double> share();
/// Seconds above zero, from "30", "30s", "500ms", "5min", "1h 30m" or "1:30:00".
ValueType<double> duration();
ValueType<float> radiance_limit();
ValueType<float> albedo_scale();

ValueType<ImageSize> size();
ValueType<Crop> crop();
/// Three numbers each for the eye, the target and, if it is not +y, the up direction.
ValueType<LookAt> look_at();
/// "3/8", counted from 1.
ValueType<SamplePart> part();
ValueType<Shard> shard();
/// "100,100,200", each from 1 to `most`.
ValueType<Splits> splits(int64_t most);
/// Extensions with their dots, from "png,exr".
ValueType<std::vector<std::string>> formats();

}  // namespace value
}  // namespace rekindle
