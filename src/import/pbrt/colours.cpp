#include "import/pbrt/colours.h"

#include "import/mitsuba/named_materials.h"
#include "import/spectrum.h"

namespace rekindle::pbrt {
namespace {

Rgb from_space(Vec3d colour, ColourSpace space) {
    // Each space's primaries in Rec. 709. White stays white.
    static const std::array<Transform, 4> primaries{{
        {},
        {{1.22494, -0.04206, -0.01964}, {-0.22494, 1.04206, -0.07864}, {0, 0, 1.09828}},
        {{1.66049, -0.12455, -0.01815},
         {-0.58764, 1.1329, -0.10058},
         {-0.07285, -0.00835, 1.11873}},
        {{2.52169, -0.27648, -0.01538},
         {-1.13413, 1.37272, -0.15298},
         {-0.38756, -0.09624, 1.16836}},
    }};
    return max(to_float(primaries[size_t(space)].vector(colour)), splat(0));
}

std::optional<Rgb> named_illuminant(std::string_view name) {
    static const std::map<std::string_view, Vec2> chromaticities{
        {"stdillum-A", {0.44757F, 0.40745F}},   {"stdillum-D50", {0.34567F, 0.3585F}},
        {"stdillum-D65", {0.31271F, 0.32902F}}, {"illum-acesD60", {0.32168F, 0.33767F}},
        {"stdillum-F1", {0.3131F, 0.33727F}},   {"stdillum-F2", {0.37208F, 0.37529F}},
        {"stdillum-F3", {0.4091F, 0.3943F}},    {"stdillum-F4", {0.44018F, 0.40329F}},
        {"stdillum-F5", {0.31379F, 0.34531F}},  {"stdillum-F6", {0.3779F, 0.38835F}},
        {"stdillum-F7", {0.31292F, 0.32933F}},  {"stdillum-F8", {0.34588F, 0.35875F}},
        {"stdillum-F9", {0.37417F, 0.37281F}},  {"stdillum-F10", {0.34609F, 0.35986F}},
        {"stdillum-F11", {0.38052F, 0.37713F}}, {"stdillum-F12", {0.43695F, 0.40441F}}};
    const auto entry = chromaticities.find(name);
    if (entry == chromaticities.end()) return std::nullopt;
    const auto [x, y] = entry->second;
    return rgb_from_xyz({x / y, 1, (1 - x - y) / y});
}

}  // namespace

std::optional<Rgb> named_spectrum(std::string_view name) {
    // Glasses at 588 nm, and the others at 630, 532 and 465 nm.
    static const std::map<std::string_view, Rgb> indices{
        {"glass-BK7", splat(1.5168F)},
        {"glass-BAF10", splat(1.67F)},
        {"glass-FK51A", splat(1.4866F)},
        {"glass-LASF9", splat(1.8503F)},
        {"glass-F5", splat(1.6727F)},
        {"glass-F10", splat(1.7283F)},
        {"glass-F11", splat(1.7847F)},
        {"metal-CuZn-eta", {0.445F, 0.568F, 0.947F}},
        {"metal-CuZn-k", {3.522F, 2.588F, 1.92F}},
        {"metal-MgO-eta", {1.735F, 1.742F, 1.75F}},
        {"metal-TiO2-eta", {2.875F, 2.969F, 3.118F}}};
    if (const auto entry = indices.find(name); entry != indices.end()) return entry->second;
    const std::vector<std::string_view> parts = split(name, "-");
    if (parts.size() != 3 || parts[0] != "metal") return named_illuminant(name);
    const auto metal = mitsuba::find_metal(parts[1]);
    if (!metal || !is_one_of(parts[2], {"eta", "k"})) return std::nullopt;
    return parts[2] == "eta" ? metal->eta : metal->k;
}

Rgb blackbody_colour(double kelvin) {
    constexpr double wien = 2.8977721e6;  // nanometres times kelvin
    const double peak = blackbody_radiance(wien / kelvin, kelvin);
    return emitted_colour(
        [&](double wavelength) { return blackbody_radiance(wavelength, kelvin) / peak; });
}

Rgb with_unit_luminance(Rgb colour) {
    return luminance(colour) > 0 ? colour / splat(luminance(colour)) : colour;
}

Rgb ColourReader::read(const Statement& statement, std::string_view key, Rgb fallback) {
    const Argument* argument = statement.find(key);
    return argument == nullptr ? fallback : convert(statement, *argument, false);
}

Rgb ColourReader::emission(const Statement& light, std::string_view key) {
    const Argument* argument = light.find(key);
    const Rgb colour = argument == nullptr ? splat(1) : convert(light, *argument, true);
    const Rgb scale = read(light, "scale", splat(1));
    if (max_component(-colour) > 0) light.fail(key, "must not be negative");
    if (max_component(-scale) > 0) light.fail("scale", "must not be negative");
    return colour * scale;
}

Rgb ColourReader::convert(const Statement& statement, const Argument& argument, bool emitted) {
    const std::string& key = argument.name;
    if (is_one_of(argument.type, {"float", "integer"}))
        return splat(float(statement.number(key, 0)));
    if (is_one_of(argument.type, {"rgb", "color", "xyz"})) {
        const Vec3d given = statement.point(key, {});
        if (std::min({given.x, given.y, given.z}) < 0) statement.fail(key, "must not be negative");
        return argument.type == "xyz" ? rgb_from_xyz(given)
                                      : from_space(given, statement.colour_space);
    }
    if (argument.type == "blackbody") {
        // Version 3 adds a scale to the temperature.
        const std::span<const double> given = statement.numbers(key, 1);
        if (given.empty() || given.size() > 2 || given[0] < 1 || given.back() < 0) {
            statement.fail(key, "must be a temperature in kelvin");
        }
        const Rgb colour = blackbody_colour(given[0]);
        if (given.size() == 2) return colour * float(given[1]);
        return emitted ? with_unit_luminance(colour) : colour;
    }
    if (argument.type != "spectrum") statement.fail(key, "cannot be of type " + argument.type);
    const Rgb colour = spectrum(statement, argument, emitted);
    if (!is_finite(colour)) statement.fail(key, "is too large");
    return emitted && !document_.is_version_3 ? with_unit_luminance(colour) : colour;
}

Rgb ColourReader::spectrum(const Statement& statement, const Argument& argument, bool emitted) {
    const auto to_colour = emitted ? emitted_colour : reflected_colour;
    if (argument.words.empty()) {
        return to_colour(paired_spectrum(statement.numbers(argument.name, 2), statement.place));
    }
    const std::string name = statement.text(argument.name);
    if (const auto named = named_spectrum(name)) return *named;
    const auto file = require_file("the spectrum", name, statement.place, builder_);
    const auto [entry, is_new] = files_.try_emplace({file, emitted});
    if (is_new) entry->second = to_colour(parse_spectrum(read_text(file), {file}));
    return entry->second;
}

}  // namespace rekindle::pbrt
