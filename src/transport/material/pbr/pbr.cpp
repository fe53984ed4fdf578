#include "transport/material/pbr/pbr.h"

namespace rekindle {
namespace {

bool is_used(const Parameter& parameter) { return !is_black(parameter.factor); }

/// For a parameter whose factor is in the `PbrHead`.
ParameterRecord texture_alone(const Parameter& parameter) {
    return parameter_record({splat(1), parameter.texture});
}

bool needs_layers(const PbrMaterial& material) {
    return is_used(material.glossiness) || material.specular.texture ||
           material.specular_color.texture || is_used(material.transmission) ||
           is_used(material.diffuse_transmission) || is_used(material.clearcoat.amount) ||
           is_used(material.sheen.color) || material.anisotropy.strength > 0 ||
           is_used(material.iridescence.amount);
}

/// The reflectance head on is exact. For its rise towards a graze, the index is that of a table,
/// and stays below those at which a dielectric darkens before it brightens. A solid must bend light
/// by its own index, and cannot without a difference.
PbrHead head_of(const PbrMaterial& material, bool solid, RecordBuilder& builder) {
    const bool infinite = material.ior == 0;
    const float ior = clamp(infinite ? 1.5F : material.ior, 1.0F / 16, 1e6F);
    const float bending = abs(ior - 1) < 0.001F ? 1.001F : min(ior, 16.0F);
    const float eta = solid ? bending : tabulated_eta(min(ior, 2.0F));
    PbrHead head{share_of(material.metallic.factor),
                 share_of(material.roughness.factor),
                 parameter_record(material.metallic).texture,
                 parameter_record(material.roughness).texture,
                 material.specular_color.factor * (infinite ? 1 : head_on_reflectance(ior)),
                 share_of(material.specular.factor),
                 {eta, builder.facet_table(tabulated_eta(eta))},
                 {}};
    if (solid) head.inside = {1 / eta, builder.facet_table(1 / tabulated_eta(eta))};
    return head;
}

Rgb absorption_of(const PbrVolume& volume, float length_scale) {
    const auto channel = [&](float colour) {
        const float depth = -log(clamp(colour, 1e-30F, 1.0F));
        return clamp(depth / (volume.attenuation_distance * length_scale), 0.0F, 1e20F);
    };
    const Rgb colour = volume.attenuation_color;
    return {channel(colour.x), channel(colour.y), channel(colour.z)};
}

PbrLayers layers_of(const PbrMaterial& material, RecordBuilder& builder) {
    const PbrClearcoat& coat = material.clearcoat;
    const PbrAnisotropy& anisotropy = material.anisotropy;
    const PbrIridescence& film = material.iridescence;
    PbrLayers layers{};
    const auto set = [&](int part, const Parameter& parameter) {
        layers.parts[part] = parameter_record(is_used(parameter) ? parameter : uniform(0));
    };
    set(PbrPart::Glossiness, material.glossiness);
    layers.parts[PbrPart::Specular] = texture_alone(material.specular);
    layers.parts[PbrPart::SpecularColour] = texture_alone(material.specular_color);
    set(PbrPart::Transmission, material.transmission);
    set(PbrPart::DiffuseTransmission, material.diffuse_transmission);
    set(PbrPart::DiffuseTransmissionColour, material.diffuse_transmission_color);
    set(PbrPart::Coat, coat.amount);
    set(PbrPart::CoatRoughness, coat.roughness);
    set(PbrPart::CoatNormal, coat.normal.value_or(Parameter{{0.5F, 0.5F, 1}}));
    set(PbrPart::SheenColour, material.sheen.color);
    set(PbrPart::SheenRoughness, material.sheen.roughness);
    set(PbrPart::Anisotropy, anisotropy.map.value_or(Parameter{{1, 0.5F, 1}}));
    set(PbrPart::Iridescence, film.amount);
    set(PbrPart::FilmThickness, film.thickness);

    if (material.volume)
        layers.absorption = absorption_of(*material.volume, builder.length_scale());
    layers.coat_normal_scale = coat.normal_scale;
    const float turns = anisotropy.rotation * (inv_pi / 2);
    const SinCos turn = sincos_turns(turns - floor(turns));
    layers.grain = {turn.cos, turn.sin};
    layers.anisotropy = clamp(anisotropy.strength, 0.0F, 1.0F);
    layers.film_eta = clamp(film.ior, 1.0F, 100.0F);
    layers.least_thickness = clamp(film.least_nanometres, 0.0F, 1e6F);
    layers.most_thickness = clamp(film.most_nanometres, 0.0F, 1e6F);
    if (is_used(coat.amount)) layers.coat_table = builder.facet_table(clear_coat_eta);
    if (is_used(material.sheen.color)) layers.sheen_table = builder.sheen_table();
    if (layers.anisotropy > 0) layers.anisotropy_table = builder.anisotropy_table();
    return layers;
}

}  // namespace

MaterialEntry Pbr::build(const Description& material, RecordBuilder& builder) {
    const bool transmits = is_used(material.transmission) || is_used(material.diffuse_transmission);
    const bool solid = material.volume && is_used(material.transmission);
    MaterialEntry entry = builder.reflector(material.base_color);
    entry.set(material_flag::faces_viewer);
    entry.record.first = builder.add(head_of(material, solid, builder));
    if (!needs_layers(material)) return entry;

    entry.set(material_flag::extended | (transmits ? material_flag::transmits : 0) |
              (solid ? material_flag::has_inside : 0));
    entry.record.second = builder.add(layers_of(material, builder));
    entry.features |= feature::pbr_layers;
    const bool may_be_smooth = material.roughness.texture || is_used(material.glossiness) ||
                               share_of(material.roughness.factor) <= clear_pane_roughness;
    if (is_used(material.transmission) && !solid && may_be_smooth) {
        entry.features |= feature::clear_surfaces;
    }
    return entry;
}

}  // namespace rekindle
