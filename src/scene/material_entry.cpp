#include "scene/material_entry.h"

namespace rekindle::material_entry {

namespace flag = material_flag;

Entry make_entry(MaterialKind kind, const Parameter& parameter, uint32_t flags) {
    const ParameterRecord head = TextureTable::record(parameter);
    Entry entry;
    entry.record.head = {head.factor,
                         uint32_t(kind) | flags | head.texture << MaterialHead::texture_shift};
    if (parameter.texture) entry.features = feature::textures;
    return entry;
}

bool is_isotropic(const Roughness& roughness) {
    return roughness.alpha_u.factor == roughness.alpha_v.factor &&
           roughness.alpha_u.texture == roughness.alpha_v.texture;
}

Entry with_gloss(Entry entry, const Parameter& colour, const Parameter& eta,
                 const std::optional<Roughness>& roughness) {
    const auto factor_of = [&](GlossPart part, const Parameter& parameter) {
        entry.record.gloss_textures[part] = TextureTable::record(parameter).texture;
        if (parameter.texture) entry.needs_layers(flag::textured_gloss);
        return parameter.factor;
    };
    GlossRecord& gloss = entry.record.gloss;
    gloss.colour = factor_of(GlossColour, colour);
    gloss.eta = factor_of(GlossEta, eta);
    entry.features |= feature::glossy;
    if (!roughness) return entry;

    gloss.alpha_u = factor_of(GlossAlphaU, roughness->alpha_u).x;
    gloss.alpha_v = factor_of(GlossAlphaV, roughness->alpha_v).x;
    entry.record.head.bits |= flag::rough;
    if (roughness->distribution == Distribution::Beckmann) {
        entry.record.head.bits |= flag::beckmann;
        entry.features |= feature::beckmann;
    }
    if (!is_isotropic(*roughness)) entry.needs_layers(flag::oriented);
    return entry;
}

Entry with_amount(Entry entry, std::optional<float> amount) {
    entry.record.amount = amount.value_or(0);
    if (amount) entry.features |= feature::rare_maps;
    return entry;
}

Entry with_textures(Entry entry, const std::vector<Features>& by_texture) {
    const auto add = [&](uint32_t texture) {
        if (texture != no_texture) entry.features |= by_texture.at(texture - 1);
    };
    add(entry.record.head.parameter().texture);
    for (const uint32_t texture : entry.record.gloss_textures) add(texture);
    return entry;
}

PrincipledRecord principled_record(const PrincipledMaterial& material) {
    const std::array<Parameter, PrincipledNumbers::count> numbers{
        material.roughness, material.metallic,       material.spec_trans, material.anisotropic,
        material.spec_tint, material.sheen,          material.sheen_tint, material.flatness,
        material.clearcoat, material.clearcoat_gloss};
    PrincipledRecord record{};
    record.head.factors.for_each([&](int index, float& factor) {
        factor = max(numbers[index].factor.x, 0.0F);
        record.textures[index] = TextureTable::record(numbers[index]).texture;
        if (numbers[index].texture && factor > 0) record.head.textured |= 1U << index;
    });
    record.head.thin_walled = material.thin_walled;
    // As in Mitsuba, equal indices leave no highlight to tint, and refraction needs a difference.
    const bool refracts = record.head.factors.spec_trans > 0 && !material.thin_walled;
    record.head.eta = material.eta == 1 && refracts ? 1.001F : material.eta;
    if (record.head.eta == 1) record.head.factors.spec_tint = 0;
    return record;
}

}  // namespace rekindle::material_entry
