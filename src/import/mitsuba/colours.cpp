#include "import/mitsuba/colours.h"

#include <algorithm>
#include <charconv>

#include "import/bitmap_file.h"
#include "import/spectrum.h"

namespace rekindle::mitsuba {
namespace {

Rgb to_colour(const Spectrum& spectrum, Role role) {
    if (role == Role::Emission) return emitted_colour(spectrum);
    const Rgb colour = reflected_colour(spectrum);
    return role == Role::Reflectance ? min(colour, splat(1)) : colour;
}

Rgb flat_spectrum(const Element& element, double value, Role role) {
    if (role != Role::Emission || value < 0) return splat(float(value));
    if (value > std::numeric_limits<float>::max()) element.fail("the colour is too large");
    return emitted_colour([](double /*wavelength*/) { return 1; }) * float(value);
}

/// One number, three, or `#rrggbb`.
Rgb read_rgb(const Element& element) {
    const std::string_view text = trim(element.get("value"));
    if (!text.starts_with('#')) {
        if (text.empty()) element.fail("<" + element.tag + "> needs a value");
        return to_float(read_vector(element, 0));
    }
    uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || std::from_chars(text.data() + 1, end, bits, 16).ptr != end) {
        element.fail(in_quotes(text) + " is not a colour of the form #rrggbb");
    }
    return Rgb{float(bits >> 16), float(bits >> 8 & 255), float(bits & 255)} / splat(255);
}

Rgb read_spectrum_tag(const Element& element, Role role, const Document& document,
                      SceneBuilder& builder) {
    if (element.has("filename")) {
        const Folders folders = document.search_path(element);
        const auto file = builder.find(element.get("filename"), folders);
        if (!file) element.fail("the spectrum " + not_found(element.get("filename"), folders));
        return to_colour(parse_spectrum(read_text(*file), {*file}), role);
    }
    if (element.get("value").find(':') != std::string_view::npos) {
        return to_colour(parse_spectrum(element.get("value"), element.place()), role);
    }
    const std::vector<double> values = element.numbers("value");
    return values.size() == 1 ? flat_spectrum(element, values[0], role) : read_rgb(element);
}

Rgb blackbody_colour(double kelvin, double shortest, double longest) {
    return emitted_colour([&](double wavelength) {
        const bool inside = wavelength >= shortest && wavelength <= longest;
        return inside ? blackbody_radiance(wavelength, kelvin) : 0;
    });
}

/// The 0.5 dialect's `<blackbody temperature="5000K" scale="1"/>`.
Rgb read_blackbody_tag(const Element& element) {
    const std::string text = lower_case(element.get("temperature"));
    const auto kelvin = parse_number(text.substr(0, text.find('k')));
    if (!kelvin || *kelvin <= 0) element.fail("<blackbody> needs a temperature, such as 5000K");
    return blackbody_colour(*kelvin, 0, infinity) *
           float(element.has("scale") ? element.number("scale") : 1);
}

Spectrum read_sampled_plugin(const Plugin& plugin) {
    const Place place = plugin.element().place();
    std::vector<double> values = parse_samples(plugin.text("values").value_or(""), place);
    std::vector<double> wavelengths = parse_samples(plugin.text("wavelengths").value_or(""), place);
    if (plugin.type() == "regular") {
        const double first = plugin.positive("wavelength_min").value_or(360);
        const double last = plugin.positive("wavelength_max").value_or(830);
        for (size_t i = 0; i < values.size(); ++i) {
            wavelengths.push_back(std::lerp(first, last, double(i) / double(values.size() - 1)));
        }
    }
    return sampled_spectrum(std::move(wavelengths), std::move(values), place);
}

std::optional<Rgb> read_spectrum_plugin(const Plugin& plugin, Role role) {
    const std::string_view type = plugin.type();
    plugin.ignore({"unbounded"});
    if (type == "uniform") return splat(float(plugin.number("value").value_or(1)));
    if (type == "rawconstant") {
        Element* value = plugin.take("value");
        if (value == nullptr) plugin.fail("value", "is missing");
        return to_float(read_vector(*value, 0));
    }
    if (type == "regular" || type == "irregular") {
        return to_colour(read_sampled_plugin(plugin), role);
    }
    if (type == "srgb" || type == "d65") {
        const Element* colour = plugin.take("color");
        return (colour != nullptr ? read_rgb(*colour) : splat(1)) *
               float(plugin.number("scale").value_or(1));
    }
    if (type != "blackbody") return std::nullopt;
    const auto kelvin = plugin.positive("temperature");
    if (!kelvin) plugin.fail("temperature", "is missing");
    return blackbody_colour(*kelvin, plugin.number("wavelength_min").value_or(0),
                            plugin.number("wavelength_max").value_or(infinity));
}

std::optional<Rgb> read_unchecked(Element& element, Role role, const Document& document,
                                  SceneBuilder& builder) {
    const std::string& tag = element.tag;
    if (tag == "float" || tag == "integer") return splat(float(element.number("value")));
    if (tag == "rgb") return read_rgb(element);
    if (tag == "srgb") {
        const Rgb c = read_rgb(element);
        return Rgb{linear_from_srgb(c.x), linear_from_srgb(c.y), linear_from_srgb(c.z)};
    }
    if (tag == "blackbody") return read_blackbody_tag(element);
    if (tag == "spectrum" && !element.has("type"))
        return read_spectrum_tag(element, role, document, builder);
    if (tag == "spectrum" || tag == "texture") return read_spectrum_plugin(Plugin(element), role);
    return std::nullopt;
}

}  // namespace

std::optional<Rgb> read_colour(Element& element, Role role, const Document& document,
                               SceneBuilder& builder) {
    const auto read = read_unchecked(element, role, document, builder);
    if (!read) return std::nullopt;
    Rgb colour = *read;
    const std::string name = element.has("name") ? in_quotes(element.get("name")) : "the colour";
    if (!is_finite(colour)) element.fail(name + " is too large");
    // Rounding, or a conversion from a wider gamut, leaves values this far out of range.
    constexpr float slack = 0.1F;
    if (max_component(-colour) > 0) {
        if (max_component(-colour) > slack * std::max(max_component(colour), 1.0F)) {
            element.fail(name + " must not be negative");
        }
        builder.warn(element.place(), name + " is a little below 0 and was raised to it");
        colour = max(colour, splat(0));
    }
    if (role == Role::Number) return splat(float((double(colour.x) + colour.y + colour.z) / 3));
    if (role != Role::Reflectance || max_component(colour) <= 1) return colour;

    // Mitsuba 3 refuses to reflect more light than arrives, where 0.5 scaled it down.
    if (!element.legacy) {
        if (max_component(colour) > 1 + slack) element.fail(name + " must be between 0 and 1");
        builder.warn(element.place(), name + " is a little above 1 and was lowered to it");
        return min(colour, splat(1));
    }
    builder.warn(element.place(), name + " is above 1 and was scaled down");
    return colour / splat(max_component(colour));
}

}  // namespace rekindle::mitsuba
