#include "transport/material/builder.h"

#include "rekindle/description.h"
#include "rekindle/error.h"

namespace rekindle {

ParameterRecord parameter_record(const Parameter& parameter) {
    return {parameter.factor, parameter.texture ? *parameter.texture + 1 : no_texture};
}

bool is_isotropic(const Roughness& roughness) {
    return roughness.alpha_u.factor == roughness.alpha_v.factor &&
           roughness.alpha_u.texture == roughness.alpha_v.texture;
}

MaterialEntry::MaterialEntry(const Parameter& parameter, uint32_t flags) {
    const ParameterRecord head = parameter_record(parameter);
    record.head = {head.factor, flags | head.texture << MaterialHead::texture_shift};
    if (parameter.texture) features = feature::textures;
}

void MaterialEntry::set_gloss(const Parameter& colour, const Parameter& eta,
                              const std::optional<Roughness>& roughness) {
    const auto factor_of = [&](GlossPart part, const Parameter& parameter) {
        record.gloss_textures[part] = parameter_record(parameter).texture;
        if (parameter.texture) needs_layers(material_flag::textured_gloss);
        return parameter.factor;
    };
    record.gloss.colour = factor_of(GlossColour, colour);
    record.gloss.eta = factor_of(GlossEta, eta);
    if (!roughness) return;

    record.gloss.alpha_u = factor_of(GlossAlphaU, roughness->alpha_u).x;
    record.gloss.alpha_v = factor_of(GlossAlphaV, roughness->alpha_v).x;
    set(material_flag::rough);
    if (roughness->distribution == Distribution::Beckmann) {
        set(material_flag::beckmann);
        features |= feature::beckmann;
    }
    if (!is_isotropic(*roughness)) needs_layers(material_flag::oriented);
}

bool RecordBuilder::has_media() const { return !scene_->media.empty(); }

MaterialEntry RecordBuilder::reflector(Parameter albedo) const {
    if (albedo_scale_ == 1) return MaterialEntry(albedo);
    albedo.factor *= albedo_scale_;
    // A texture can be capped only where it is read.
    if (albedo.texture) return MaterialEntry(albedo, material_flag::capped);
    return MaterialEntry({min(albedo.factor, splat(max_scaled_albedo))});
}

Coat RecordBuilder::coat(float eta, const std::optional<Roughness>& roughness) {
    if (!roughness) return integrals_->coats.smooth(eta, earlier_->coats);
    if (roughness->alpha_u.texture || !is_isotropic(*roughness)) {
        throw InputError(scene_->file,
                         "a rough plastic's alpha must be one number, the same along u and v");
    }
    return integrals_->coats.rough(roughness->distribution, roughness->alpha_u.factor.x, eta,
                                   earlier_->coats);
}

}  // namespace rekindle
