// What a material uses, on the host, to turn its description into a record.
#pragma once

#include <optional>
#include <vector>

#include "transport/material/record.h"

namespace rekindle {

class PlasticCoats;
struct SceneDescription;

ParameterRecord parameter_record(const Parameter& parameter);

bool is_isotropic(const Roughness& roughness);

/// A record, and what a kernel needs to run it.
struct MaterialEntry {
    MaterialRecord record{};
    Features features = feature::none;

    /// `parameter` goes in the head, and `flags` are from `material_flag`.
    explicit MaterialEntry(const Parameter& parameter, uint32_t flags = 0);

    void set(uint32_t flags) { record.head.bits |= flags; }

    /// Sets flags that kernels heed only under `feature::layers`, which takes textures with it.
    void needs_layers(uint32_t flags) {
        set(flags);
        features |= feature::layers | feature::textures;
    }

    /// Gives a glossy leaf its interface. `colour` is as in `GlossRecord`.
    void set_gloss(const Parameter& colour, const Parameter& eta,
                   const std::optional<Roughness>& roughness);
};

/// Holds what the leaves of one scene share: its options, and the tables beside the records.
class RecordBuilder {
public:
    /// It adds the coats that plastics ask for to `coats`, from `earlier_coats` if they are there.
    RecordBuilder(const SceneDescription& scene, float albedo_scale, PlasticCoats& coats,
                  const PlasticCoats& earlier_coats)
        : scene_(&scene), albedo_scale_(albedo_scale), coats_(&coats), earlier_(&earlier_coats) {}

    /// An entry whose parameter is an albedo, which `albedo_scale` applies to.
    MaterialEntry reflector(Parameter albedo) const;

    /// Throws `InputError` for a roughness that is textured or anisotropic.
    Coat coat(float eta, const std::optional<Roughness>& roughness);

    /// Returns its index in `principled`.
    uint32_t add(const PrincipledRecord& record);

    const std::vector<PrincipledRecord>& principled() const { return principled_; }

private:
    const SceneDescription* scene_;
    float albedo_scale_;
    PlasticCoats* coats_;
    const PlasticCoats* earlier_;
    std::vector<PrincipledRecord> principled_;
};

}  // namespace rekindle
