#include <algorithm>

#include "options/values.h"
#include "rekindle/files.h"

namespace rekindle::value {
namespace {

/// A finite number for which `allowed` holds.
template <class T>
ValueType<T> real(const std::string& placeholder, bool (*allowed)(double), const char* expected) {
    return {placeholder,
            [=](std::string_view text) {
                const double number = parse_real(text);
                if (!allowed(number)) refuse_value(text, expected);
                return T(number);
            },
            plain_text<T>};
}

Crop parse_crop(std::string_view text) {
    const std::vector<std::string> parts = split_list(text, ',');
    if (parts.size() != 4) refuse_value(text, "X,Y,W,H");
    const auto part = [&](int index, int low) {
        return int(parse_integer(parts[index], low, max_image_side));
    };
    return {part(0, 0), part(1, 0), part(2, 1), part(3, 1)};
}

LookAt parse_look_at(std::string_view text) {
    std::string commas(text);
    std::ranges::replace_if(commas, [](char c) { return c == ' ' || c == ':' || c == ';'; }, ',');
    std::vector<double> n;
    for (const std::string& part : split_list(commas, ',')) {
        if (!part.empty()) n.push_back(parse_real(part));
    }
    if (n.size() == 6) n.insert(n.end(), {0, 1, 0});
    if (n.size() != 9)
        refuse_value(
            text, "X,Y,Z for the eye, the target and perhaps up, in one word such as 0,1,4,0,1,0");
    const LookAt view{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}};
    if (!is_finite(Transform::look_at(view.eye, view.target, view.up)))
        refuse_value(text,
                     "a view: the eye is at the target, or looks along up (0,1,0 unless given)");
    return view;
}

std::string look_at_text(const LookAt& view) {
    const auto point = [](Vec3d at) { return fmt::format("{},{},{}", at.x, at.y, at.z); };
    const std::string text = point(view.eye) + "," + point(view.target);
    return view.up == LookAt{}.up ? text : text + "," + point(view.up);
}

SamplePart parse_part(std::string_view text) {
    const std::vector<std::string> numbers = split_list(text, '/');
    if (numbers.size() != 2) refuse_value(text, "I/N, such as 3/8");
    const auto count = uint32_t(parse_integer(numbers[1], 1, max_parts));
    return {uint32_t(parse_integer(numbers[0], 1, count)) - 1, count};
}

std::vector<std::string> parse_formats(std::string_view text) {
    std::vector<std::string> extensions;
    for (const std::string& word : split_list(text, ',')) {
        const std::string extension = word.starts_with('.') ? word : "." + word;
        if (!is_image_name("view" + extension)) refuse_value(word, "png, exr or pfm");
        if (std::ranges::count(extensions, extension) == 0) extensions.push_back(extension);
    }
    return extensions;
}

}  // namespace

ValueType<std::string> name_among(const std::vector<std::string_view>& names) {
    return {"NAME",
            [=](std::string_view text) { return std::string(names[parse_name(text, names)]); },
            plain_text<std::string>};
}

ValueType<std::string> any_text(const std::string& placeholder) {
    return {placeholder, [](std::string_view text) { return std::string(text); },
            plain_text<std::string>};
}

ValueType<std::filesystem::path> file() {
    return {"FILE", [](std::string_view text) { return std::filesystem::path(text); },
            [](const std::filesystem::path& path) { return path.string(); }};
}

ValueType<bool> on_or_off() {
    static constexpr std::array<std::string_view, 2> names{"false", "true"};
    return {"", [](std::string_view text) { return parse_name(text, names) == 1; },
            plain_text<bool>};
}

ValueType<uint32_t> depth(const std::string& placeholder, int64_t low, const char* unlimited) {
    return {placeholder,
            [=](std::string_view text) {
                const int64_t number =
                    text == unlimited ? -1 : parse_integer(text, low, max_finite_depth);
                return number < 0 ? no_limit : uint32_t(number);
            },
            [=](uint32_t limit) { return limit == no_limit ? unlimited : std::to_string(limit); }};
}

ValueType<double> positive(const std::string& placeholder) {
    return real<double>(placeholder, [](double x) { return x > 0; }, "above 0");
}

ValueType<double> not_negative(const std::string& placeholder) {
    return real<double>(placeholder, [](double x) { return x >= 0; }, "0 or above");
}

ValueType<double> degrees() { return {"DEGREES", parse_real, plain_text<double>}; }

ValueType<double> strength() {
    return real<double>("X", [](double x) { return x >= 0 && x <= 1e15; }, "within 0 to 1e15");
}

ValueType<double> degrees_of_view() {
    return real<double>(
        "DEGREES", [](double x) { return x > 0 && x < 180; }, "between 0 and 180 degrees");
}

ValueType<float> radiance_limit() {
    return real<float>(
        "LIMIT", [](double x) { return x >= 1e-15 && x <= 1e19; }, "within 1e-15 to 1e19");
}

ValueType<float> albedo_scale() {
    return {"X", [](std::string_view text) { return float(parse_albedo_scale(text)); },
            plain_text<float>};
}

ValueType<ImageSize> size() {
    return {"WxH", parse_size,
            [](ImageSize image) { return fmt::format("{}x{}", image.width, image.height); }};
}

ValueType<Crop> crop() {
    return {"X,Y,W,H", parse_crop, [](const Crop& window) {
                return fmt::format("{},{},{},{}", window.x, window.y, window.width, window.height);
            }};
}

ValueType<LookAt> look_at() { return {"EYE,TARGET[,UP]", parse_look_at, look_at_text}; }

ValueType<SamplePart> part() {
    return {"I/N", parse_part,
            [](SamplePart share) { return fmt::format("{}/{}", share.index + 1, share.count); }};
}

ValueType<Shard> shard() {
    return {"I/N",
            [](std::string_view text) {
                const SamplePart share = parse_part(text);
                return Shard{share.index, share.count};
            },
            [](Shard share) { return part().text({share.index, share.count}); }};
}

ValueType<Splits> splits(int64_t most) {
    return {
        "TRAIN,VAL,TEST",
        [=](std::string_view text) {
            const std::vector<std::string> counts = split_list(text, ',');
            if (counts.size() != 3) refuse_value(text, "three counts, such as 100,100,200");
            const auto at = [&](int i) { return uint32_t(parse_integer(counts[i], 1, most)); };
            return Splits{at(0), at(1), at(2)};
        },
        [](Splits views) { return fmt::format("{},{},{}", views.train, views.val, views.test); }};
}

ValueType<std::vector<std::string>> formats() {
    return {"png,exr,pfm", parse_formats, [](const std::vector<std::string>& extensions) {
                return fmt::to_string(fmt::join(extensions, ","));
            }};
}

}  // namespace rekindle::value
