#pragma once

#include "scene/texture_table.h"
#include "transport/material/builder.h"

namespace rekindle {

struct MaterialOptions {
    /// Scene space is the world times this power of two. Bump heights and absorption follow.
    float length_scale = 1;
    /// If not 1, it multiplies diffuse and conductor reflectances, which then stop at 0.95.
    float albedo_scale = 1;
    BitmapHeirs heirs = {};
};

/// A scene's materials and textures in a device's memory. A `MaterialId` indexes it directly.
class MaterialTable {
public:
    /// Throws `InputError` for more than 524,287 textures, or for a rough plastic whose roughness
    /// is textured or anisotropic.
    MaterialTable(Device& device, const SceneDescription& scene, const MaterialOptions& options);

    /// Follows an edit of the scene's materials and textures, and uploads only the records that
    /// changed. Afterwards it shades as a new table would, and `view` must be taken again. It reads
    /// only bitmaps that no texture has used before, so a `BitmapId` must keep its pixels. If it
    /// throws `InputError`, as the constructor may, the table is as it was.
    void update(const SceneDescription& scene, const MaterialOptions& options);

    MaterialsView view() const;

    /// What a kernel needs for this material and those that it wraps.
    Features features_of(MaterialId material) const { return features_.at(material); }
    Features features_of(const Parameter& parameter) const {
        return parameter.texture ? texture_features_.at(*parameter.texture) : feature::none;
    }

    static ParameterRecord record(const Parameter& parameter) {
        return TextureTable::record(parameter);
    }

    /// A parameter's average over its texture.
    Rgb mean(const Parameter& parameter) const { return textures_.mean(parameter); }

private:
    Device* device_;
    TextureTable textures_;
    Integrals integrals_;
    RecordBuffer<MaterialRecord> records_;
    RecordBuffer<float> coat_tables_;
    RecordBuffer<PrincipledRecord> principled_;
    RecordBuffer<PbrHead> pbr_;
    RecordBuffer<PbrLayers> pbr_layers_;
    RecordBuffer<Albedos> albedo_tables_;
    std::vector<Features> features_;          ///< by `MaterialId`
    std::vector<Features> texture_features_;  ///< by `TextureId`
};

}  // namespace rekindle
