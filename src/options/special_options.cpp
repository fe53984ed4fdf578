// The options that add up, set several members, or take other programs' words for ours.
#include <algorithm>
#include <map>

#include "film/open_image_denoise.h"
#include "options/option_row.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

using Texts = std::vector<std::string>;

constexpr auto aov_names = std::span(layer_names).subspan<1>();

/// In lower case, with hyphens between words, and with other programs' words replaced by ours.
std::string usual_spelling(std::string_view typed) {
    static const std::map<std::string, std::string> synonyms{
        {"normals", "normal"},     {"distance", "depth"},       {"spp", "samples"},
        {"count", "samples"},      {"sample-count", "samples"}, {"samplecount", "samples"},
        {"path-length", "length"}, {"pathlength", "length"},    {"raw", "noisy"},
        {"equalise", "equalize"},  {"histogram", "equalize"}};
    std::string word(typed);
    for (char& letter : word) {
        letter = letter == '_' || letter == ' ' ? '-' : char(std::tolower(uint8_t(letter)));
    }
    return synonyms.contains(word) ? synonyms.at(word) : word;
}

template <class Enum>
ValueType<Enum> loosely_one_of(std::span<const std::string_view> names) {
    ValueType<Enum> type = value::one_of<Enum>(names);
    type.placeholder = "NAME";
    type.parse = [=](std::string_view text) {
        return Enum(parse_name(usual_spelling(text), names));
    };
    return type;
}

void read_layers(RenderRequest& request, std::string_view text) {
    std::vector<Layer> layers = request.options.layers;
    for (const std::string& word : split_list(text, ',')) {
        const std::string name = usual_spelling(word);
        if (name == "alpha") throw OptionError("alpha comes with `transparent`");
        if (name != "all") {
            layers.push_back(Layer(1 + parse_name(name, aov_names)));
            continue;
        }
        for (size_t i = 0; i < layer_names.size(); ++i) {
            if (!is_colour(Layer(i)) && !is_unfiltered(Layer(i))) layers.push_back(Layer(i));
        }
    }
    std::ranges::sort(layers);
    layers.erase(std::unique(layers.begin(), layers.end()), layers.end());
    request.options.layers = layers;
}

Texts write_layers(const RenderRequest& request) {
    Texts names;
    for (const Layer layer : request.options.layers) {
        names.emplace_back(layer_names.at(size_t(layer)));
    }
    return names;
}

void read_exposure(RenderRequest& request, std::string_view text) {
    const bool automatic = usual_spelling(text) == "auto";
    double stops = 0;
    try {
        if (!automatic) stops = parse_real(text);
    } catch (const OptionError&) {
        stops = HUGE_VAL;
    }
    if (std::abs(stops) > max_exposure) {
        refuse_value(text,
                     fmt::format("auto, or a number of stops from -{0} to {0}", max_exposure));
    }
    request.options.auto_exposure = automatic;
    request.options.exposure = float(stops);
}

Texts write_exposure(const RenderRequest& request) {
    const Options& options = request.options;
    Texts texts{value::plain_text(options.exposure)};
    if (options.auto_exposure && options.exposure == 0) texts.clear();
    if (options.auto_exposure) texts.emplace_back("auto");
    return texts;
}

void read_define(RenderRequest& request, std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) refuse_value(text, "NAME=VALUE");
    request.load.defines[std::string(text.substr(0, equals))] = text.substr(equals + 1);
}

Texts write_defines(const RenderRequest& request) {
    Texts texts;
    for (const auto& [name, text] : request.load.defines) texts.push_back(name + "=" + text);
    return texts;
}

}  // namespace

OptionRow defines_option() {
    return {{"defines", OptionGroup::Scene, "NAME=VALUE", "Set $NAME in a Mitsuba scene"},
            read_define,
            write_defines};
}

OptionRow tone_map_option() {
    return option("tonemap", OptionGroup::Finishing, &Options::tone_map,
                  loosely_one_of<ToneMap>(tone_map_names),
                  fmt::format("For PNG: {}", fmt::join(tone_map_names, ", ")))
        .otherwise("srgb");
}

OptionRow exposure_option() {
    return {
        {"exposure", OptionGroup::Finishing, "EV|auto", "For PNG: each stop doubles the light (0)"},
        read_exposure,
        write_exposure};
}

OptionRow layers_option() {
    return {
        {"aov", OptionGroup::Finishing, "NAME,...",
         fmt::format("EXR layers, or files beside the image: {}, all", fmt::join(aov_names, ", "))},
        read_layers,
        write_layers};
}

OptionRow denoiser_option() {
    ValueType<Denoiser> type = loosely_one_of<Denoiser>(denoiser_names);
    type.parse = [parse = type.parse](std::string_view text) {
        const Denoiser denoiser = parse(text);
        require_denoiser(denoiser);
        return denoiser;
    };
    return option("denoiser", OptionGroup::Finishing, &Options::denoiser, type,
                  fmt::format("Denoise with this one: {}", fmt::join(denoiser_names, ", ")));
}

}  // namespace rekindle
