#include "scene/material_table.h"

#include "rekindle/error.h"
#include "transport/material/leaves.h"

namespace rekindle {
namespace {

/// Builds the entry of the leaf whose `Description` this is.
template <class Description, class First, class... Rest>
MaterialEntry build_leaf(const Description& description, RecordBuilder& builder,
                         MaterialList<First, Rest...> /*leaves*/) {
    if constexpr (requires { requires std::is_same_v<Description, typename First::Description>; }) {
        MaterialEntry entry = First::build(description, builder);
        entry.set(kind_of<First>);
        entry.features |= First::needs;
        return entry;
    } else {
        static_assert(sizeof...(Rest) > 0, "leaves.h lists no material for this description");
        return build_leaf(description, builder, MaterialList<Rest...>{});
    }
}

/// Turns descriptions into entries, in the scene's order, so that a wrapper finds what it wraps.
class MaterialCompiler {
public:
    MaterialCompiler(const SceneDescription& scene, const std::vector<Features>& texture_features,
                     RecordBuilder& builder)
        : scene_(&scene), builder_(&builder) {
        entries_.reserve(scene.materials.size() + 1);
        for (const MaterialDescription& material : scene.materials) {
            MaterialEntry entry = std::visit([&](const auto& m) { return compile(m); }, material);
            const auto add_features_of = [&](uint32_t texture) {
                if (texture != no_texture) entry.features |= texture_features.at(texture - 1);
            };
            add_features_of(entry.record.head.parameter().texture);
            for (const uint32_t texture : entry.record.gloss_textures) add_features_of(texture);
            entries_.push_back(entry);
        }
        entries_.emplace_back(Parameter{}, kind_of<PassThrough>);
    }

    /// One for each of the scene's materials, and then the one that all masks pass through.
    const std::vector<MaterialEntry>& entries() const { return entries_; }

private:
    /// A leaf builds its own entry. The other overloads are for wrappers.
    template <class Description>
    MaterialEntry compile(const Description& leaf) const {
        return build_leaf(leaf, *builder_, Leaves{});
    }

    MaterialEntry compile(const TwoSidedMaterial& sides) const {
        using material_flag::faces_viewer, material_flag::has_inside;
        if (sides.front != sides.back) {
            return wrap(Wrapper::Sides, {}, faces_viewer | has_inside, sides.front, sides.back);
        }
        MaterialEntry entry = entries_.at(sides.front);
        entry.record.head.bits = (entry.record.head.bits | faces_viewer) & ~has_inside;
        return entry;
    }

    MaterialEntry compile(const CulledMaterial& culled) const {
        MaterialEntry entry = wrap(Wrapper::Culled, {}, 0, culled.inner, culled.inner);
        entry.record.first = pass_through();
        entry.features |= feature::rare_maps;
        return entry;
    }

    MaterialEntry compile(const MaskMaterial& mask) const {
        MaterialEntry entry =
            wrap(mask.cutoff ? Wrapper::Cutout : Wrapper::Blend, mask.opacity,
                 material_flag::reads_number | material_flag::is_mask, mask.inner, mask.inner);
        entry.features |= feature::clear_surfaces;
        entry.record.first = pass_through();
        return with_amount(entry, mask.cutoff);
    }

    MaterialEntry compile(const BumpMapMaterial& map) const {
        const Parameter height{map.height.factor * builder_->length_scale(), map.height.texture};
        return wrap(Wrapper::BumpMap, height,
                    flags_of(map.corrections) | material_flag::reads_number, map.inner, map.inner);
    }

    MaterialEntry compile(const NormalMapMaterial& map) const {
        const Wrapper kind = map.gltf_scale ? Wrapper::GltfNormalMap : Wrapper::NormalMap;
        return with_amount(wrap(kind, map.normal, flags_of(map.corrections), map.inner, map.inner),
                           map.gltf_scale);
    }

    /// A constant blend of two plain diffuse materials is a plain diffuse material.
    MaterialEntry compile(const BlendMaterial& blend) const {
        const std::optional<Rgb> first = plain_reflectance(blend.first);
        const std::optional<Rgb> second = plain_reflectance(blend.second);
        if (first && second && !blend.weight.texture) {
            const float weight = clamp(blend.weight.factor.x, 0.0F, 1.0F);
            return compile(DiffuseMaterial{{lerp(*first, *second, weight)}});
        }
        return wrap(Wrapper::Blend, blend.weight, material_flag::reads_number, blend.first,
                    blend.second);
    }

    /// Nothing, unless the material is diffuse and has no texture.
    std::optional<Rgb> plain_reflectance(MaterialId material) const {
        const auto* diffuse = std::get_if<DiffuseMaterial>(&scene_->materials.at(material));
        if (diffuse == nullptr || diffuse->reflectance.texture) return {};
        return diffuse->reflectance.factor;
    }

    uint32_t pass_through() const { return uint32_t(scene_->materials.size()); }

    MaterialEntry wrap(Wrapper kind, const Parameter& parameter, uint32_t flags, MaterialId first,
                       MaterialId second) const {
        MaterialEntry entry(parameter, uint32_t(kind) | material_flag::wraps | flags);
        entry.record.first = first;
        entry.record.second = second;
        for (const MaterialId child : {first, second}) {
            entry.needs_layers(entries_.at(child).record.head.bits & material_flag::oriented);
            entry.features |= entries_.at(child).features;
        }
        return entry;
    }

    /// Gives a wrapper its `amount`, if it is of a kind that has one.
    static MaterialEntry with_amount(MaterialEntry entry, std::optional<float> amount) {
        entry.record.amount = amount.value_or(0);
        if (amount) entry.features |= feature::rare_maps;
        return entry;
    }

    /// The flags of a bump or normal map.
    static uint32_t flags_of(NormalCorrections corrections) {
        return material_flag::oriented |
               (corrections.flip_invalid_normals ? material_flag::flips_invalid_normals : 0) |
               (corrections.use_shadowing_function ? material_flag::shadows_itself : 0);
    }

    const SceneDescription* scene_;
    RecordBuilder* builder_;
    std::vector<MaterialEntry> entries_;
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
    Integrals integrals;
    RecordBuilder builder(scene, options.albedo_scale, options.length_scale, integrals, integrals_);
    const MaterialCompiler compiled(scene, by_texture, builder);
    textures_.update(scene, options.heirs);

    // Nothing below can refuse the scene.
    texture_features_ = std::move(by_texture);
    integrals_ = std::move(integrals);
    features_.clear();
    std::vector<MaterialRecord> records;
    records.reserve(compiled.entries().size());
    for (const MaterialEntry& entry : compiled.entries()) {
        records.push_back(entry.record);
        features_.push_back(entry.features);
    }
    records_.assign(*device_, std::move(records), "materials");
    coat_tables_.assign(*device_, integrals_.coats.tables(), "rough plastics");
    principled_.assign(*device_, builder.records<PrincipledRecord>(), "principled materials");
    pbr_.assign(*device_, builder.records<PbrHead>(), "glTF's materials");
    pbr_layers_.assign(*device_, builder.records<PbrLayers>(), "glTF's materials");
    albedo_tables_.assign(*device_, integrals_.albedos.entries(), "glTF's materials");
}

MaterialsView MaterialTable::view() const {
    return {textures_.view(), records_.data(),    coat_tables_.data(),  principled_.data(),
            pbr_.data(),      pbr_layers_.data(), albedo_tables_.data()};
}

}  // namespace rekindle
