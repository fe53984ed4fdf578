// The walk from a shape's material, through its wrappers, to the one leaf that scatters this path.
#pragma once

#include "transport/material/shading_frame.h"
#include "transport/sampling.h"

namespace rekindle {

/// A leaf at one point of a surface.
template <Features F>
struct Leaf {
    const MaterialRecord* record;
    MaterialHead head;
    Rgb colour;  ///< the head's parameter at this point
    ShadingFrame<F> frame;
    bool inside;     ///< whether the viewer is behind a material that `has_inside`
    float u_choice;  ///< what the walk left of the random number: uniform in [0, 1) again
    float opacity;   ///< for a shadow ray, that of all the masks on the way to it

    /// For code that is compiled with only the features G.
    template <Features G>
    RK_INLINE Leaf<G> with() const {
        return {record, head, colour, frame, inside, u_choice, opacity};
    }
};

namespace detail {

/// Only an `oriented` material pays for following the texture's u, and only its frame can depend on
/// whether `feature::layers` is compiled in.
template <Features F>
RK_INLINE Frame untilted_frame(const MaterialHead& head, const SurfacePoint& point) {
    if constexpr (has_any(F, feature::layers)) {
        if (head.is(material_flag::oriented)) return Frame::around(point.normal, point.dp_du);
    }
    return Frame::around(point.normal);
}

template <Features F>
RK_INLINE TextureValue head_value(const TexturesView& textures, const MaterialHead& head,
                                  TexturePoint point) {
    const bool number = has_any(F, feature::layers) && head.is(material_flag::reads_number);
    TextureValue value = look_up<F>(textures, head.parameter(), point,
                                    number ? TextureUse::Number : TextureUse::Colour);
    if (has_any(F, feature::textures) && head.is(material_flag::capped)) {
        value.colour = min(value.colour, splat(max_scaled_albedo));
    }
    return value;
}

}  // namespace detail

/// Picks a child of each blend with the probability of its weight, so the leaf needs no weight. For
/// a shadow ray it always takes a mask's solid part, so that masks add no noise to shadows.
/// Every record's texture is read at one place, so lanes at different depths still read together.
template <Features F, bool ForShadow = false>
RK_INLINE Leaf<F> find_leaf(const MaterialsView& materials, uint32_t material,
                            const SurfacePoint& point, Vec3 to_viewer, float u_choice,
                            bool camera_ray) {
    const MaterialRecord* record = materials.records + material;
    MaterialHead head = load_record(&record->head);
    ShadingFrame<F> frame(detail::untilted_frame<F>(head, point), to_viewer);
    const bool mended = has_any(F, feature::mended_normals) && point.mended;
    const bool sees_back = dot(to_viewer, point.geometric_normal) < 0;
    bool flipped = false;
    float opacity = 1;
    while (true) {
        const TextureValue value = detail::head_value<F>(materials.textures, head, point);
        const bool behind = mended ? sees_back != flipped : frame.viewer().z < 0;
        if (behind && head.is(material_flag::faces_viewer)) {
            frame.flip();
            flipped = !flipped;
        }
        const bool inside = behind & head.is(material_flag::has_inside);
        if (!has_any(F, feature::layers) || !head.is(material_flag::wraps)) {
            if (mended && sees_back != flipped) {
                frame.face_away();
            } else if (mended) {
                frame.mend(sees_back ? -point.geometric_normal : point.geometric_normal, to_viewer,
                           head.kind() == diffuse_kind);
            }
            return {record, head, value.colour, frame, inside, u_choice, opacity};
        }
        const Wrapper wrapper = head.wrapper();
        bool second = inside;
        if (wrapper == Wrapper::Blend) {
            const float weight = clamp(luminance(value.colour), 0.0F, 1.0F);
            if (ForShadow && head.is(material_flag::is_mask)) {
                opacity *= weight;
                second = true;
            } else {
                second = choose(weight, u_choice);
            }
        } else if (has_any(F, feature::rare_maps) && wrapper == Wrapper::Cutout) {
            second = value.colour.y >= record->amount;
        } else if (has_any(F, feature::rare_maps) && wrapper == Wrapper::Culled) {
            second = !(behind && camera_ray);
        } else if (wrapper != Wrapper::Sides) {
            Vec3 normal = wrapper == Wrapper::BumpMap
                              ? Frame::around(point.normal, point.dp_du)
                                    .to_local(bumped_normal(point, value.gradient))
                              : fma(value.colour, 2, splat(-1));
            if (has_any(F, feature::rare_maps) && wrapper == Wrapper::GltfNormalMap) {
                // Seen from behind, a bump is a dent.
                const Vec3 front = mapped_normal(point, value.colour, record->amount);
                normal = frame.to_local(flipped ? -front : front);
            }
            frame.tilt(normal, head, mended);
        }
        record = materials.records + (second ? record->second : record->first);
        head = load_record(&record->head);
    }
}

/// The interface of a glossy leaf, with its textures applied.
template <Features F>
RK_INLINE GlossRecord gloss_at(const TexturesView& textures, const Leaf<F>& leaf,
                               TexturePoint point) {
    GlossRecord gloss = load_record(&leaf.record->gloss);
    if constexpr (has_any(F, feature::layers)) {
        if (!leaf.head.is(material_flag::textured_gloss)) return gloss;
        RK_NO_UNROLL
        for (int part = 0; part < GlossPartCount; ++part) {
            const uint32_t texture = leaf.record->gloss_textures[part];
            if (texture == no_texture) continue;
            const TextureUse use = part >= GlossAlphaU ? TextureUse::Number : TextureUse::Colour;
            const Rgb value = look_up<F>(textures, {splat(1), texture}, point, use).colour;
            if (part == GlossColour) gloss.colour *= value;
            if (part == GlossEta) gloss.eta *= value;
            if (part == GlossAlphaU) gloss.alpha_u *= luminance(value);
            if (part == GlossAlphaV) gloss.alpha_v *= luminance(value);
        }
    }
    return gloss;
}

}  // namespace rekindle
