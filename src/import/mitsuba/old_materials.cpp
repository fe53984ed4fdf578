// The materials of Mitsuba 0.5 and 0.6 that Mitsuba 3 no longer has.
#include <numeric>

#include "import/glossy.h"
#include "import/mitsuba/materials.h"

namespace rekindle::mitsuba {

std::optional<MaterialDescription> MaterialReader::describe_old(const Plugin& plugin) {
    const std::string_view type = plugin.type();
    const auto reflectance = [&](std::string_view name, float fallback) {
        return textures_.read(plugin, name, Role::Reflectance, uniform(fallback));
    };
    const auto replace = [&](const MaterialDescription& material, const std::string& what) {
        plugin.ignore_rest();
        builder_.warn(plugin.element().place(), plugin.description() + " became " + what);
        return material;
    };
    if (type == "mixturebsdf") return read_mixture(plugin);
    if (type == "roughdiffuse") {
        return replace(DiffuseMaterial{reflectance("reflectance", 0.5F)}, "diffuse");
    }
    if (type == "phong" || type == "ward") {
        const Parameter exponent = textures_.read(plugin, "exponent", Role::Number, uniform(30));
        const ConductorMaterial gloss{
            .specular_reflectance = reflectance("specular_reflectance", 0.2F),
            .roughness = type == "ward"
                             ? read_alphas(plugin)
                             : phong_roughness(exponent.texture ? 30 : exponent.factor.x)};
        return replace(sum_of_lobes(scene_, {reflectance("diffuse_reflectance", 0.5F)}, gloss),
                       "diffuse with a Beckmann highlight");
    }
    if (type != "coating" && type != "roughcoating") return std::nullopt;
    const MaterialDescription base = scene_.materials[read_nested(plugin, 1, 1)[0]];
    const auto* diffuse = std::get_if<DiffuseMaterial>(&base);
    if (diffuse == nullptr) return replace(base, "the material under it");
    PlasticMaterial plastic = read_plastic(plugin, "bk7");
    plastic.diffuse_reflectance = diffuse->reflectance;
    plastic.nonlinear = true;
    return replace(plastic, "plastic");
}

/// A chain of blends. What the weights leave of 1 is black.
MaterialDescription MaterialReader::read_mixture(const Plugin& plugin) {
    const Element* list = plugin.take("weights");
    if (list == nullptr) plugin.fail("weights", "is missing");
    const std::vector<double> weights = list->numbers("value");
    limits::nesting.check(weights.size(), list->place());
    const std::vector<MaterialId> parts = read_nested(plugin, weights.size(), weights.size());

    double total = std::max(1 - std::accumulate(weights.begin(), weights.end(), 0.0), 0.0);
    MaterialId mixture = fallback(true);
    for (size_t i = 0; i < parts.size(); ++i) {
        if (weights[i] < 0) plugin.fail("weights", "must not be negative");
        const bool is_first = total == 0;
        total += weights[i];
        mixture =
            is_first
                ? parts[i]
                : scene_.add(BlendMaterial{mixture, parts[i], uniform(float(weights[i] / total))});
    }
    return scene_.materials[mixture];
}

}  // namespace rekindle::mitsuba
