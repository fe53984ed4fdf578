#pragma once

#include "scene/texture_table.h"
#include "transport/material/record.h"

namespace rekindle {

struct MaterialOptions {
    /// Scene space is the world times this power of two. Bump heights scale with it.
    float length_scale = 1;
    /// If not 1, it multiplies diffuse and conductor reflectances, which then stop at 0.95.
    float albedo_scale = 1;
};

/// A scene's materials and textures in a device's memory. A `MaterialId` indexes it directly.
class MaterialTable {
public:
    /// Throws `InputError` for more than 524,287 textures, or for a rough plastic whose roughness
    /// is textured or anisotropic.
    MaterialTable(Device& device, const SceneDescription& scene, const MaterialOptions& options);

    MaterialsView view() const;

    /// What a kernel needs for this material and those that it wraps.
    Features features_of(MaterialId material) const { return features_.at(material); }
    Features features_of(const Parameter& parameter) const {
        return textures_.features_of(parameter);
    }

    static ParameterRecord record(const Parameter& parameter) {
        return TextureTable::record(parameter);
    }

    /// A parameter's average over its texture.
    Rgb mean(const Parameter& parameter) const { return textures_.mean(parameter); }

private:
    TextureTable textures_;
    Buffer<MaterialRecord> records_;
    Buffer<float> coat_tables_;
    Buffer<PrincipledRecord> principled_;
    std::vector<Features> features_;
};

}  // namespace rekindle
