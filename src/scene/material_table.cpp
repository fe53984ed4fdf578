#include "scene/material_table.h"

#include "rekindle/error.h"
#include "scene/material_entry.h"
#include "scene/plastic_coat.h"

namespace rekindle {
namespace {

namespace flag = material_flag;
using namespace material_entry;

/// Turns descriptions into entries, in the scene's order, so that a wrapper finds what it wraps.
class MaterialCompiler {
public:
    MaterialCompiler(const SceneDescription& scene, const std::vector<Features>& textures,
                     const MaterialOptions& options, const PlasticCoats& earlier_coats)
        : scene_(&scene), options_(options), earlier_coats_(&earlier_coats) {
        entries_.reserve(scene.materials.size() + 1);
        for (const MaterialDescription& material : scene.materials) {
            const Entry entry = std::visit([&](const auto& m) { return compile(m); }, material);
            entries_.push_back(with_textures(entry, textures));
        }
        entries_.push_back(make_entry(MaterialKind::PassThrough, {}));
    }

    /// One for each of the scene's materials, and then the one that all masks pass through.
    const std::vector<Entry>& entries() const { return entries_; }
    const PlasticCoats& coats() const { return coats_; }
    const std::vector<PrincipledRecord>& principled() const { return principled_; }

private:
    Entry compile(const DiffuseMaterial& diffuse) const {
        return reflector(MaterialKind::Diffuse, diffuse.reflectance);
    }

    Entry compile(const ConductorMaterial& conductor) const {
        return with_gloss(reflector(MaterialKind::Conductor, conductor.specular_reflectance),
                          conductor.k, conductor.eta, conductor.roughness);
    }

    static Entry compile(const DielectricMaterial& glass) {
        // Between equal indices no facet bends or reflects a ray, so the one lobe is a delta.
        return with_gloss(make_entry(MaterialKind::Dielectric, glass.specular_transmittance,
                                     flag::faces_viewer | flag::has_inside),
                          glass.specular_reflectance, uniform(glass.eta),
                          glass.eta == 1 ? std::nullopt : glass.roughness);
    }

    static Entry compile(const ThinDielectricMaterial& pane) {
        return with_gloss(make_entry(MaterialKind::ThinDielectric, pane.specular_transmittance,
                                     flag::faces_viewer),
                          pane.specular_reflectance, uniform(pane.eta), {});
    }

    Entry compile(const PlasticMaterial& plastic) {
        Entry entry =
            with_gloss(reflector(MaterialKind::Plastic, plastic.diffuse_reflectance),
                       plastic.specular_reflectance, uniform(plastic.eta), plastic.roughness);
        const PlasticCoats::Coat coat = plastic.roughness
                                            ? rough_coat(*plastic.roughness, plastic.eta)
                                            : coats_.smooth(plastic.eta, *earlier_coats_);
        // Light bounces between base and coat. Only a nonlinear plastic tints it at each bounce.
        const float escape = 1 / square(plastic.eta);
        entry.record.coat =
            plastic.nonlinear
                ? CoatRecord{escape, coat.internal_reflectance, coat.table, 0}
                : CoatRecord{escape / (1 - coat.internal_reflectance), 0, coat.table, 0};
        return entry;
    }

    Entry compile(const PrincipledMaterial& principled) {
        Entry entry = reflector(MaterialKind::Principled, principled.base_color);
        entry.features = feature::principled | feature::textures | feature::rare_maps;
        if (principled.thin_walled) {
            entry.record.head.bits |= flag::faces_viewer;
        } else if (!is_black(principled.spec_trans.factor)) {
            entry.record.head.bits |= flag::faces_viewer | flag::has_inside;
        }
        if (!is_black(principled.anisotropic.factor)) entry.needs_layers(flag::oriented);
        entry.record.first = uint32_t(principled_.size());
        principled_.push_back(principled_record(principled));
        return entry;
    }

    Entry compile(const TwoSidedMaterial& sides) const {
        if (sides.front != sides.back) {
            return wrap(make_entry(MaterialKind::Sides, {}, flag::faces_viewer | flag::has_inside),
                        sides.front, sides.back);
        }
        Entry entry = entries_.at(sides.front);
        entry.record.head.bits = (entry.record.head.bits | flag::faces_viewer) & ~flag::has_inside;
        return entry;
    }

    Entry compile(const CulledMaterial& culled) const {
        Entry entry = wrap(make_entry(MaterialKind::Culled, {}), culled.inner, culled.inner);
        entry.record.first = uint32_t(scene_->materials.size());
        entry.features |= feature::rare_maps;
        return entry;
    }

    Entry compile(const MaskMaterial& mask) const {
        const MaterialKind kind = mask.cutoff ? MaterialKind::Cutout : MaterialKind::Blend;
        Entry entry =
            with_amount(wrap(make_entry(kind, mask.opacity), mask.inner, mask.inner), mask.cutoff);
        entry.record.first = uint32_t(scene_->materials.size());
        return entry;
    }

    Entry compile(const BumpMapMaterial& map) const {
        const Parameter height{map.height.factor * options_.length_scale, map.height.texture};
        return tilting(MaterialKind::BumpMap, height, map.corrections, map.inner);
    }

    Entry compile(const NormalMapMaterial& map) const {
        const MaterialKind kind =
            map.gltf_scale ? MaterialKind::GltfNormalMap : MaterialKind::NormalMap;
        return with_amount(tilting(kind, map.normal, map.corrections, map.inner), map.gltf_scale);
    }

    /// A constant blend of two plain diffuse materials is a plain diffuse material.
    Entry compile(const BlendMaterial& blend) const {
        const std::optional<Rgb> first = plain_reflectance(blend.first);
        const std::optional<Rgb> second = plain_reflectance(blend.second);
        if (first && second && !blend.weight.texture) {
            const float weight = clamp(blend.weight.factor.x, 0.0F, 1.0F);
            return reflector(MaterialKind::Diffuse, {lerp(*first, *second, weight)});
        }
        return wrap(make_entry(MaterialKind::Blend, blend.weight), blend.first, blend.second);
    }

    /// Nothing, unless the material is diffuse and has no texture.
    std::optional<Rgb> plain_reflectance(MaterialId material) const {
        const auto* diffuse = std::get_if<DiffuseMaterial>(&scene_->materials.at(material));
        if (diffuse == nullptr || diffuse->reflectance.texture) return {};
        return diffuse->reflectance.factor;
    }

    /// A leaf whose parameter `albedo_scale` applies to. A texture is capped where it is read.
    Entry reflector(MaterialKind kind, Parameter albedo) const {
        if (options_.albedo_scale == 1) return make_entry(kind, albedo);
        albedo.factor *= options_.albedo_scale;
        if (albedo.texture) return make_entry(kind, albedo, flag::capped);
        return make_entry(kind, {min(albedo.factor, splat(max_scaled_albedo))});
    }

    Entry wrap(Entry wrapper, MaterialId first, MaterialId second) const {
        wrapper.record.first = first;
        wrapper.record.second = second;
        for (const MaterialId child : {first, second}) {
            wrapper.needs_layers(entries_.at(child).record.head.bits & flag::oriented);
            wrapper.features |= entries_.at(child).features;
        }
        return wrapper;
    }

    Entry tilting(MaterialKind kind, const Parameter& map, NormalCorrections corrections,
                  MaterialId inner) const {
        const uint32_t flags =
            flag::oriented | (corrections.flip_invalid_normals ? flag::flips_invalid_normals : 0) |
            (corrections.use_shadowing_function ? flag::shadows_itself : 0);
        return wrap(make_entry(kind, map, flags), inner, inner);
    }

    PlasticCoats::Coat rough_coat(const Roughness& roughness, float eta) {
        if (roughness.alpha_u.texture || !is_isotropic(roughness)) {
            throw InputError(scene_->file,
                             "a rough plastic's alpha must be one number, the same along u and v");
        }
        return coats_.rough(roughness.distribution, roughness.alpha_u.factor.x, eta,
                            *earlier_coats_);
    }

    const SceneDescription* scene_;
    MaterialOptions options_;
    const PlasticCoats* earlier_coats_;
    std::vector<Entry> entries_;
    PlasticCoats coats_;
    std::vector<PrincipledRecord> principled_;
};

void check_texture_count(const SceneDescription& scene) {
    if (scene.textures.size() >= MaterialHead::texture_limit) {
        throw InputError(scene.file, "it has " + std::to_string(scene.textures.size()) +
                                         " textures, and the limit is " +
                                         std::to_string(MaterialHead::texture_limit - 1));
    }
}

}  // namespace

MaterialTable::MaterialTable(Device& device, const SceneDescription& scene,
                             const MaterialOptions& options)
    : device_(&device), textures_(device, {}) {
    update(scene, options);
}

void MaterialTable::update(const SceneDescription& scene, const MaterialOptions& options) {
    check_texture_count(scene);
    std::vector<Features> by_texture = texture_features(scene);
    const MaterialCompiler compiled(scene, by_texture, options, coats_);
    textures_.update(scene);

    // Nothing below can refuse the scene.
    texture_features_ = std::move(by_texture);
    coats_ = compiled.coats();
    features_.clear();
    std::vector<MaterialRecord> records;
    records.reserve(compiled.entries().size());
    for (const Entry& entry : compiled.entries()) {
        records.push_back(entry.record);
        features_.push_back(entry.features);
    }
    records_.assign(*device_, std::move(records), "materials");
    coat_tables_.assign(*device_, coats_.tables(), "rough plastics");
    principled_.assign(*device_, compiled.principled(), "principled materials");
}

MaterialsView MaterialTable::view() const {
    return {textures_.view(), records_.data(), coat_tables_.data(), principled_.data()};
}

}  // namespace rekindle
